// What most people do. These also run in Firefox.
import {
  button,
  clickRouter,
  copiedLink,
  expect,
  exported,
  figure,
  gridhop,
  moving,
  ready,
  sentence,
  step,
  sweepFinished,
  test,
  type,
  visit,
} from "./helpers.js";

test("a first visit leads to the worked example, which is stepped, acted on, reloaded and undone", async ({ page }) => {
  await visit(page);
  await expect(page.getByText("Gridhop simulates how")).toBeVisible();
  await button(page, "See the worked example").click();
  await expect(page.getByText("Gridhop simulates how")).toHaveCount(0);
  await button(page, "Back to the start").click();
  await expect(sentence(page)).toContainText("Nothing has happened yet");
  await step(page, 2);
  await expect(sentence(page)).toContainText("router 1's entry for type 18 is 2");

  await clickRouter(page, 9);
  await moving(page, () => button(page, "Take the router down").click());
  await page.reload();
  await ready(page);
  await expect(button(page, "Bring the router back")).toBeVisible();
  expect(await exported(page)).toBe(gridhop(["run", "--link", await copiedLink(page)]));
  await button(page, "Undo").click();
  await expect(button(page, "Take the router down")).toBeVisible();
});

test("jobs are compared, a sweep is run, and Back returns", async ({ page }) => {
  await visit(page, "#preset=amje-light&at=end");
  await page.getByLabel("Compare with").selectOption("act");
  await type(page, "AMJE load", "300");
  const run = (strategy) => JSON.parse(gridhop(["run", "--preset", "amje-medium", "--set", `strategy=${strategy}`]));
  const rejected = ["amje", "act"].map((strategy) => new RegExp(` ${run(strategy).summary.rejected}$`));
  await expect(figure(page, "rejected")).toHaveText(rejected);

  await button(page, "Experiments").click();
  await type(page, "Seeds", "3");
  await expect(page.getByRole("heading", { name: "Your sweep" })).toBeVisible();
  await sweepFinished(page);
  expect(await exported(page)).toBe(gridhop("sweep --preset amje-medium --vary strategy=amje --seeds 3".split(" ")));
  await page.evaluate(() => history.go(-2));
  await expect(figure(page, "rejected").first()).toBeVisible();
  await expect(figure(page, "rejected")).toHaveText(rejected);
});

test("a lesson is answered, and survives a reload", async ({ page }) => {
  await visit(page, "#lesson=redundancy");
  await type(page, "which site will join", "south");
  await expect(page.getByText("✓ Right.")).toBeVisible();
  await page.reload();
  await expect(page.getByText("✓ Right.")).toBeVisible();
});
