import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";

export { expect };

/** Any uncaught error in the page fails the test. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export function gridhop(args, input) {
  return execFileSync(process.env.GRIDHOP, args, { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

/** Opens a fragment or a whole address, and waits for the engine and the canvas. */
export async function visit(page, address = "") {
  await page.goto(new URL(address, process.env.SITE).href);
  await ready(page);
}

/** Waits until the page has carried out every command given so far. */
export const idle = (page) => expect(page.locator("#app")).toHaveAttribute("data-waiting", "0");

export async function ready(page) {
  await expect(page.locator(".clock[data-at]")).toBeAttached();
  await expect(page.locator(".cover:visible")).toHaveCount(0);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const sentence = (page, pane = 0) => page.locator(".narration .latest").nth(pane);
export const figure = (page, name) => page.locator(`[data-measure="${name}"] dd`);
export const inspector = (page) => page.getByRole("complementary", { name: "Inspector" });
export const position = (page) => page.locator(".clock").getAttribute("data-at");

export async function type(page, label, text) {
  await page.getByRole("textbox", { name: label }).fill(text);
  await page.keyboard.press("Enter");
}

/** Does something that moves playback, and waits until it has. */
export async function moving(page, action) {
  const before = await position(page);
  await action();
  await expect(page.locator(".clock")).not.toHaveAttribute("data-at", before);
}

export async function step(page, times = 1) {
  for (let i = 0; i < times; i++) await moving(page, () => button(page, "Step").click());
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path());
}

export const exported = async (page) => String(await downloaded(page, () => button(page, "Export JSON").click()));

/** Returns each pane's exported run, parsed. */
export async function exportedRuns(page) {
  const panes = await page.locator(".pane").count();
  const downloads = [];
  const note = (download) => downloads.push(download);
  page.on("download", note);
  await button(page, "Export JSON").click();
  await expect.poll(() => downloads.length).toBe(panes);
  page.off("download", note);
  return Promise.all(downloads.map(async (download) => JSON.parse(await readFile(await download.path()))));
}

/** Checks that the figures on screen are those of the whole run, to the digits shown. */
export async function expectFinalFigures(page) {
  await idle(page);
  const runs = await exportedRuns(page);
  const shown = await page
    .locator("[data-measure]")
    .evaluateAll((all) =>
      all.map((div) => [div.dataset.measure, [...div.querySelectorAll("dd")].map((dd) => dd.lastChild.data)]),
    );
  expect(shown.length).toBeGreaterThanOrEqual(5);
  for (const [name, texts] of shown) {
    const inDigits = ({ summary }, pane) => {
      const value = summary[name] * (name === "rejectionRate" ? 100 : 1);
      return summary[name] === null || (summary[name] === 0 && texts[pane] === "–")
        ? Number.NaN
        : value >= 100
          ? Math.round(value)
          : Number(value.toLocaleString("en", { maximumSignificantDigits: 3 }));
    };
    expect(
      texts.map((text) => Number.parseFloat(text.replaceAll(",", ""))),
      name,
    ).toEqual(runs.map(inDigits));
  }
}

/** The scenario on screen, as the page saves it. */
export const savedScenario = async (page) =>
  String(await downloaded(page, () => fromMenu(page, "Save the scenario alone")));

export const sweepFinished = (page) =>
  expect(page.locator(".results").getByRole("status")).toHaveText("Finished", { timeout: 150_000 });

export async function fromMenu(page, item) {
  await button(page, "More").click();
  await button(page, item).click();
}

export async function copiedLink(page) {
  await button(page, "Copy link").click();
  await idle(page);
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await button(page, "Close sharing").click();
  return link;
}

export const openFile = (page, name, text) =>
  page.locator(".top input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Calls the first pane's viewer, as the page does. */
export const askViewer = (page, name, ...args) =>
  page.evaluate(
    ([name, args]) => document.querySelector("iframe").contentWindow.gridhopViewer[name](...args),
    [name, args],
  );

/** Returns where on the screen a point of the network is. */
export async function onScreen(page, x, y) {
  await page.evaluate(async () => {
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame); // lets the canvas take its new size
  });
  const [box, point] = [
    await page.locator(".surface").first().boundingBox(),
    await askViewer(page, "locate", { x, y }),
  ];
  return [box.x + point.x, box.y + point.y];
}

/** Where the worked example's routers are. */
export const ROUTERS = { 2: [2, 0], 5: [5, 0], 8: [3, 1.6], 9: [4, 1.6], 11: [0, 0.8], 12: [6, 0.8] };

export async function clickRouter(page, id) {
  await page.mouse.click(...(await onScreen(page, ...ROUTERS[id])));
  await expect(inspector(page).getByRole("heading", { level: 2 })).toContainText(`Router ${id}`);
}

export const code = (page) => page.getByRole("textbox", { name: "Program", exact: true });

/** Replaces all the text in the editor. */
export async function write(page, source) {
  await code(page).focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(source);
}

export async function run(page, source) {
  await write(page, source);
  await page.keyboard.press("Control+Enter");
  await idle(page);
}

export async function startFrom(page, name) {
  await button(page, "Start from…").click();
  await page.locator("#starts button", { hasText: name }).first().click();
}

/** Opens a lesson or a challenge from the list of them. */
export async function fromLessons(page, title) {
  await button(page, "Lessons").click();
  await page.locator("#Lessons button", { hasText: title }).click();
  await idle(page);
}

/** Opens each version under Start from, and returns their first lines. */
export async function versionsListed(page) {
  const lines = [];
  for (let i = 0; ; i++) {
    await button(page, "Start from…").click();
    await expect(page.locator("#starts")).toBeVisible();
    const version = page.locator(".version > :first-child").nth(i);
    if ((await version.count()) === 0) break;
    await version.click();
    await expect(page.locator("#starts")).toHaveCount(0);
    lines.push(String(await downloaded(page, () => button(page, "Save file").click())).split("\n")[0]);
  }
  await page.keyboard.press("Escape");
  return lines;
}
