import { button, copiedLink, expect, exported, figure, gridhop, inspector, openFile, test, visit } from "./helpers.js";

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

test("dropped traces run the same as on the command line", async ({ page }) => {
  const trace =
    "; three jobs\n1 0 -1 100 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1\n2 30 -1 0 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1\n3 60 -1 50 2 -1 -1 2 -1 -1 1 1 1 -1 -1 -1 -1 -1\n";
  await visit(page);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "jobs.swf"));
    return transfer;
  }, trace);
  await page.dispatchEvent(".surface", "drop", { dataTransfer });
  await expect(page.locator(".notice")).toContainText("Skipped 1 record");
  expect(await exported(page)).toBe(gridhop(["run", "--workload", "-"], trace));

  await openFile(page, "sites.csv", "id;processors;availability\nbig;8;0.9\nsmall;4;0.5\n");
  await expect(page.getByRole("textbox", { name: "small availability" })).toHaveValue("0.5");
});
