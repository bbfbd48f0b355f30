// Nothing is lost or discarded unasked.
import {
  button,
  clickRouter,
  expect,
  exported,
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
  await page.locator("#sweep").selectOption({ label: "1. Strategy" });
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
