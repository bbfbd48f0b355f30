// A slow machine paints late and answers late. These tests hold the picture or the engine back for as long as they like.
import { button, clickRouter, expect, idle, inspector, onScreen, ROUTERS, test, type, visit } from "./helpers.js";

test.beforeEach(({ page }) =>
  page.addInitScript(() => {
    const holdable = (name, call) =>
      function (...args) {
        if (top.held?.name !== name) return call.apply(this, args);
        return top.held.calls.push(() => call.apply(this, args));
      };
    window.requestAnimationFrame = holdable("pictures", requestAnimationFrame.bind(window));
    Worker.prototype.postMessage = holdable("engine", Worker.prototype.postMessage);
  }),
);

const hold = (page, name) => page.evaluate((name) => Object.assign(window, { held: { name, calls: [] } }).name, name);

const release = (page) =>
  page.evaluate(() => {
    const { calls } = window.held;
    window.held = undefined;
    for (const call of calls) call();
  });

const heading = (page) => inspector(page).getByRole("heading", { level: 2 });

test("a click finds a site in a grouping that is not yet painted", async ({ page }) => {
  await visit(page, "#preset=amje-example&at=0:0");
  const canvas = await page.locator(".surface").boundingBox();
  await hold(page, "pictures");
  await type(page, "east availability", "0.95");
  await expect(page.locator(".sites td:nth-child(5)")).toHaveText(["2", "1", "3"]);
  await page.mouse.click(canvas.x + 160, canvas.y + canvas.height * 0.3);
  await expect(heading(page)).toHaveText("Site east");
});

test("a click goes by a size and a camera that are not yet painted", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=0:0");
  const router = await onScreen(page, ...ROUTERS[12]);
  await clickRouter(page, 5);
  await button(page, "Zoom in").click();
  await onScreen(page, 0, 0);
  await hold(page, "pictures");
  await button(page, "Close the inspector").dispatchEvent("click");
  await expect(inspector(page)).toHaveCount(0);
  await button(page, "Fit").dispatchEvent("click");
  await page.mouse.click(...router);
  await expect(heading(page)).toHaveText("Router 12");
});

test("a click and a drag mean the same routers after a deletion that is still waiting", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=0:0&select=router&id=2");
  await button(page, "Edit network").click();
  await idle(page);
  const [five, eight] = [await onScreen(page, ...ROUTERS[5]), await onScreen(page, ...ROUTERS[8])];
  await hold(page, "engine");
  await button(page, "Delete the router").click();
  await page.mouse.move(...five);
  await page.mouse.down();
  await page.mouse.move(...eight, { steps: 2 });
  await page.mouse.up();
  await page.mouse.click(...eight);
  await release(page);
  await idle(page);
  await expect(heading(page)).toHaveText("Router 8");
  await expect(inspector(page).getByRole("table", { name: "links" }).getByRole("rowheader")).toContainText(["5"]);
});
