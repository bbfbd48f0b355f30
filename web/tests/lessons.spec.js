import { button, clickRouter, expect, idle, moving, step, test, type, visit } from "./helpers.js";

const toEnd = (page) => button(page, "Skip to the end").click();
const unfold = (page) => page.locator("summary", { hasText: "Distance vector" }).click();

// For each step, an answer worked out apart from the engine, or what a student would do.
const SOLUTIONS = {
  "routing-tables": [
    (page) => clickRouter(page, 11),
    "router 1",
    "3",
    async (page) => {
      await moving(page, () => button(page, "Send a request").click());
      await step(page, 5);
    },
  ],
  "seven-hops": [
    "2",
    "6",
    "7",
    async (page) => {
      await moving(page, () => button(page, "Take type 8 offline").click());
      await clickRouter(page, 8);
      await moving(page, () => button(page, "Send a request").click());
      await step(page, 3);
    },
  ],
  "two-solutions": ["12", "10", (page) => type(page, "Topology size", "1002")],
  "walks-and-floods": [
    "14",
    "2.5",
    async (page) => {
      await page.locator("summary", { hasText: "Requests" }).click();
      await type(page, "Flood radius", "2");
      await expect(page.getByText("Under Requests, lower")).toBeInViewport({ ratio: 1 });
    },
  ],
  redundancy: [
    "site South",
    "0.988",
    "1",
    async (page) => {
      await type(page, "east availability", "0.9");
      await type(page, "south availability", "0.9");
    },
  ],
  "shared-failures": [
    "0.99",
    "0.9",
    "0.946",
    async (page) => {
      await type(page, "birch zone", "west");
      await type(page, "damson zone", "east");
      await button(page, "Skip to the end").click();
    },
  ],
  "replicate-or-checkpoint": [
    "115",
    "60",
    "130",
    "71.6",
    async (page) => {
      await page.locator("summary", { hasText: "Checkpoints" }).click();
      await button(page, "young").click();
      await button(page, "Skip to the end").click();
    },
  ],
  "pricing-game": [
    "106.25",
    "0,85",
    "0.67",
    async (page) => {
      await page.locator("summary", { hasText: "Market" }).click();
      await type(page, "Demand at price 0 (b), from", "400");
    },
  ],
  "cold-start": ["5", "7", (page) => type(page, /^Latency\b.*time units/, "5").then(() => toEnd(page))],
  "count-to-infinity": ["4", "14", (page) => unfold(page).then(() => page.getByLabel("Poison reverse").check())],
  "poisoned-loop": ["4", "30", (page) => unfold(page).then(() => type(page, "Infinity", "8"))],
  "table-costs": [
    "1456",
    "2362",
    async (page) => {
      await unfold(page);
      await page.getByLabel("Announce outages").selectOption({ label: "At once" });
      await toEnd(page);
    },
    (page) =>
      page
        .getByLabel("Strategy")
        .selectOption("learning")
        .then(() => toEnd(page)),
  ],
};

for (const [name, solutions] of Object.entries(SOLUTIONS)) {
  test(`lesson ${name} can be completed`, async ({ page }) => {
    await visit(page, `#lesson=${name}`);
    const lesson = page.getByRole("region", { name: "Lesson" });
    for (const [i, solution] of solutions.entries()) {
      await expect(lesson).toContainText(`${i + 1} of ${solutions.length}`);
      await expect(lesson.getByRole("status")).not.toContainText("✓");
      if (typeof solution === "string") {
        await lesson.getByRole("textbox").fill(solution);
        await button(page, "Reveal").click();
      } else await solution(page);
      await expect(lesson.getByRole("status")).toContainText("✓");
      if (i < solutions.length - 1) await button(page, "Continue").click();
    }
    await expect(lesson).toContainText(`Lesson complete: ${solutions.length} of ${solutions.length} right`);
  });
}

test("going back, or past a question, shows the scene that the text is about", async ({ page }) => {
  await visit(page, "#lesson=seven-hops");
  await page.getByRole("region", { name: "Lesson" }).getByRole("textbox").fill("5");
  await button(page, "Reveal").click();
  await expect(page.getByText("Try again")).toBeVisible();
  await type(page, "At which router", "9");
  await expect(page.getByText("Not quite. The answer is 2.")).toBeVisible();
  for (const [name, moment] of [
    ["Continue", "3:4"],
    ["Continue", "3:5"],
    ["Continue", "3:10"],
    ["Back", "3:5"],
  ]) {
    await button(page, name).click();
    await expect(page.locator(".clock")).toHaveAttribute("data-at", moment);
  }
});

test("a wrong answer earns a second try, and Undo stays within the scene", async ({ page }) => {
  await visit(page);
  await button(page, "Take a lesson").click();
  await page.getByRole("button", { name: "An offline resource" }).click();
  const lesson = page.getByRole("region", { name: "Lesson", exact: true });
  await type(page, "At which router", "5");
  await expect(lesson.getByRole("status")).toContainText(/Try again[^0-9]*$/);
  await type(page, "At which router", "5 "); // the same again is no second try
  await idle(page);
  await type(page, "At which router", "router 2");
  await expect(lesson.getByRole("status")).toContainText("✓ Right");
  await type(page, "Offline rate", "1");
  for (let i = 0; i < 3; i++) await page.keyboard.press("Control+z");
  await idle(page);
  await expect(page.getByRole("textbox", { name: "Offline rate" })).toHaveValue("0");
  await expect(page.locator(".clock")).toHaveAttribute("data-at", "3:4");
});

test("a task that is met by other means says so, and counts once they are undone", async ({ page }) => {
  await visit(page, "#lesson=poisoned-loop");
  const status = page.getByRole("region", { name: "Lesson", exact: true }).getByRole("status");
  for (const step of ["2 of 3", "3 of 3"]) {
    await button(page, "Continue").click();
    await expect(page.getByText(step)).toBeVisible();
  }
  await page.getByLabel("Strategy").selectOption("random-walk");
  await toEnd(page);
  await expect(status).toContainText("You have changed Strategy");
  await button(page, "Undo").click();
  await unfold(page);
  await type(page, "Infinity", "3");
  await toEnd(page);
  await expect(status).toContainText("✓ Done");
});
