import AxeBuilder from "@axe-core/playwright";
import {
  askViewer,
  button,
  copiedLink,
  expect,
  exported,
  fromMenu,
  gridhop,
  ready,
  sentence,
  step,
  test,
  visit,
} from "./helpers.js";

async function violations(page) {
  // The canvas's frame is inert and holds no content.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

for (const theme of ["light", "dark", "projector"]) {
  test(`axe finds nothing in the ${theme} theme`, async ({ page }) => {
    await page.addInitScript((name) => localStorage.setItem("gridhop theme", name), theme);
    const views = [
      () => visit(page, "#preset=rerouting-example&at=3:4&select=router&id=11&compare=repair"),
      () => button(page, "Edit network").click(),
      () => button(page, "List").click(),
      () => button(page, "Copy link").click(),
      () => fromMenu(page, "Help and keys"),
      () => page.keyboard.press("Escape").then(() => button(page, "Lessons").click()),
      () =>
        page
          .getByRole("button", { name: "The pricing game" })
          .click()
          .then(() => button(page, "Reveal").click()),
      async () => {
        await button(page, "Close the inspector").click();
        await visit(page, "#preset=amje-medium&at=3000:0&select=site&id=lyon");
        await expect(page.getByRole("heading", { name: "Site lyon" })).toBeVisible();
        await page.locator("details").evaluateAll((all) => all.map((details) => details.setAttribute("open", "")));
      },
      () => visit(page, "#preset=storm&at=9:0&embed=settings").then(() => expect(page.locator(".top")).toHaveCount(0)),
    ];
    for (const show of views) {
      await show();
      expect(await violations(page)).toEqual([]);
    }
  });
}

test("reduced motion draws each step once, with nothing in between", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page, "#preset=rerouting-example&at=1:1");
  await page.waitForTimeout(1000);
  const before = await askViewer(page, "pictures");
  await step(page);
  await page.waitForTimeout(1000);
  expect((await askViewer(page, "pictures")) - before).toBe(1);
});

test("on a low projector the narration is whole and the charts show", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await visit(page, "#preset=amje-example&at=20:0&compare=adaptive&select=site&id=east");
  await button(page, "Present").click();
  await expect(page.locator(".game .chart").first()).toBeInViewport({ ratio: 1 });
  const cut = () =>
    page.locator(".narration").evaluateAll((all) => all.map((box) => box.scrollHeight > box.clientHeight));
  await expect.poll(cut).toEqual([false, false]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("large text keeps every tab on screen", async ({ page }) => {
    await visit(page, "#preset=amje-example&at=20:0");
    await page.addStyleTag({ content: "html { font-size: 24px }" });
    for (const tab of await page.locator(".top").getByRole("button").all())
      await expect(tab).toBeInViewport({ ratio: 1 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test("the page fits, and fingers pan and pinch", async ({ page }) => {
    await visit(page, "#preset=rerouting-202&at=1:1");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await violations(page)).toEqual([]);
    const heights = await page.getByRole("button").evaluateAll((all) => all.map(({ offsetHeight }) => offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
    const screen = await page.context().newCDPSession(page);
    const { y } = await page.locator(".surface").boundingBox();
    async function touch(from, to) {
      const fingers = (xs) => xs.map((x, id) => ({ x, y: y + 150, id }));
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(from) });
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(to) });
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    const camera = async () =>
      /camera=(.*)/
        .exec(await copiedLink(page))[1]
        .split(",")
        .map(Number);
    await touch([170, 220], [120, 270]);
    const [x, , zoom] = await camera();
    expect(zoom).toBeCloseTo(3, 1);
    await touch([100], [200]);
    expect((await camera())[0]).toBeLessThan(x - 1);
  });
});

test("without WebGL2 the page says so and carries on", async ({ page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(`${process.env.SITE}#preset=rerouting-example&at=1:1`);
  await expect(page.getByRole("alert")).toContainText("no WebGL2");
  await expect(sentence(page)).toContainText("Router 11 asks");
  await step(page);
  expect(await exported(page)).toBe(gridhop(["run", "--preset", "rerouting-example"]));
});

test("after losing the graphics context the same picture comes back", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page, "#preset=rerouting-example&at=3:7");
  await page.waitForTimeout(1000);
  const picture = await page.locator(".pane").screenshot();
  await page.evaluate(() => {
    const canvas = document.querySelector("iframe").contentDocument.querySelector("canvas");
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await expect(page.getByText("the canvas is restarting")).toBeVisible();
  await button(page, "Dismiss").click();
  await ready(page);
  await expect.poll(async () => picture.equals(await page.locator(".pane").screenshot())).toBe(true);
});

test("after losing the worker the run goes on from the same step", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=3:4");
  await page.workers()[0].evaluate(() => {
    globalThis.gridhopHandle = () => {
      throw new Error("out of memory");
    };
  });
  await button(page, "Step").click();
  await expect(page.getByText("has been restarted")).toBeVisible();
  await step(page);
  await expect(sentence(page)).toContainText("6 routers update");
});

test("long work shows progress and can be cancelled", async ({ page }) => {
  const endless =
    '{"model": "discovery", "strategy": "flooding", "topology": {"routers": 1002}, "requests": {"count": 10000000, "ttl": 99}}';
  await visit(page, `${gridhop(["link", "-", "--base", process.env.SITE], endless).trim()}&at=0:0`);
  await button(page, "Skip to the end").click();
  await expect(page.getByRole("progressbar", { name: "Working" })).toBeVisible();
  await button(page, "Cancel").click();
  await step(page);
  await expect(sentence(page)).toContainText("(request 1)");
});

test("a link to a far moment can be cancelled as the page first opens", async ({ page }) => {
  const stormy = '{"model": "discovery", "offline": {"rate": 1000000, "meanDowntime": 0.0001}}';
  await page.goto(`${gridhop(["link", "-", "--base", process.env.SITE], stormy).trim()}&at=999:0`);
  await button(page, "Cancel").click();
  await expect(page.getByRole("textbox", { name: "Topology size" })).toHaveValue("42");
  await ready(page);
});
