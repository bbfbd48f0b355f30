// Hundreds of seeded random actions, as fast as the page takes them. SEED=N tries others.
import {
  button,
  code,
  copiedLink,
  expect,
  expectFinalFigures,
  fromLessons,
  idle,
  ready,
  savedScenario,
  test,
  type,
  versionsListed,
  visit,
  write,
} from "./helpers.js";

const SEED = Number(process.env.SEED ?? 1);
const BURSTS = 6;
const ACTIONS = 50;
const ROUNDS_OF_WORK = 12;

/** Runs in the page. It waits for no answer, only now and then for a redraw. Amid work, it does all that leaves or replaces some. */
async function burst([seed, count, isAmidWork]) {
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
  const moves = [];
  // Unlike history.back, this never leaves the site, however many moves are under way.
  const move = (way) => () => moves.push(Promise.allSettled(Object.values(navigation[way]())));
  const everywhere = [press(".top nav button"), move("back"), move("forward")];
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
  const fromList = (opener, items) => async () => {
    if (shown(items).length === 0) press(opener)();
    await new Promise(requestAnimationFrame);
    press(items)();
  };
  const amidWork = [
    ...everywhere.slice(1),
    press(".top nav button:not(:last-child)"),
    press('[aria-label="Undo"]'),
    press('[aria-label="Undo"], [aria-label="Redo"]'),
    choose("#preset", /first-look|example|amje-light|^\d/),
    fromList("#open-Lessons", "#Lessons button"),
    fromList("#open-starts", "#starts > button, .version > :first-child"),
    press(".lesson header button, .lesson footer button, .again > button:not(:nth-child(2))"),
    press(".writing header button, .writing .buttons > button:first-child, #write"),
    () =>
      shown(".toolbar button")
        .find(({ textContent }) => /^(Blank|Edit) network/.test(textContent))
        ?.click(),
  ];
  for (let i = 0; i < count; i++) {
    const inExperiments = shown(".experiments").length > 0;
    if (isAmidWork) await oneOf(amidWork)();
    else oneOf(below(inExperiments ? 5 : 9) === 0 ? everywhere : inExperiments ? experiments : playground)();
    if (below(3) === 0) await new Promise((resolve) => setTimeout(resolve, inExperiments ? 150 : 15));
  }
  await Promise.all(moves);
  await new Promise(requestAnimationFrame); // popstate follows the move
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

const OWN = "Write your own";
/** A program for each place in which one is written. */
const TOPICS = {
  [OWN]: "def on_request(me, request): me.fail(request)",
  "Deliver every request": "def on_request(me, request): me.fail(request)",
  "Start every job": "def schedule(grid): pass",
};
const LESSONS = ["An offline resource", "Counting to infinity"];

function seeded(seed) {
  let state = seed * 2654435761;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

async function openTopic(page, topic) {
  await page.keyboard.press("Escape");
  if (topic === OWN) {
    await page.locator(".writing > header button").evaluateAll((all) => all[0]?.click());
    await button(page, "Resource discovery").click();
    await idle(page);
    await button(page, OWN).click();
  } else await fromLessons(page, topic);
  await expect(code(page)).toBeVisible();
}

async function openFirstStep(page, title) {
  await page.keyboard.press("Escape");
  await fromLessons(page, title);
  while (await button(page, "Back").count()) {
    await button(page, "Back").click();
    await idle(page);
  }
}

/** A later Run may change a drawing's strategy, but nothing else. */
function drawingOf(saved) {
  const { topology, seed } = JSON.parse(saved);
  return { topology, seed };
}

test("whatever is typed or drawn between random actions can still be reached", async ({ page }) => {
  test.slow();
  const below = seeded(SEED);
  const oneOf = (items) => items[below(items.length)];
  const made = { programs: [], answers: new Map(), drawings: [] };

  const draw = async (serial) => {
    await page.keyboard.press("Escape");
    await button(page, "Resource discovery").click();
    await showPlayground(page);
    await button(page, "Edit network").click();
    await button(page, "Blank network").click();
    for (let i = below(3); i > 0; i--) await button(page, "Add a router").click();
    await button(page, "Add a router").click();
    await idle(page);
    await type(page, "Resource types", `${1 + (serial % 2)}`);
    await idle(page);
    await page.locator("#seed").evaluate((input, seed) => {
      input.value = seed;
      input.dispatchEvent(new Event("change", { bubbles: true }));
    }, 7000 + serial);
    made.drawings.push(await savedScenario(page));
  };
  const program = async (serial) => {
    const topic = oneOf(Object.keys(TOPICS));
    await openTopic(page, topic);
    for (const text of ["first", "second"].slice(below(2))) {
      const mark = `# ${text} of ${serial}`;
      await write(page, `${mark}\n${TOPICS[topic]}`);
      made.programs.push({ topic, mark });
      if (below(2)) await button(page, oneOf(topic === OWN ? ["Run"] : ["Run", "Check", "Hand in"])).click();
    }
  };
  const answer = async (serial) => {
    const title = oneOf(LESSONS);
    await openFirstStep(page, title);
    if (await page.locator("#answer").isEditable()) {
      await page.locator("#answer").fill(`${9000 + serial}`);
      made.answers.set(title, `${9000 + serial}`);
      if (below(2)) await button(page, "Reveal").click();
    }
  };

  await visit(page, "#preset=first-look&at=0:0");
  for (let serial = 0; serial < ROUNDS_OF_WORK; serial++) {
    await test.step(`seed ${SEED}, round ${serial}`, async () => {
      await [draw, program, answer, program][serial % 4](serial);
      await idle(page);
      await page.evaluate(burst, [1000 * SEED + serial, ACTIONS / 4, true]);
      if (below(3) === 0) {
        await page.reload();
        await ready(page);
      }
      await idle(page);
    });
  }

  for (const [title, typed] of made.answers) {
    await openFirstStep(page, title);
    await expect(page.locator("#answer")).toHaveValue(typed);
  }
  for (const topic of Object.keys(TOPICS)) {
    await openTopic(page, topic);
    const listed = await versionsListed(page);
    for (const { mark } of made.programs.filter((one) => one.topic === topic)) expect(listed).toContain(mark);
  }
  await button(page, "Resource discovery").click();
  await page.locator("#preset").selectOption("first-look");
  await idle(page);
  const reached = [];
  for (const id of await page.locator("#preset optgroup option").evaluateAll((all) => all.map(({ value }) => value))) {
    await page.locator("#preset").selectOption(id);
    reached.push(drawingOf(await savedScenario(page)));
  }
  expect(reached).toEqual(expect.arrayContaining(made.drawings.map(drawingOf)));
});
