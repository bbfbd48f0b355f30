// Hundreds of seeded random actions, as fast as the page takes them. SEED=N tries others.
import { button, copiedLink, expect, expectFinalFigures, idle, ready, savedScenario, test, visit } from "./helpers.js";

const SEED = Number(process.env.SEED ?? 1);
const BURSTS = 6;
const ACTIONS = 50;

/** Runs in the page. It waits for no answer, only now and then for a redraw. */
async function burst([seed, count]) {
  let state = seed * 2654435761;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const oneOf = (items) => items[below(items.length)];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((element) => !element.closest("[hidden]"));
  const press = (selector) => () => oneOf(shown(selector))?.click();
  const key = (init) => document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true }));
  const enter = (element, value) => {
    if (!element) return;
    element.value = value;
    for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const type = (selector, texts) => () => enter(oneOf(shown(selector)), oneOf(texts));
  const choose = (selector, values) => () => {
    const select = oneOf(shown(selector));
    const options = [...(select?.options ?? [])].filter(({ disabled, value }) => !disabled && values.test(value));
    if (options.length > 0) enter(select, oneOf(options).value);
  };
  const slide = () => {
    const slider = oneOf(shown('.timeline input, [aria-label="Offline rate slider"]'));
    enter(slider, (below(100) / 100) * slider?.max);
  };
  const everywhere = [press(".top nav button"), () => navigation.canGoBack && history.back(), () => history.forward()];
  const playground = [
    () => key({ key: "z", ctrlKey: true }),
    () => key({ key: oneOf(["z", "y"]), ctrlKey: true }),
    () => key({ key: oneOf([" ", "End", "Home", "ArrowLeft", "ArrowRight", "l", "l", "Escape", "+"]) }),
    press(".transport button"),
    press(".toolbar button"),
    press(".inspector td button, .inspector th button"),
    press(".inspector .actions button"),
    press(".inspector .actions button, .levels button"),
    press(".sites button"),
    type('[id="topology.routers"]', ["12", "50", "0", "30"]),
    type('[id="offline.rate"], [id="requests.hopTime"], .sites td:nth-child(3) input', ["0,5", "1/3", "0", "x"]),
    type('[id="requests.count"], [id="workload.count"], [id="resources.types"], #seed', ["5", "20", "60"]),
    choose("#preset", /first-look|example|amje-light/),
    choose("#strategy, #compare", /^(|rerouting|repair|static|flooding|amje|act|hajes)$/),
    choose("#shading, .transport select", /^\d$/),
    slide,
  ];
  const experiments = [
    () => {
      enter(shown("#seeds")[0], oneOf(["1", "2"]));
      shown(".builder .primary")[0]?.click();
    },
    press(".builder [type=checkbox], #add-axis, .axis button"),
    press(".results .entry, .results td .link, .results th .link"),
    press(".results th .link"),
    choose(".choices select", /./),
    choose("#sweep", /^[0-9a-f]{32}$/),
  ];
  for (let i = 0; i < count; i++) {
    const inExperiments = shown(".experiments").length > 0;
    oneOf(below(inExperiments ? 5 : 9) === 0 ? everywhere : inExperiments ? experiments : playground)();
    if (below(3) === 0) await new Promise((resolve) => setTimeout(resolve, inExperiments ? 150 : 15));
  }
  await new Promise((resolve) => setTimeout(resolve, 200)); // a last move by Back takes a moment to arrive
}

const screenOf = (page) =>
  page.evaluate(() => ({
    texts: [...document.querySelectorAll(".latest, .figures dd, .outcome, .inspector h2, .facts")].map(
      (part) => part.textContent,
    ),
    values: [...document.querySelectorAll(".settings :is(input[type=text], select):not(#preset)")].map(
      ({ value }) => value,
    ),
    at: document.querySelector(".timeline .clock").dataset.at,
  }));

async function showPlayground(page) {
  await idle(page);
  if (await page.locator(".experiments").count()) await button(page, "Resource discovery").click();
  await idle(page);
  await ready(page);
  for (const mode of ["List", "Edit network"]) {
    const pressed = button(page, mode).and(page.locator('[aria-pressed="true"]'));
    if (await pressed.count()) await pressed.click();
  }
}

const CHEAP_TO_DRAW = { viewport: { width: 1100, height: 700 }, reducedMotion: "reduce" };
test.use(CHEAP_TO_DRAW);

test("random actions, reloads and Back leave the page true, linkable and undoable", async ({ page, browser }) => {
  test.slow();
  const other = await browser.newPage(CHEAP_TO_DRAW);
  await visit(page, "#preset=rerouting-example&at=3:4");
  const start = await savedScenario(page);

  for (let round = 0; round < BURSTS; round++) {
    await test.step(`seed ${SEED}, burst ${round}`, async () => {
      await page.evaluate(burst, [1000 * SEED + 2 * round, ACTIONS / 2]);
      if (round % 2) {
        await page.reload();
        await ready(page);
      }
      await page.evaluate(burst, [1000 * SEED + 2 * round + 1, ACTIONS / 2]);
      await showPlayground(page);

      await button(page, "Skip to the end").click();
      await expectFinalFigures(page);
      await visit(other, await copiedLink(page));
      await expect.poll(() => screenOf(other)).toEqual(await screenOf(page));

      await page.evaluate(() => {
        for (let i = 0; i < 100; i++) document.querySelector('[aria-label="Undo"]').click();
      });
      await expect(button(page, "Undo")).toBeDisabled();
      expect(await savedScenario(page)).toBe(start);
      await button(page, "Redo").click({ force: true, clickCount: 1 + round });
    });
  }
  await other.close();
});
