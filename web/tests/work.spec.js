// Nothing is lost or discarded unasked.
import {
  button,
  clickRouter,
  copiedLink,
  downloaded,
  expect,
  exported,
  fromLessons,
  idle,
  inspector,
  moving,
  openFile,
  position,
  ready,
  savedScenario,
  sweepFinished,
  test,
  type,
  visit,
} from "./helpers.js";

const lesson = (page) => page.getByRole("region", { name: "Lesson", exact: true });
const runsDone = async (page) => Number(await page.getByRole("progressbar", { name: "Runs" }).getAttribute("value"));

test("three undos at once, a redo and a fork drop only one's own action", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=3:99");
  for (const router of [5, 8, 12]) {
    await clickRouter(page, router);
    await moving(page, () => button(page, "Take the router down").click());
  }
  await page.evaluate(() => {
    for (let i = 0; i < 3; i++)
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true, bubbles: true }));
  });
  await expect(inspector(page).getByRole("heading")).toHaveText("Router 5");
  await button(page, "Redo").click();
  await expect(inspector(page).getByRole("heading")).toContainText(/down|8/);
  await moving(page, () => button(page, "Back to the start").click());
  await clickRouter(page, 9);
  await moving(page, () => button(page, "Take the router down").click());
  const { script } = JSON.parse(await exported(page)).scenario;
  expect(script.map((step) => `${step.do} ${step.router}`)).toEqual([
    "request 11",
    "offline 2",
    "request 11",
    "router-down 9",
  ]);
});

test("a lesson survives other tabs, a reload, a link and Back", async ({ page, context }) => {
  await visit(page, "#lesson=seven-hops");
  await type(page, "At which router", "2");
  await expect(lesson(page)).toContainText("✓");
  await button(page, "Continue").click();
  await expect(lesson(page)).toContainText("2 of 4");

  const other = await context.newPage();
  await other.route("**/viewer.html", (route) => route.fulfill({ body: "" })); // twelve canvases would only be slow
  for (let i = 0; i < 12; i++) {
    await other.goto(`${process.env.SITE}?${i}#preset=first-look&at=${i}:0`);
    await expect(other.locator(".clock[data-at]")).toBeAttached();
  }
  await other.close();
  await page.reload();
  await expect(lesson(page)).toContainText("2 of 4");

  await page.goto(`${process.env.SITE}#preset=storm`);
  await expect(lesson(page)).toHaveCount(0);
  await page.goBack();
  await expect(lesson(page)).toContainText("2 of 4");
  expect(await position(page)).toBe("3:4");
  await button(page, "Back").click();
  await expect(lesson(page)).toContainText("✓ Right");
});

test("a part-run sweep survives another sweep, the papers, a reload and Back", async ({ page }) => {
  await visit(page, "#preset=first-look&at=0:0");
  await button(page, "Experiments").click();
  await page.getByLabel("Seeds").fill("50000");
  await button(page, "Run sweep").click();
  await expect(page.getByRole("heading", { name: "Your sweep" })).toBeVisible();
  await expect.poll(() => runsDone(page)).toBeGreaterThan(5);
  await button(page, "Cancel").click();
  const kept = await exported(page);
  const expectKept = async () => {
    await expect(page.getByRole("heading", { name: "Your sweep" })).toBeVisible();
    await expect(button(page, "Resume")).toBeVisible();
    expect(await exported(page)).toBe(kept);
  };

  await page.reload();
  await expectKept();
  await button(page, "Rerun both papers").click();
  await expect(page.getByRole("heading", { name: "Both papers, rerun" })).toBeVisible();
  await page.goBack();
  await expectKept();
  await page.locator("#sweep").selectOption("threshold");
  await expect(page).toHaveURL(/threshold/);
  await page.reload();
  await page.locator("#sweep").selectOption({ label: "1. Strategy; Shape grid; Topology size 42 routers; Types 16" });
  await expectKept();
});

test("watching a run leaves the playground's scenario alone, unless the run is changed", async ({ page }) => {
  await visit(page, "#preset=first-look&at=7:1");
  const own = await savedScenario(page);
  await openFile(page, "sweep.json", '{"scenario": {"model": "jobs", "workload": {"count": 9}}, "seeds": 3}');
  await sweepFinished(page);
  await button(page, "Seed 3").click();
  await expect(page.getByText("run with seed 3")).toBeVisible();
  await page.reload();
  await ready(page);
  await page.goBack();
  await page.getByLabel("Seeds").fill("2");
  await button(page, "Run sweep").click();
  await expect(page.locator(".results")).toContainText("2 of 2 runs");
  expect(JSON.parse(await exported(page)).sweep.scenario).toEqual(JSON.parse(own));

  await button(page, "Seed 2").click();
  await button(page, "Pause").click();
  await type(page, "Offline rate", "2");
  await expect(page.getByText("run with seed 2")).toHaveCount(0);
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  expect([await savedScenario(page), await position(page)]).toEqual([own, "7:1"]);
});

test("a double click removes one site, and does not undo its own action", async ({ page }) => {
  await visit(page, "#preset=amje-light&at=100:0&select=site&id=rennes");
  for (const [name, delay, left] of [
    ["Remove bordeaux", 0, 8],
    ["Remove lille", 150, 7],
  ]) {
    await button(page, name).dblclick({ delay });
    await idle(page);
    expect(JSON.parse(await exported(page)).scenario.sites).toHaveLength(left);
  }
  await button(page, "Take the site down").dblclick({ delay: 150 });
  await idle(page);
  await expect(button(page, "Bring the site back")).toBeVisible();
});

test("a reload that races a change of address keeps the work", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=1:1&select=router&id=5");
  await moving(page, () => button(page, "Take the router down").click());
  await expect(page).toHaveURL(/#s=/);
  await page.evaluate(() => history.replaceState(null, "", "#preset=amje-light")); // as the race can leave it
  await page.reload();
  await expect(button(page, "Bring the router back")).toBeVisible();
  await expect(button(page, "Undo")).toBeEnabled();
});

const routersOf = async (page) => JSON.parse(await savedScenario(page)).topology.routers.length;

async function drawRouters(page, count) {
  await button(page, "Edit network").click();
  await button(page, "Blank network").click();
  for (let i = 1; i < count; i++) await button(page, "Add a router").click();
  await idle(page);
}

test("a blank network outlasts Undo, the other model and a file, and is listed once it is left", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=0:0");
  await drawRouters(page, 4);
  await button(page, "Undo").click();
  expect(await routersOf(page)).toBe(3);
  await button(page, "Job execution").click(); // which drops the step that was undone
  await button(page, "Resource discovery").click();
  const saved = await savedScenario(page);
  expect(JSON.parse(saved).topology.routers).toHaveLength(3);

  await page.locator("#preset").selectOption("storm");
  await openFile(page, "drawn.json", saved);
  expect(await savedScenario(page)).toBe(saved);
  await page.reload();
  await page
    .locator("#preset")
    .selectOption(await page.locator("option", { hasText: /^4 routers/ }).getAttribute("value"));
  expect(await routersOf(page)).toBe(4);
});

test("answers outlast Finish and the tab, and go only when the student agrees", async ({ page, context }) => {
  await visit(page, "#lesson=seven-hops");
  await type(page, "At which router", "2");
  await button(page, "Continue").click();
  await expect(lesson(page)).toContainText("2 of 4");
  await page.locator("#answer").fill("about 6");
  for (const [name, then] of [
    ["Continue", "3 of 4"],
    ["Continue", "4 of 4"],
  ]) {
    await button(page, name).click();
    await expect(lesson(page)).toContainText(then);
  }
  await button(page, "Finish").click();
  await expect(lesson(page)).toHaveCount(0);
  await page.close();

  const again = await context.newPage();
  const answers = async () => String(await downloaded(again, () => button(again, "Save answers").click()));
  await visit(again);
  await fromLessons(again, "An offline resource");
  await button(again, "Start again").click();
  await button(again, "Keep").click();
  expect(await answers()).toContain("1 of 4 right");
  await button(again, "Continue").click();
  await expect(again.locator("#answer")).toHaveValue("about 6");
  await button(again, "Start again").click();
  await button(again, "Drop them").click();
  await expect(lesson(again)).toContainText("1 of 4");
  await expect(again.locator("#answer")).toHaveValue("");
  expect(await answers()).toContain("0 of 4 right");
});

test("a lesson that an earlier release kept in the tab opens where it was left", async ({ page }) => {
  await visit(page, "#lesson=seven-hops");
  await page.addInitScript(() => {
    const key = Object.keys(sessionStorage).find((name) => /^gridhop \d/.test(name));
    const saved = JSON.parse(sessionStorage[key]);
    const progress = { step: 1, outcomes: { 0: { right: true, reveal: "", answer: "2" } }, misses: {} };
    saved.values = {
      ...saved.values,
      lessonStep: undefined,
      earlier: undefined,
      progresses: { "seven-hops": progress },
    };
    sessionStorage[key] = JSON.stringify(saved);
  });
  await page.reload();
  await expect(lesson(page)).toContainText("2 of 4");
  await button(page, "Back").click();
  await expect(lesson(page)).toContainText("✓ Right");
});

test("Copy link gives what is open: a lesson, its scene if asked, or a preset by its name", async ({ page }) => {
  await visit(page, "#lesson=seven-hops");
  expect(await copiedLink(page)).toBe(`${process.env.SITE}#lesson=seven-hops`);
  await button(page, "Copy link").click();
  await page.getByLabel("Link to the scenario on screen instead").check();
  await page.goto(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await expect(lesson(page)).toHaveCount(0);
  await expect(page.locator("#preset")).toHaveValue("rerouting-example");
});
