import {
  button,
  copiedLink,
  expect,
  exported,
  figure,
  gridhop,
  idle,
  inspector,
  test,
  type,
  visit,
} from "./helpers.js";

test("the load controls drive the run, which exports the command's bytes", async ({ page }) => {
  await visit(page);
  await button(page, "Job execution").click();
  await expect(button(page, "light")).toHaveAttribute("aria-pressed", "true");
  await button(page, "heavy").click();
  await button(page, "low").click();
  await page.getByLabel("Strategy").selectOption("adaptive");
  await expect(page.getByText("Adaptive", { exact: true }).last()).toBeVisible();
  await button(page, "Skip to the end").click();

  const changes = ["workload.meanRuntime=500", "failures.availabilityScale=0.8", "strategy=adaptive"];
  const bytes = gridhop(["run", "--preset", "amje-light", ...changes.flatMap((change) => ["--set", change])]);
  await expect(figure(page, "rejected")).toHaveText(String(JSON.parse(bytes).summary.rejected));
  expect(await exported(page)).toBe(bytes);
  expect(gridhop(["run", "--link", await copiedLink(page)])).toBe(bytes);
});

test("a job can be submitted by hand", async ({ page }) => {
  await visit(page, "#preset=amje-example&at=1:0");
  await button(page, "New job…").click();
  await inspector(page).getByLabel("Processors").fill("9");
  await button(page, "Submit a job").click();
  await expect(figure(page, "rejected")).toHaveText("1");
  await expect(inspector(page)).toContainText("1 of 6 jobs");
});

test("sites can be put in a zone, which can be taken down", async ({ page }) => {
  await visit(page, "#preset=amje-example&at=15:0");
  await expect(page.getByText("Whole zone down")).toHaveCount(0);
  await type(page, "east zone", "coast");
  await type(page, "south zone", "coast");
  await expect(page.getByText("Whole zone down")).toBeVisible();
  await button(page, "List").click();
  await button(page, "coast").first().click();
  await button(page, "Take the zone down").click();
  await expect(inspector(page).getByRole("heading", { level: 2 })).toContainText("Zone coast (down)");
  expect(await exported(page)).toBe(gridhop(["run", "--link", await copiedLink(page)]));
  await type(page, "east zone", "");
  await idle(page);
  expect(JSON.parse(await exported(page)).scenario.sites[1].zone).toBeUndefined();
});
