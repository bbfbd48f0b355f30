// Measures the page for `go run ./scripts bench page`: scenarios come on standard input, and JSON goes out.
import { json } from "node:stream/consumers";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { askViewer, button, gridhop, openFile, visit } from "../tests/helpers.js";
import serve from "../tests/serve.js";

const runs = await json(process.stdin);
const stopServer = await serve();
const browser = await chromium.launch(config.use.launchOptions);
const others = [];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const linkTo = (scenario) => gridhop(["link", "-", "--base", process.env.SITE], scenario).trim();
const network = (routers, kind = "grid") => JSON.stringify({ model: "discovery", topology: { kind, routers } });

async function inPage(address, work, options = {}) {
  const page = await browser.newPage({ viewport: config.use.viewport, serviceWorkers: "block", ...options });
  await visit(page, address);
  const result = await work(page);
  await page.close();
  return result;
}

/** The timeline's end is unknown while the worker runs ahead. */
const settled = (page) => page.locator(".clock", { hasNotText: "…" }).waitFor({ timeout: 120_000 });

/** From the click on Export JSON until the file is made: the whole run, with its pauses and progress bar. */
async function exportSeconds(page) {
  await settled(page);
  const timeExport = (element) =>
    new Promise((resolve) => {
      const started = performance.now();
      HTMLAnchorElement.prototype.click = () => resolve((performance.now() - started) / 1000);
      element.click();
    });
  const times = [];
  for (let i = 0; i < 5; i++) times.push(await button(page, "Export JSON").evaluate(timeExport));
  return median(times);
}

/** All script time on the page's thread, panels and charts too, over the pictures drawn. */
async function frameMilliseconds(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return [metrics.find(({ name }) => name === "ScriptDuration").value, await askViewer(page, "pictures")];
  };
  await page.waitForTimeout(5000);
  const before = await read();
  await page.waitForTimeout(10_000);
  const after = await read();
  return (1000 * (after[0] - before[0])) / (after[1] - before[1]);
}

/** From an input's event to the end of the viewer's next picture. */
async function latency(page, selector, eventType, values) {
  const times = [];
  for (const value of values) {
    await page.waitForTimeout(600);
    times.push(
      await page.locator(selector).evaluate(
        async (input, [eventType, value]) => {
          const viewer = document.querySelector("iframe").contentWindow.gridhopViewer;
          const [started, pictures] = [performance.now(), viewer.pictures()];
          input.value = value;
          input.dispatchEvent(new Event(eventType, { bubbles: true }));
          while (viewer.pictures() === pictures) await new Promise((resolve) => setTimeout(resolve));
          return performance.now() - started;
        },
        [eventType, value],
      ),
    );
  }
  return median(times);
}

async function firstLoad() {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const addresses = new Set();
  page.context().on("request", (request) => addresses.add(request.url()));
  await visit(page);
  await page.close();
  const heads = await Promise.all([...addresses].map((address) => fetch(address)));
  return heads.reduce((sum, { headers }) => sum + Number(headers.get("content-length")), 0) / 1e6;
}

const record = (work, note, value, target, unit = " ms") => others.push({ work, note, value, target, unit });

const runSeconds = [];
for (const { Scenario } of runs) runSeconds.push(await inPage(`${linkTo(Scenario)}&at=0:0`, exportSeconds));

for (const [routers, target] of [
  [10_002, 4],
  [100_002, 8],
]) {
  const work = `Drawing while playing, ${routers.toLocaleString("en")} routers`;
  record(work, "CPU a frame", await inPage(linkTo(network(routers)), frameMilliseconds), target);
}
// About 5,000 messages are in flight at any time.
const talking = JSON.stringify({
  model: "discovery",
  strategy: "distance-vector",
  topology: { routers: 1002, jitter: 0.5 },
  requests: { count: 200, hopTime: 1 },
  offline: { rate: 200, meanDowntime: 2 },
  distanceVector: { announce: "at-once" },
});
record("Drawing 5,000 messages in flight", "CPU a frame", await inPage(linkTo(talking), frameMilliseconds), 4);
record("Drawing while playing, 300 sites", "CPU a frame", await inPage("#preset=desktop-grid", frameMilliseconds), 8);

const still = { reducedMotion: "reduce" }; // so that each answer is one picture
const times = (count, value) => Array.from({ length: count }, (_, i) => String(value(i)));
await inPage(
  "#preset=rerouting-1002&at=500:1",
  async (page) => {
    const change = await latency(
      page,
      '[id="offline.rate"]',
      "change",
      times(9, (i) => 2 + i / 10),
    );
    record("A control change, 1,002 routers", "to the picture", change, 100);
    const seek = (end) =>
      latency(
        page,
        '[aria-label="Timeline"]',
        "input",
        times(9, (i) => ((i * 0.37 + 0.1) % 1) * end),
      );
    record("A seek, 1,002 routers", "to the picture", await seek(1000), 100);
    await latency(page, '[id="requests.count"]', "change", ["1000000"]);
    await settled(page);
    record("A seek in a million requests", "to the picture", await seek(1e6), 100);
  },
  still,
);

await inPage(
  `${linkTo(network(10_002))}&at=0:0`,
  async (page) => {
    const slowest = async (work, names, target, time) => {
      const all = [];
      for (const name of names) all.push([await time(name), name]);
      const [milliseconds, name] = all.sort(([a], [b]) => b - a)[0];
      record(work, `slowest: ${name}`, milliseconds, target);
    };
    const optionsOf = (selector) =>
      page.locator(`${selector} option:enabled`).evaluateAll((all) => all.map(({ value }) => value).reverse());
    for (const [work, selector] of [
      ["Another strategy, 10,002 routers", "#strategy"],
      ["Another generator and its layout, 10,002 routers", '[id="topology.kind"]'],
    ]) {
      await slowest(work, await optionsOf(selector), 1000, (name) => latency(page, selector, "change", [name]));
    }
    const files = {
      "edge list": ["source,target", ...times(100_000, (i) => `r${i + 1},r${(i * 7919) % (i + 1)}`)].join("\n"),
      SWF: times(100_000, (i) => `${i} ${60 * i} -1 ${1 + (i % 300)} ${1 + (i % 64)}${" -1".repeat(13)}`).join("\n"),
    };
    await slowest("Opening a file of 100,000 records", Object.keys(files), 5000, async (name) => {
      const started = performance.now();
      await openFile(page, name, files[name]);
      await page
        .getByText(name === "SWF" ? "Imported workload" : "Imported topology")
        .first()
        .waitFor({ timeout: 120_000 });
      return performance.now() - started;
    });
    await button(page, "Lessons").click();
    const lessons = await page.locator("#Lessons strong").allTextContents();
    await page.keyboard.press("Escape");
    await slowest("Opening a lesson or challenge", lessons, 1000, async (title) => {
      await button(page, "Lessons").click();
      const started = performance.now();
      await page.locator("#Lessons strong").getByText(title, { exact: true }).click();
      await page.getByRole("heading", { name: title }).first().waitFor();
      return performance.now() - started;
    });
  },
  still,
);

record("First load", "compressed", await firstLoad(), 5.49, " MB");

await browser.close();
stopServer();
process.stdout.write(JSON.stringify({ runSeconds, others }));
