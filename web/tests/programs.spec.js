import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import {
  button,
  clickRouter,
  code,
  copiedLink,
  downloaded,
  expect,
  exported,
  gridhop,
  idle,
  inspector,
  openFile,
  ready,
  run,
  sentence,
  startFrom,
  step,
  sweepFinished,
  test,
  type,
  visit,
  write,
} from "./helpers.js";

const mistake = (page) => page.locator(".writing").getByRole("alert");
const verdict = (page) => page.locator(".writing").getByRole("status");
const fragmentOf = (link) => link.slice(link.indexOf("#")).trim();

function saved(name, text) {
  const path = join(mkdtempSync(join(tmpdir(), "gridhop-")), name);
  writeFileSync(path, text);
  return path;
}

async function tabTo(page, target) {
  for (let i = 0; i < 12 && !(await target.evaluate((element) => element === document.activeElement)); i++) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

test("a student types a program, mends it, passes by keyboard, and is marked by the command", async ({ page }) => {
  const { keyboard } = page;
  await visit(page, "#challenge=deliver-every-request");
  await expect(code(page)).toContainText("forward it instead");
  await tabTo(page, code(page));
  await keyboard.press("Control+End");
  await keyboard.press("ArrowUp");
  await keyboard.press("Shift+End");
  await keyboard.type("        me.forw");
  await expect(page.getByRole("option", { name: "forward(request, to)" })).toBeVisible();
  await keyboard.press("Tab");
  await keyboard.type("(request, me.neighbors[me.random(len(me.neighbours))])");
  await keyboard.press("Control+Enter");
  await expect(mistake(page)).toContainText('line 5: me has no "neighbors" (did you mean .neighbours?)');
  const underlined = page.locator(".cm-lintRange-error").first();
  await expect(underlined).toHaveCSS("text-decoration-style", "wavy");
  await expect(underlined).toHaveCSS("background-image", "none"); // the policy would refuse one
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  for (let i = 0; i < "rs[me.random(len(me.neighbours))])".length; i++) await keyboard.press("ArrowLeft");
  await keyboard.type("u");
  await keyboard.press("Escape"); // closes the completions, if any
  await keyboard.press("Escape");
  await tabTo(page, button(page, "Check"));
  await keyboard.press("Enter");
  await expect(verdict(page)).toHaveText("✓ Passed.");
  await expect(mistake(page)).toBeEmpty();

  await tabTo(page, button(page, "Hand in"));
  await keyboard.press("Enter");
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  const roster = saved("class.csv", `name,link\nby link,${link}\n`);
  expect(gridhop(["mark", "deliver-every-request", roster, "--seed", "500"])).toContain("by link,true,0,0,\n");
  await keyboard.press("Escape");
  await page
    .getByRole("button", { name: /^Watch/ })
    .last()
    .click();
  await idle(page);
  expect(JSON.parse(await exported(page)).scenario).toMatchObject({ strategy: "solution", topology: { kind: "tree" } });
});

test("a program prints, shows its memory, rewinds, compares, and gives the command's bytes", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await visit(page, "#preset=rerouting-example");
  expect(fetched.filter((url) => /editor|full/.test(url))).toEqual([]);
  await button(page, "Write your own").click();
  await run(
    page,
    `def on_request(me, request):
    me.memory["seen"] = me.memory.get("seen", 0) + 1
    print("visit", me.memory["seen"], "at", math.exp(me.now / 7))
    me.show(request.type, 2)
    if me.holds(request.type):
        me.deliver(request)
    else:
        me.forward(request, me.neighbours[me.random(len(me.neighbours))])
`,
  );
  await button(page, "Back to the start").click();
  await step(page, 2);
  await expect(page.locator(".narration")).toContainText("Router 11: visit 1 at");
  await clickRouter(page, 11);
  await expect(inspector(page).getByRole("row", { name: '"seen" 1' })).toBeVisible();
  await button(page, "Back to the start").click();
  await expect(inspector(page)).toContainText("It is empty.");
  const link = await copiedLink(page);
  expect(await exported(page)).toBe(gridhop(["run", "--link", link]));
  await page.getByLabel("Strategy", { exact: true }).selectOption("rerouting");
  await page.getByLabel("Compare with").selectOption("mine");
  await expect(page.locator(".pane-title").last()).toHaveText("mine");
});

test("typed code outlasts an example, a reload and the tab", async ({ page, context }) => {
  await visit(page, "#preset=amje-light");
  await button(page, "Write your own").click();
  await write(page, "# half a thought");
  await page.reload();
  await expect(code(page)).toHaveText("# half a thought");
  await startFrom(page, "Two copies");
  await expect(code(page)).toContainText("best_first");
  const other = await context.newPage();
  await page.close();
  await visit(other, "#preset=amje-light");
  await button(other, "Write your own").click();
  await expect(code(other)).toHaveText("# half a thought");
});

test("a stranger's program is shown, and runs only when asked", async ({ page }) => {
  const source = 'def on_request(me, request):\n    print("<b>hello</b>")\n    me.fail(request)\n';
  const given = ["--preset", "first-look", "--program", saved("theirs.star", source)];
  await visit(page, fragmentOf(gridhop(["link", ...given])));
  const offer = page.getByRole("dialog", { name: "This link holds a program" });
  await expect(offer).toContainText('print("<b>hello</b>")');
  await expect(page.getByLabel("Strategy", { exact: true })).toHaveValue("rerouting");
  await page.reload();
  await ready(page);
  await offer.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.locator(".narration")).toContainText("<b>hello</b>");
  await expect(code(page)).toContainText("me.fail");

  await button(page, "Experiments").click();
  await openFile(page, "sweep.json", gridhop(["sweep", ...given, "--seeds", "2", "--shard", "1/2"]));
  await sweepFinished(page);
});

test("runaways are stopped with a message, and the page carries on", async ({ page }) => {
  await visit(page, "#preset=first-look");
  await button(page, "Write your own").click();
  for (const [body, message] of [
    ["while True: pass", "line 2: one call took more"],
    ["x = [0] * 900000000", "line 2: this value is too large"],
    ["x = list(range(2000000000))", "line 2: this value is too large"],
    ["x = 'a'\n  for i in range(60): x += x", "line 3: one call took more"],
    ["for n in me.neighbours: me.forward(request, n)", "flood the network"],
    ["def f(x): return sorted([1], key = f)\n  f(1)", "calls are nested"],
    [`x = ${"[".repeat(900)}${"]".repeat(900)}`, "brackets are nested"],
    [`x = ${"not ".repeat(900)}1`, "nest"],
    [`x = ${"lambda: ".repeat(900)}1`, "nest"],
    [`x = 1${"+1".repeat(20000)}`, "nested or chained"],
  ]) {
    await run(page, `def on_request(me, request):\n  ${body}\n`);
    await expect(mistake(page)).toContainText(message);
  }
  await run(page, "def on_request(me, request):\n  me.fail(request) if request.number < 3 else 1 // 0\n");
  await button(page, "See that moment").click();
  await expect(sentence(page)).toContainText("line 2: floored division by zero (at time 3");
  await button(page, "Back to the start").click();
  await step(page);
  await expect(sentence(page)).not.toContainText("division");
});

test("a bound can be raised, and a long setup cancelled", async ({ page }) => {
  await visit(page, "#preset=first-look");
  await button(page, "Write your own").click();
  const busyAt = (condition) =>
    `def on_start(me):\n  if ${condition}:\n    for i in range(1200000): pass\ndef on_request(me, request):\n  me.fail(request)\n`;
  await run(page, busyAt('me.id == "1"'));
  await expect(mistake(page)).toContainText("set allowance to 2");
  await page.getByText("Bounds on programs").click();
  await type(page, "Allowance", "1000");
  await run(page, busyAt('me.id == "1"'));
  expect(await exported(page)).toContain("1200000");

  await write(page, "def on_start(me):\n  while True: pass\ndef on_request(me, request):\n  pass\n");
  await page.keyboard.press("Control+Enter");
  await button(page, "Cancel").click();
  await idle(page);
  await expect(code(page)).toContainText("while True");
  await run(page, busyAt("False"));
  expect(await exported(page)).toContain("if False");
});

test("a lecturer's lesson and challenge open from a file or a link, and answers can be saved", async ({ page }) => {
  const lesson = readFileSync("../assets/lessons/count-to-infinity.json", "utf8").replace("Counting to", "Our own");
  await visit(page);
  await openFile(page, "week.json", lesson);
  await expect(page.getByRole("heading", { name: "Our own infinity" })).toBeVisible();
  await page.locator("#answer").fill("4");
  await button(page, "Reveal").click();
  await idle(page);
  expect(String(await downloaded(page, () => button(page, "Save answers").click()))).toContain("Answer: 4 (right)");

  const goals = [{ measure: "rejectionRate", atMost: 1, of: "act" }];
  const own = JSON.stringify({
    title: "Week 3",
    statement: "Match `act`.",
    starter: gridhop(["examples", "one-copy"]),
    scenarios: [{ name: "small", scenario: { model: "jobs", workload: { count: 50 } }, goals }],
  });
  await visit(page, fragmentOf(gridhop(["link", "-"], own)));
  await expect(button(page, "Run the program")).toBeVisible(); // its starter is a stranger's program
  await button(page, "Check").click();
  await expect(verdict(page)).toHaveText("✓ Passed.");
  await visit(page, fragmentOf(gridhop(["link", "-"], lesson)));
  await expect(page.getByRole("heading", { name: "Our own infinity" })).toBeVisible();
  expect(fragmentOf(await copiedLink(page))).toMatch(/^#lesson=2\.[\w-]+$/);
  await openFile(page, "week3.json", own);
  await expect(page.getByRole("heading", { name: "Week 3" })).toBeVisible();
  await expect(button(page, "Run the program")).toHaveCount(0);
  await run(page, "def schedule(grid):\n    pass\n");
  const link = await copiedLink(page);
  expect(fragmentOf(link)).toMatch(/^#challenge=2\.[\w-]+$/);
  await expect(page).toHaveURL(link);
});
