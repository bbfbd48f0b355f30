// The main paths in Firefox. Playwright drives only a Firefox of its own making, so Puppeteer drives this one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { gridhop } from "./helpers.js";

test.skip(!process.env.FIREFOX, "Firefox, or a screen for it, is not installed");

let screen;
let browser;
let page;
let errors;

/** Without a graphics card, Firefox draws WebGL only on a screen. This starts one in memory, and returns its name. */
async function startScreen() {
  screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1100x24", "-nolisten", "tcp"]);
  const [number] = await once(screen.stdout, "data");
  return `:${String(number).trim()}`;
}

test.beforeAll(async () => {
  const DISPLAY = process.env.DISPLAY ?? (process.platform === "linux" ? await startScreen() : "");
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    defaultViewport: { width: 1440, height: 900 },
    headless: !screen,
    env: { ...process.env, DISPLAY },
    extraPrefsFirefox: { "webgl.force-enabled": true, "ui.prefersReducedMotion": 1 },
  });
});
test.afterAll(async () => {
  await browser?.close();
  screen?.kill();
});

test.beforeEach(async () => {
  page = await browser.newPage();
  errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
});
test.afterEach(async () => {
  await page.close();
  expect(errors).toEqual([]);
});

const texts = (selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));
const shows = (selector, words) => expect.poll(async () => (await texts(selector)).join("|")).toContain(words);
const press = (name) => page.locator(`::-p-xpath(//button[.="${name}" or @aria-label="${name}"])`).click();

async function type(id, text) {
  await page.locator(`[id="${id}"]`).click({ count: 3 });
  await page.keyboard.type(`${text}\n`);
}

/** Catches the file on its way to being saved. */
async function exported() {
  await page.evaluate(() => {
    window.saved = new Promise((resolve) => {
      URL.createObjectURL = (blob) => {
        resolve(blob.text());
        return "#";
      };
      HTMLAnchorElement.prototype.click = () => {};
    });
  });
  await press("Export JSON");
  return page.evaluate(() => window.saved);
}

test("Firefox: the worked example is drawn, stepped, acted on, reloaded and undone", async () => {
  await page.goto(`${process.env.SITE}#preset=rerouting-example&at=0:0`);
  await page.waitForSelector('.pane[data-ready="true"]');
  await press("Step");
  await press("Step");
  await shows(".latest", "router 1's entry for type 18 is 2");
  const router9 = await page.evaluate(() =>
    document.querySelector("iframe").contentWindow.gridhopViewer.locate({ x: 4, y: 1.6 }),
  );
  await page.locator(".surface").click({ offset: router9 });
  await press("Take the router down");
  await shows(".inspector h2", "Router 9 (down)");

  await page.reload();
  await shows(".inspector h2", "Router 9 (down)");
  await press("Copy link");
  const link = await page
    .locator('[aria-label="Link"]')
    .map(({ value }) => value)
    .wait();
  expect(await exported()).toBe(gridhop(["run", "--link", link]));
  await press("Undo");
  await shows(".actions", "Take the router down");
});

test("Firefox: jobs are compared, a sweep gives the command's bytes, and Back returns", async () => {
  await page.goto(`${process.env.SITE}#preset=amje-light&at=end&compare=act`);
  await shows(".outcome", "wins on");
  await type("workload.meanRuntime", "300");
  const { rejected } = JSON.parse(gridhop(["run", "--preset", "amje-medium"])).summary;
  await shows('[data-measure="rejected"] dd', `AMJE: ${rejected}|`);

  await press("Experiments");
  await type("seeds", "3");
  await shows(".results .clock", "3 of 3 runs");
  expect(await exported()).toBe(gridhop("sweep --preset amje-medium --vary strategy=amje --seeds 3".split(" ")));
  await page.evaluate(() => history.go(-2));
  await shows('.playground:not([hidden]) [data-measure="rejected"] dd', `AMJE: ${rejected}|`);
});

test("Firefox: a lesson is answered, and survives a reload", async () => {
  await page.goto(`${process.env.SITE}#lesson=redundancy`);
  await type("answer", "site south");
  await shows(".verdict", "✓ Right.");
  await page.reload();
  await shows(".verdict", "✓ Right.");
});
