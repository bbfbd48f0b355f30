// Code is never lost or replaced unasked, and a program that hangs the engine costs nothing.
import AxeBuilder from "@axe-core/playwright";
import {
  button,
  code,
  copiedLink,
  expect,
  exported,
  fromLessons,
  gridhop,
  idle,
  ready,
  run,
  savedScenario,
  startFrom,
  step,
  test,
  versionsListed,
  visit,
  write,
} from "./helpers.js";

const FAILS = "def on_request(me, request): me.fail(request)";
const WALKS = `def on_request(me, request):
    if me.holds(request.type): me.deliver(request)
    else: me.forward(request, me.neighbours[me.random(len(me.neighbours))])`;

const offer = (page) => page.getByRole("dialog", { name: "This link holds a program" });
const programOnCanvas = async (page) => Object.values(JSON.parse(await savedScenario(page)).programs).join();

test("each version that ran stays under Start from until it is dropped", async ({ page }) => {
  await visit(page, "#preset=first-look");
  await button(page, "Write your own").click();
  await run(page, `# one\n${FAILS}`);
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText("# two\n");
  await page.keyboard.press("Control+Enter");
  await idle(page);
  await page.getByLabel("Name of the program").fill("other");
  await write(page, "# three, never run");
  await write(page, "# four");
  await page.reload();
  expect(await versionsListed(page)).toEqual(["# four", "# three, never run", "# two", "# two", "# one"]);

  await button(page, "Start from…").click();
  await page
    .getByRole("button", { name: /^Drop mine/ })
    .last()
    .click();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await button(page, "Drop it").click();
  await page.keyboard.press("Escape");
  expect(await versionsListed(page)).toEqual(["# four", "# three, never run", "# two", "# two"]);
});

test("Undo after a reload, and arrow keys on Start from, leave the code alone", async ({ page }) => {
  await visit(page, "#preset=first-look");
  await button(page, "Write your own").click();
  await run(page, `# one\n${FAILS}`);
  await run(page, `# two\n${FAILS}`);
  await page.reload();
  await code(page).press("Control+z");
  await button(page, "Start from…").press("ArrowDown");
  await button(page, "Undo").click();
  expect(await programOnCanvas(page)).toContain("# one");
  await expect(code(page)).toContainText("# two");
});

test("a challenge shows its starter, keeps a pass, and shares code only by Hand in", async ({ page, browser }) => {
  await visit(page, "#challenge=deliver-every-request");
  expect(JSON.parse(await exported(page)).scenario.programs.solution).toContain("forward it instead");
  await write(page, `# mine\n${WALKS}`);
  await button(page, "Check").click();
  await expect(page.getByText("✓ Passed.")).toBeVisible();
  const bare = `${process.env.SITE}#challenge=deliver-every-request`;
  expect([await copiedLink(page), page.url()]).toEqual([bare, bare]);
  await button(page, "Hand in").click();
  const handed = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();

  await startFrom(page, "The starter code");
  await button(page, "Run").click();
  await startFrom(page, "ran, passed, handed in");
  await expect(code(page)).toContainText("# mine");
  await button(page, "Lessons").click();
  await expect(page.locator("#Lessons button", { hasText: "✓ Passed." })).toHaveText(/^Deliver every request/);

  const lecturer = await browser.newPage();
  await visit(lecturer, handed);
  await offer(lecturer).getByRole("button", { name: "Run", exact: true }).click();
  await expect(code(lecturer)).toContainText("# mine");
  await button(lecturer, "Check").click();
  await expect(lecturer.getByText("✓ Passed.")).toBeVisible();
  await lecturer.close();
});

test("Undo stays within a challenge, and Back returns to one's own code without asking", async ({ page }) => {
  await visit(page, "#challenge=deliver-every-request");
  await run(page, `# first\n${FAILS}`);
  await fromLessons(page, "Shorter walks");
  await expect(button(page, "Undo")).toBeDisabled();
  await run(page, `# second\n${FAILS}`);
  await write(page, "# typed since");
  await button(page, "Undo").dblclick();
  await button(page, "Redo").click();
  expect(await programOnCanvas(page)).toContain("# second");
  await expect(code(page)).toHaveText("# typed since");

  await page.goBack();
  await expect(code(page)).toContainText("# first");
  expect(await programOnCanvas(page)).toContain("# first");
  await button(page, "Hand in").click();
  const handed = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await page.goForward();
  await expect(code(page)).toHaveText("# typed since");
  await page.goto(handed);
  await expect(code(page)).toContainText("# first");
  await expect(offer(page)).toBeHidden();
});

/** Makes the worker loop for ever at an operation, while it runs the marked program, whatever bounds programs have. */
async function hangAt(page, op) {
  const hook = `let runs = false;
    addEventListener("message", ({ data }) => {
      if (data.op === "open") runs = !data.args.includes('"stopped":true') && data.data.length > 0 && new TextDecoder().decode(data.data).includes("# hangs");
      while (runs && data.op === "${op}");
    });`;
  await page.context().route("**/worker.js", async (route) => {
    await route.fulfill({ contentType: "text/javascript", body: hook + (await (await route.fetch()).text()) });
  });
}

for (const op of ["open", "survey"]) {
  test(`a link whose program hangs in ${op} is left stopped by Cancel and by a reload`, async ({ page }) => {
    const scenario = { model: "discovery", strategy: "theirs", programs: { theirs: `# hangs\n${FAILS}` } };
    const expectStopped = async () => {
      await expect(button(page, "Cancel")).toHaveCount(0);
      await expect(code(page)).toContainText("# hangs");
      await button(page, "Back to the start").click();
      await expect(page.locator(".clock")).toHaveAttribute("data-at", "0:0");
      await step(page);
      await expect(button(page, "Run the program")).toBeVisible();
      await expect(page.getByText("No scenario is open")).toHaveCount(0);
      expect(await programOnCanvas(page)).toContain("# hangs");
    };
    await hangAt(page, op);
    await visit(page, `${gridhop(["link", "-", "--base", process.env.SITE], JSON.stringify(scenario)).trim()}&at=0:0`);
    await offer(page).getByRole("button", { name: "Run", exact: true }).click();
    await page.getByText(op === "open" ? "Working…" : "The engine is busy…").waitFor();
    await button(page, "Cancel").click();
    await expectStopped();

    await button(page, "Run the program").click();
    await button(page, "Cancel").waitFor();
    await page.reload();
    await ready(page);
    await expectStopped();
  });
}
