import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import {
  button,
  copiedLink,
  downloaded,
  expect,
  exported,
  exportedRuns,
  gridhop,
  openFile,
  sweepFinished,
  test,
  type,
  visit,
} from "./helpers.js";

const SWEEP = {
  scenario: { model: "jobs", workload: { count: 100 } },
  seeds: 6,
  axes: [
    [{ "failures.meanRepair": 30 }, { "failures.meanRepair": 300 }],
    [{ "failures.forecast": "known" }, { "failures.forecast": "grey" }],
    [{ strategy: "amje" }, { strategy: "act" }, { strategy: "adaptive" }],
  ],
};

const results = (page) => page.locator(".results");
const entries = (page) => page.locator(".entry");
const done = async (page) => Number(await page.getByRole("progressbar", { name: "Runs" }).getAttribute("value"));
const saved = async (page, name) => String(await downloaded(page, () => button(page, name).click()));

async function visitSweep(page, address) {
  await page.goto(new URL(address, process.env.SITE).href);
  await sweepFinished(page);
}

const openSweep = (page, text) => openFile(page, "sweep.json", text);

async function showSweep(page, text = JSON.stringify(SWEEP)) {
  await visit(page);
  await openSweep(page, text);
  await expect(page.getByRole("heading", { name: "Your sweep" })).toBeVisible();
}

test("a sweep gives the command's bytes, from a file and from its link", async ({ page }) => {
  const result = gridhop(["sweep", "-"], JSON.stringify(SWEEP));
  await showSweep(page);
  await sweepFinished(page);
  expect(await exported(page)).toBe(result);
  expect(await saved(page, "Export CSV")).toBe(gridhop(["merge", "-", "--format", "csv"], result));

  const link = await copiedLink(page);
  expect(page.url()).toBe(link);
  expect(gridhop(["sweep", "--link", link])).toBe(result);
  await page.goto("about:blank");
  await visitSweep(page, link);
  expect(await exported(page)).toBe(result);
});

test("the command's result opens without running again, and a bad file changes nothing", async ({ page }) => {
  const result = gridhop(["sweep", "-"], JSON.stringify(SWEEP));
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  await showSweep(page, result);
  await sweepFinished(page);
  expect(workers).toHaveLength(2); // the playground's and the one that keeps the runs, but none to do them
  await openSweep(page, JSON.stringify({ ...SWEEP, seeds: 1e6 }));
  await expect(page.getByRole("alert")).toContainText("over the limit of 100000 in the page");
  expect(await exported(page)).toBe(result);
});

test("a sweep of the playground's scenario is built, compared and followed to a run by keyboard", async ({ page }) => {
  await visit(page, "#preset=first-look");
  await button(page, "Experiments").press("Enter");
  await page.getByRole("checkbox", { name: "Local repair" }).press("Space");
  await button(page, "Vary a setting").press("Enter");
  await page.getByLabel("Setting of axis 1").selectOption("offline.rate");
  await page.getByLabel("Values of axis 1").fill("1/2, 2");
  await page.getByLabel("Seeds").fill("4");
  await page.keyboard.press("Enter");
  await expect(results(page)).toContainText("16 of 16 runs");
  const args = "sweep --preset first-look --vary offline.rate=1/2,2 --vary strategy=rerouting,repair --seeds 4";
  expect(await exported(page)).toBe(gridhop(args.split(" ")));

  await page.getByLabel("Paired difference from").press("ArrowDown");
  const lastRow = gridhop([...args.split(" "), "--format", "table", "--show", "meanHops"])
    .trim()
    .split("\n")
    .at(-1);
  await expect(entries(page).last()).toContainText(lastRow.split(/ {2,}/).at(-1));
  await entries(page).last().press("Enter");
  await expect(page.getByRole("heading", { name: "Runs: Offline rate 2; Local repair" })).toBeVisible();
  await button(page, "Seed 3").press("Enter");
  await expect(page.locator(".playground")).toBeVisible();
  const alone = "run --preset first-look --set offline.rate=2 --set strategy=repair --set seed=3";
  expect(await exported(page)).toBe(gridhop(alone.split(" ")));

  await button(page, "Experiments").press("Enter");
  await expect(entries(page).last()).toHaveAttribute("aria-pressed", "true");
});

test("clicks in the charts lead to a run, and a chart is saved as a picture of its own", async ({ page }) => {
  const hostile = "<b>&x";
  await showSweep(page, JSON.stringify({ ...SWEEP, axes: [[{ "sites.0.id": "a" }, { "sites.0.id": hostile }]] }));
  await sweepFinished(page);
  await expect(results(page).locator("figcaption").first()).toContainText("6 seeds");
  const svg = String(await downloaded(page, () => page.getByRole("button", { name: "Export SVG" }).first().click()));
  expect(svg).not.toContain('="var(');
  const text = await page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
    return picture.querySelector("parsererror, b") ? "" : picture.documentElement.textContent;
  }, svg);
  for (const words of [hostile, "Mean response time (s)", "6 seeds"]) expect(text).toContain(words);

  await page.locator(".clickable rect").nth(1).click();
  await expect(page.locator("#runs")).toContainText(hostile);
  await page.locator(".clickable circle", { hasText: /^Seed 5:.*&x/s }).click();
  await expect(page.locator(".playground")).toBeVisible();
  expect(JSON.parse(await exported(page)).scenario).toMatchObject({ seed: 5, sites: { 0: { id: hostile } } });
});

test("the page stays responsive through 10,000 runs, which can be cancelled and resumed", async ({ page }) => {
  const sweep = JSON.stringify({
    scenario: { model: "discovery" },
    seeds: 2500,
    axes: [
      [{ "offline.rate": 0.25 }, { "offline.rate": 0.5 }],
      [{ strategy: "rerouting" }, { strategy: "repair" }],
    ],
  });
  await showSweep(page, sweep);
  await page.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((tasks) => {
      window.longestTask = Math.max(window.longestTask, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
  });
  await expect(entries(page).first()).toContainText(/±.*\(\d+ of 2500 seeds\)/);
  await page.getByLabel("Measure").selectOption({ label: "Messages" });
  await expect(page.getByRole("img", { name: /^Chart: Messages/ }).locator("svg")).toBeVisible();
  await button(page, "Cancel").click();

  const kept = JSON.parse(await exported(page)).runs.length;
  expect(kept).toBeLessThan(10_000);
  await expect.poll(() => page.workers().length).toBe(2); // the playground's, and the one that keeps the runs
  expect(await done(page)).toBe(kept);

  await button(page, "Resume").click();
  await sweepFinished(page);
  // Far above a redraw on a busy machine, and far below the runs' own time.
  expect(await page.evaluate(() => window.longestTask)).toBeLessThan(1500);
  expect((await exported(page)) === gridhop(["sweep", "-"], sweep)).toBe(true);
});

async function expectNoViolations(page) {
  for (const theme of ["dark", "projector", "light"]) {
    await page.locator("html").evaluate((root, name) => root.setAttribute("data-theme", name), theme);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme}, ${id}: ${html}`))).toEqual([]);
  }
}

test("both papers are rerun to the command's verdicts", async ({ page }) => {
  test.setTimeout(1_500_000); // it takes minutes on two idle cores, and several times as long on busy ones
  await page.goto(new URL("#sweep=papers", process.env.SITE).href);
  await expect(results(page).getByRole("status")).toHaveText("Finished", { timeout: 1_200_000 });
  const reproduction = gridhop(["reproduce"]);
  expect(await exported(page)).toBe(reproduction);
  const { papers } = JSON.parse(reproduction);
  for (const { title, claims } of papers) {
    const table = page.getByRole("region", { name: title }).getByRole("table").first();
    await expect(table.locator("[data-verdict]")).toHaveText(claims.map(({ verdict }) => verdict));
    for (const { reason } of claims) await expect(table).toContainText(reason);
  }
  await openFile(page, "saved.json", reproduction.replace(/"text": "[^"]+"/, '"text": "from the file"'));
  await expect(page.getByRole("cell", { name: "from the file" })).toBeVisible();

  const { claims, sensitivity } = papers[1];
  const chart = page.locator("figure", { hasText: claims[3].claim });
  await expect(chart.locator(".clickable > *")).toHaveCount(128);
  await chart.locator(".clickable > *", { hasText: /^Set 7[;:]/ }).dispatchEvent("click");
  await expect(page.locator(".pane")).toHaveCount(2);
  const runs = await exportedRuns(page);
  expect(runs.map(({ scenario }) => scenario.strategy).sort()).toEqual(["amje", "hajes"]);
  expect(runs[0].scenario.workload).toMatchObject({
    meanRuntime: 500,
    perDay: sensitivity[6].values["workload.perDay"],
  });
  await button(page, "Experiments").click();
  await expect(chart).toBeVisible();
  await page.locator(".paper details").evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
  await expectNoViolations(page);
});

test("a sweep passes axe in each theme, and fits a phone", async ({ page }) => {
  await visitSweep(page, "#sweep=offline-rate");
  await button(page, "Vary a setting").click();
  await expect(page.locator(".experiments .chart svg")).toHaveCount(3);
  await expectNoViolations(page);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a saved chart has every series, and what is unfinished says so", async ({ page }) => {
  const rates = Array.from({ length: 9 }, (_, i) => ({ "offline.rate": 0.11 * (i + 1) }));
  const axes = [[{ "resources.types": 10 }, { "resources.types": 20 }], rates];
  await showSweep(page, JSON.stringify({ scenario: { model: "discovery" }, seeds: 5000, axes }));
  await expect(entries(page).first()).toContainText("±");
  await button(page, "Cancel").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export SVG" }).first().click(),
  ]);
  expect(download.suggestedFilename()).toContain("-partial");
  const svg = await readFile(await download.path(), "utf8");
  for (const words of ["Unfinished", ">0.11<", ">0.88<", ">0.99<"]) expect(svg).toContain(words);

  await button(page, "Rerun both papers").click();
  await expect(page.getByRole("heading", { name: "Both papers, rerun" })).toBeVisible();
  await button(page, "Cancel").click();
  const verdicts = (await saved(page, "Export CSV")).trim().split("\n");
  expect(verdicts.at(-1)).toContain("not yet run");
});

test("a sweep says what it ran on, keeps its measure in a link, and goes back into the builder", async ({ page }) => {
  await showSweep(page);
  await expect(results(page)).toContainText(/Run on Job execution: 9 sites; Jobs 100;.* seeds 1 to 6/);
  await page.getByLabel("Measure").selectOption("Processor-hours");
  await page.getByLabel("Paired difference from").selectOption("AMJE");
  const link = await copiedLink(page);
  await page.goto("about:blank");
  await visitSweep(page, link);
  await expect(results(page).locator("figcaption").first()).toContainText("Processor-hours, difference from AMJE");

  await button(page, "Load into the builder").click();
  await expect(page.getByLabel("Values of axis 1")).toHaveValue("30, 300");
  await type(page, "Values of axis 1", "30, soon");
  await expect(page.getByRole("group", { name: "Axis 1" }).getByRole("alert")).toContainText(
    "Mean repair time: must be",
  );
  await type(page, "Values of axis 1", "0,25, 1,5");
  await expect(results(page).getByRole("rowheader", { name: /^(0\.25|1\.5)$/ })).toHaveCount(2);

  await openFile(page, "one.json", '{"model": "jobs", "seed": 77}');
  await expect(page.locator(".playground")).toBeVisible();
  expect(JSON.parse(await exported(page)).scenario.seed).toBe(77);
});

test("ranges are built, give the command's bytes, and show what a measure depends on", async ({ page }) => {
  await visit(page, "#preset=amje-light");
  await button(page, "Experiments").click();
  const axes = [
    ["market.wholesalePrice", "log", "1, 100"],
    ["failures.forecast", "linear", "known, grey"],
  ];
  for (const [i, [path, use, values]] of axes.entries()) {
    await button(page, "Vary a setting").click();
    await page.getByLabel(`Setting of axis ${i + 1}`).selectOption(path);
    await page.getByLabel(`Use of axis ${i + 1}`).selectOption(use);
    await page.getByLabel(`Values of axis ${i + 1}`).fill(values);
  }
  await page.getByLabel("Samples").fill("32");
  await type(page, "Seeds", "2");
  await expect(page.getByRole("group", { name: "Axis 2" }).getByRole("alert")).toContainText("only numbers");
  await page.getByLabel("Use of axis 2").selectOption("among");
  await button(page, "Run sweep").click();
  await expect(results(page)).toContainText("64 of 64 runs");
  const ranges = "--range market.wholesalePrice=1..100:log --range failures.forecast=known,grey";
  const args = `sweep --preset amje-light ${ranges} --vary strategy=amje --samples 32 --seeds 2`;
  expect(await exported(page)).toBe(gridhop(args.split(" ")));

  await page.getByLabel("Measure").selectOption("Provider revenue");
  const dependence = page.getByRole("table", { name: /depends on/ });
  await expect(dependence.getByRole("row", { name: /Wholesale price/ })).toContainText(/[89]\d%/);
  await expect(dependence.getByRole("row", { name: /Forecast/ })).toContainText("not seen");
  await expect(results(page).locator(".chart").first()).toContainText("Wholesale price");
  await page.getByLabel("Against").selectOption("Forecast");
  const link = await copiedLink(page);
  await page.goto("about:blank");
  await visitSweep(page, link);
  await expect(results(page).locator(".chart").first().locator("text", { hasText: "Grey model" })).toBeVisible();
  await expectNoViolations(page);
});

test("values that span orders of magnitude get logarithmic scales, with every tick named", async ({ page }) => {
  await visitSweep(page, "#sweep=when-tables-pay");
  const ticks = (axis) =>
    results(page).locator(".chart").first().locator(`[aria-label="${axis}-axis tick label"] text`);
  await expect(ticks("x")).toHaveText(["0.05", "0.1", "0.2", "0.5", "1", "2", "5", "10"]);
  await expect(ticks("y")).toContainText(["2K", "20K", "200K"]);
});

test("on a logarithmic axis, every interval ends at its value or in an arrowhead", async ({ page }) => {
  const rates = "--vary offline.rate=0,0.25,0.5,1 --vary strategy=rerouting,repair,static";
  const result = gridhop(`sweep --preset first-look ${rates} --seeds 20`.split(" "));
  await showSweep(page, result);
  await page.getByLabel("Measure").selectOption({ label: "Failed" });
  const chart = page.getByRole("img", { name: /^Chart: Failed/ }).first();
  await expect(results(page).locator("figcaption").first()).toContainText("Failed");
  const drawn = () =>
    chart.locator("svg").evaluate((svg) =>
      [...svg.querySelectorAll("line[marker-end]")].map((line) => ({
        value: svg.scale("y").invert(line.y2.baseVal.value),
        capped: svg.querySelector(line.getAttribute("marker-end").slice(4, -1)).innerHTML.includes("v6"),
        floor: svg.scale("y").domain[0],
      })),
    );
  const ends = JSON.parse(result).cells.flatMap(({ measures: { failed } }) => [failed.low, failed.high]);
  await expect.poll(async () => (await drawn()).filter(({ capped }) => !capped).length).toBeGreaterThan(0);
  const halves = await drawn();
  const sorted = (values) => values.sort((a, b) => a - b).map((value) => value.toFixed(2));
  expect(sorted(halves.filter(({ capped }) => capped).map(({ value }) => value))).toEqual(
    sorted(ends.filter((end) => end >= halves[0].floor)),
  );
  expect(halves).toHaveLength(ends.length);
});

test("a typed range is sampled, and few sets are said to be too few", async ({ page }) => {
  await visit(page, "#preset=amje-light");
  await button(page, "Experiments").click();
  await button(page, "Vary a setting").click();
  await page.getByLabel("Setting of axis 1").selectOption("failures.availabilityScale");
  await page.getByLabel("Values of axis 1").fill("0.6..1");
  await page.getByLabel("Samples").fill("8");
  await type(page, "Seeds", "2");
  await expect(results(page)).toContainText("16 of 16 runs");
  await page.getByLabel("Measure").selectOption("Rejection rate");
  await expect(page.getByRole("table", { name: /Rejection rate” depends on/ })).toContainText("too few sets to tell");
});

test("papers that were cancelled and exported go on when the file is opened", async ({ page, browser }) => {
  await page.goto(new URL("#sweep=papers", process.env.SITE).href);
  await expect.poll(() => done(page)).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  const file = await exported(page);
  const kept = JSON.parse(file).progress.flatMap(({ runs }) => runs).length;
  expect(kept).toBeGreaterThan(0);

  const other = await browser.newPage();
  await visit(other);
  await openFile(other, "papers.json", file);
  await expect(other.getByRole("heading", { name: "Both papers, continued" })).toBeVisible();
  await button(other, "Cancel").click();
  await expect(button(other, "Resume")).toBeVisible();
  expect(await done(other)).toBeGreaterThanOrEqual(kept);
  const [download] = await Promise.all([other.waitForEvent("download"), button(other, "Export CSV").click()]);
  expect(download.suggestedFilename()).toBe("gridhop-papers-partial.csv");
  await button(other, "Copy link").click();
  await expect(other.getByText("No link: this result is from a file")).toBeVisible();
  await other.close();
});

test("the labels of a run's charts do not overlap at 1280 px", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const longWalks = "--set topology.kind=ring --set resources.types=200 --set requests.count=200";
  const link = gridhop(`link --preset rerouting-202 ${longWalks}`.split(" ")).trim();
  await visit(page, `#${link.split("#")[1]}&compare=random-walk&at=end`);
  const axes = page.locator('.figures [aria-label="x-axis tick label"]');
  await expect(axes.first()).toContainText(/[1-9]000/);
  const gaps = await axes.evaluateAll((all) =>
    all.flatMap((axis) => {
      const boxes = [...axis.children].map((label) => label.getBoundingClientRect());
      return boxes.slice(1).map(({ left }, i) => left - boxes[i].right);
    }),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(3);
});
