// What matters is in sight, in windows of awkward sizes.
import { button, expect, inspector, onScreen, ROUTERS, sentence, test, visit } from "./helpers.js";

async function visitAt(page, width, height, address) {
  await page.goto("about:blank"); // or the scene before would pass for this one
  await page.setViewportSize({ width, height });
  await visit(page, address);
}

const isOnTop = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [y + 2, y + height - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
};

test("a small embed gives most of its height to the canvas, beside a lesson or a card", async ({ page }) => {
  for (const [scene, beside] of [
    ["preset=rerouting-example&at=3:5&select=router&id=9", button(page, "Take type 8 offline")],
    ["lesson=seven-hops", button(page, "Continue")],
  ]) {
    await visitAt(page, 760, 560, `#${scene}&embed=settings`);
    for (const part of [beside, page.locator(".pane"), sentence(page), button(page, "Step")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    expect((await page.locator(".pane").boundingBox()).height).toBeGreaterThan(280);
  }
});

test("a phone shows a link's selection with its card, and the run of a program", async ({ page }) => {
  await visitAt(page, 390, 844, "#preset=rerouting-example&at=3:5&select=router&id=9");
  await expect(inspector(page).getByRole("heading", { name: "Router 9" })).toBeInViewport();
  expect((await onScreen(page, ...ROUTERS[9]))[1]).toBeGreaterThan(0);

  await button(page, "Write your own").click();
  await expect(page.locator(".cm-content")).toContainText("def ");
  await button(page, "Run").click();
  await expect(page.locator(".pane")).toBeInViewport({ ratio: 0.99 });
});

test("a notice covers no button", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=0:0");
  await button(page, "Previous re-routing").click();
  await expect(page.getByRole("alert")).toContainText("no re-routing before");
  for (const [width, height] of [
    [1440, 900],
    [1024, 768],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    for (const control of await page.locator(":is(.top, .banner, .toolbar) :is(button, select):visible").all())
      await expect.poll(() => control.evaluate(isOnTop)).toBe(true);
  }
});

test("a notice covers neither title of a comparison", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=0:0&compare=repair");
  await button(page, "Previous re-routing").click();
  await expect(page.getByRole("alert")).toContainText("no re-routing before");
  await expect(page.locator(".pane-title")).toHaveCount(2);
  for (const title of await page.locator(".pane-title").all())
    await expect.poll(() => title.evaluate(isOnTop)).toBe(true);
});

test("a comparison's figures are whole on a small laptop, with a card open", async ({ page }) => {
  for (const scene of [
    "preset=table-costs&compare=rerouting&select=router&id=4",
    "preset=amje-heavy&compare=hajes&select=site&id=lyon",
  ]) {
    await visitAt(page, 1366, 650, `#${scene}&at=end`);
    await expect(page.locator(".outcome")).toContainText("wins");
    for (const part of await page.locator(".figures :is(dd, .outcome p)").all())
      await expect(part).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".figures")).toBeInViewport({ ratio: 0.99 });
  }
});

test("the style sheets use nothing that Firefox 115, Chrome 111 or Safari 16.4 lacks", async ({ page }) => {
  await visit(page);
  const address = await page.locator("link[rel=stylesheet]").evaluate(({ href }) => href);
  const styles = await (await page.request.get(address)).text();
  // The bundler rewrites nesting for them, but lets these through.
  const tooNew =
    /:has\(|:user-(in)?valid|:popover-open|@scope|@property|@starting-style|light-dark\(|\(from |\dr?lh\b|subgrid|text-wrap|field-sizing|anchor-name|content-visibility|scrollbar-gutter/g;
  expect(styles).toContain(".readings");
  expect(styles.match(tooNew)).toBeNull();
});
