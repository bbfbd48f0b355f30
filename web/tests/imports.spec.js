import AxeBuilder from "@axe-core/playwright";
import { button, expect, exported, gridhop, idle, openFile, test, type, visit } from "./helpers.js";

const JOBS = `; three jobs
1 0 -1 100 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1
2 30 -1 0 4 -1 -1 4 -1 -1 1 1 1 -1 -1 -1 -1 -1
3 60 -1 50 2 -1 -1 2 -1 -1 1 1 1 -1 -1 -1 -1 -1
`;
const SITES = "id;processors;availability\nbig;8;0.9\nsmall;4;0.5\n";
const OUTAGES = "node,start,end\nn1,10,40\nn2,70,80\nn3,150,200\n";

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

const column = (page, number) => page.getByRole("combobox", { name: `Column ${number}` });

test("a network runs the same in the page and the command, and its result reopens", async ({ page }) => {
  const dimacs = "c a square with a tail\np min 5 5\na 1 2 0 9\na 2 3 0 9\na 3 4 0 9\na 4 1 0 9\na 4 5 0 9\n";
  await visit(page, "#preset=rerouting-202");
  await openFile(page, "square.min", dimacs);
  await expect(page.locator(".notice")).toContainText("resources that return");
  const bytes = await exported(page);
  expect(bytes).toBe(gridhop(["run", "--topology", "-"], dimacs));

  await page.getByLabel("Scenario", { exact: true }).selectOption("storm");
  await expect(page.getByRole("textbox", { name: "Topology size" })).toHaveValue("130");
  await openFile(page, "result.json", bytes);
  await expect(page.getByRole("status", { name: "Topology size" })).toHaveText("5");
  expect(await exported(page)).toBe(bytes);
});

test("files dropped together each get their say, and their accounts can be shown again", async ({ page }) => {
  await visit(page);
  await drop(page, { "a.csv": OUTAGES, "b.net": "*Vertices 2\n", "c.swf": JOBS, "d.txt": "Hello", "e.csv": SITES });
  await expect(page.getByRole("alert")).toContainText(/b\.net: this is a Pajek network.*d\.txt: this is not a format/);
  await expect(page.locator(".notice")).toContainText(["3 outages", "Skipped 1 record", "2 sites", "Pajek"]);
  const withJobs = gridhop(["run", "--workload", "-"], JOBS);
  const together = JSON.parse(await exported(page)).scenario;
  expect(together.workload).toEqual(JSON.parse(withJobs).scenario.workload);

  await page.reload();
  await page.getByText("Imported files").click();
  await expect(page.locator(".imported")).toContainText("a runtime that is 0 or unknown, on line 3");
  await page.getByText("Failures", { exact: true }).click();
  await type(page, "Nodes per site", "2");
  await expect(page.locator(".imported")).toContainText("each seed draws 2 nodes");
});

test("a table that does not explain itself is asked about, and nothing changes until then", async ({ page }) => {
  await visit(page);
  await openFile(page, "jobs.swf", JOBS);
  await idle(page);
  const before = await exported(page);
  const table = "Site,CPU count,Rack\nlyon,8,<b>a</b>\nnancy,4,b\n";
  await openFile(page, "sites.csv", table);
  await expect(page.getByRole("dialog").getByRole("cell", { name: "<b>a</b>" })).toBeVisible();
  expect((await new AxeBuilder({ page }).include(".chooser").analyze()).violations).toEqual([]);
  await page.keyboard.press("Escape");
  expect(await exported(page)).toBe(before);

  await openFile(page, "sites.csv", table);
  await page.getByLabel("The rows are").selectOption("Sites");
  await button(page, "Open").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("No column is named for processors");
  await column(page, 3).selectOption("Processors");
  await button(page, "Open").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("line 2: the processors must be");
  await column(page, 2).selectOption("Processors");
  await button(page, "Open").dblclick();
  await expect(page.getByRole("textbox", { name: "nancy processors" })).toHaveValue("4");
  await button(page, "Undo").click();
  expect(await exported(page)).toBe(before);
});

test("of several unclear tables, one can be left out and another read without a header", async ({ page }) => {
  await visit(page);
  await drop(page, { "odd.csv": "Year,Count\n2001,4\n", "bare.csv": "4,0,60\n2,5,30\n" });
  await button(page, "Leave this file out").click();
  await expect(page.getByRole("heading", { name: "What is in bare.csv?" })).toBeVisible();
  await page.getByLabel("The rows are").selectOption("Jobs");
  for (const [i, meaning] of ["Processors", "Submit time", "Runtime"].entries())
    await column(page, i + 1).selectOption(meaning);
  await button(page, "Open").click();
  await expect(page.locator(".notice")).toContainText("2 jobs");
  const args = ["run", "--workload", "-", "--no-header", "--columns", "processors=1,submit=2,runtime=3"];
  expect(await exported(page)).toBe(gridhop(args, "4,0,60\n2,5,30\n"));
});

const OWN_SITES = "Cluster,Cores,Reliability,Region\nnorth,128,0.93,campus\nsouth,256,0.87,town\n";

test("optional columns can be chosen once a table is read, and chosen again", async ({ page }) => {
  const sites = async () => JSON.parse(await exported(page)).scenario.sites;
  await visit(page);
  await openFile(page, "own.csv", OWN_SITES);
  await button(page, "Choose the columns of own.csv").click();
  await expect(column(page, 2)).toHaveValue("processors");
  await column(page, 3).selectOption("Availability");
  await button(page, "Open").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.locator(".notice")).toHaveCount(1);
  await expect(page.locator(".notice")).not.toContainText("No availability");
  await button(page, "Dismiss").click();

  await page.getByText("Imported files").click();
  await button(page, "Choose the columns of own.csv").click();
  await column(page, 4).selectOption("Zone");
  await button(page, "Open").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await sites())[1]).toMatchObject({ id: "south", processors: 256, availability: 0.87, zone: "town" });
});

test("a column that is in the way can be left unread, with no word of the command's flags", async ({ page }) => {
  await visit(page);
  await openFile(page, "outages.csv", "site,start,end,status\nnorth,100,200,resolved\nsouth,300,400,resolved\n");
  await expect(page.getByRole("dialog")).toContainText('not "resolved"');
  await expect(page.getByRole("dialog")).not.toContainText("--columns");
  await column(page, 4).selectOption("Not read");
  await button(page, "Open").click();
  await expect(page.locator(".notice")).toContainText("2 outages of 2 nodes");

  await openFile(page, "days.csv", "site,cpus,uptime\nnorth,8,212\n");
  await page.getByRole("alert").getByRole("button", { name: "Choose the columns of days.csv" }).click();
  await column(page, 3).selectOption("Not read");
  await button(page, "Open").click();
  await expect(page.getByRole("textbox", { name: "north processors" })).toHaveValue("8");
});

test("a table that is not UTF-8 is refused before its columns are asked for", async ({ page }) => {
  await visit(page);
  await openFile(page, "towns.csv", Buffer.from("Town,Size\nBern,4\nZürich,8\n", "latin1"));
  await expect(page.getByRole("alert")).toContainText(/line 3: .* is not UTF-8/);
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(button(page, "Choose the columns of towns.csv")).toBeHidden();
});
