// What the page shows is true, and it says it where the user is looking.
import {
  button,
  clickRouter,
  copiedLink,
  expect,
  expectFinalFigures,
  exported,
  exportedRuns,
  gridhop,
  idle,
  inspector,
  moving,
  onScreen,
  position,
  sentence,
  test,
  type,
  visit,
} from "./helpers.js";

const box = (page, name) => page.getByRole("textbox", { name });

test("at the end, each change shows the new final figures, and who wins", async ({ page }) => {
  await visit(page, "#preset=amje-light");
  await button(page, "Skip to the end").click();
  await button(page, "heavy").click();
  await expectFinalFigures(page);
  await page.getByLabel("Compare with").selectOption("hajes");
  await page.getByLabel("Strategy").selectOption("act");
  await expectFinalFigures(page);
  await expect(page.locator("summary", { hasText: "HA-JES" })).toBeVisible();

  const [own, rival] = (await exportedRuns(page)).map(({ summary }) => summary.rejected);
  const lead = page.locator(".outcome p", { hasText: own < rival ? "ACT" : "HA-JES" });
  await expect(lead).toContainText(`wins on rejected (${Math.abs(own - rival)} lower`);
  await page.getByLabel("Scenario", { exact: true }).selectOption("amje-example");
  await button(page, "List").click();
  await expect(inspector(page).getByRole("heading", { level: 3 })).toHaveText(["AMJE", "HA-JES"]);
  await expect(page.getByLabel("Compare with")).toHaveValue("hajes");
});

test("an availability changed from now on is one value in the table, the inspector and its box", async ({ page }) => {
  await visit(page, "#preset=amje-example&at=5:0&select=site&id=east");
  const expectEverywhere = async (value) => {
    await expect(box(page, "east availability")).toHaveValue(value);
    await expect(box(page, "to availability")).toHaveValue(value);
    await expect(inspector(page).locator(".facts")).toContainText(`Availability${value}`);
  };
  await type(page, "to availability", "1/2");
  await expectEverywhere("0.5");
  await type(page, "east availability", "0,25");
  await expectEverywhere("0.25");
  await button(page, "Back to the start").click();
  await expectEverywhere("0.7");
});

test("the size shown is the size built, and refusals appear at their control", async ({ page }) => {
  await visit(page, "#preset=first-look&at=5:0&select=router&id=1");
  await type(page, "Topology size", "50");
  await expect(box(page, "Topology size")).toHaveValue(String(JSON.parse(await exported(page)).network.routers));
  await expect(page.getByText("asking for 50 builds 52")).toBeVisible();
  await type(page, "Topology size", "0");
  await expect(page.locator(".control", { hasText: "Topology size" }).getByRole("alert")).toContainText("from 3 to");
  await type(page, "for type", "99");
  await expect(inspector(page).getByRole("alert")).toHaveText("Must be a type from 1 to Types (16), not 99");
  await expect(page.getByRole("alert")).toHaveCount(1);
});

test("a cancelled comparison leaves its box at Nothing", async ({ page }) => {
  const long = '{"model": "discovery", "topology": {"routers": 10002}, "requests": {"count": 100000, "ttl": 99}}';
  await visit(page, `${gridhop(["link", "-", "--base", process.env.SITE], long).trim()}&at=99999:0`);
  await page.getByLabel("Compare with").selectOption("flooding");
  await button(page, "Cancel").click();
  await expect(page.getByLabel("Compare with")).toHaveValue("");
  expect(await position(page)).toBe("99999:0");
});

test("Space plays after a click, an instant can be scrubbed, and the share sheet follows", async ({ page }) => {
  await visit(page, "#preset=first-look&at=5:1&select=router&id=1");
  await moving(page, () => button(page, "Take the router down").click());
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(button(page, "Bring the router back")).toBeVisible();

  await page.getByLabel("Speed").selectOption("30");
  await box(page, "for type").focus();
  const held = await box(page, "for type").inputValue();
  await expect(page.locator(".clock")).toContainText(/Time \d\d/);
  await expect(box(page, "for type")).toHaveValue(held);

  await visit(page, "#preset=rerouting-example&at=3:1");
  await expect(page.getByLabel("Steps within the instant")).toHaveAttribute("max", "10");
  await page.getByLabel("Steps within the instant").fill("5");
  await expect(sentence(page)).toContainText("6 routers update");
  await button(page, "Copy link").click();
  await page.keyboard.press("ArrowRight");
  await expect(box(page, "Link")).toHaveValue(/at=3:6/);
});

test("the editor holds the view still, and ends with the network", async ({ page }) => {
  await visit(page, "#preset=amje-example&at=0:0");
  await visit(page, "#preset=rerouting-example&at=0:0");
  await button(page, "Edit network").click();
  await idle(page);
  const before = await onScreen(page, 6, 0.8);
  await page.mouse.click(...(await onScreen(page, 3, 2.4)));
  await expect(inspector(page)).toContainText("Router 13");
  const after = await onScreen(page, 6, 0.8);
  expect(Math.hypot(after[0] - before[0], after[1] - before[1])).toBeLessThan(1);

  await clickRouter(page, 2);
  await type(page, "Link to router", "1");
  await expect(inspector(page).getByRole("alert")).toContainText("linked already");
  await button(page, "Blank network").click();
  await expect(page.getByRole("status", { name: "Topology size" })).toHaveText("1");
  for (let i = 0; i < 3; i++) await button(page, "Undo").click();
  await expect(button(page, "New job…")).toBeVisible();
  await expect(page.locator(".surface")).toHaveAttribute("data-editing", "false");
});

test("lists keep up with a network that shrinks, and mark a failed link", async ({ page }) => {
  await visit(page, "#preset=rerouting-202&at=1:0&type=20&select=link&id=1&other=2");
  await moving(page, () => button(page, "Take the link down").click());
  await button(page, "List").click();
  await expect(inspector(page).getByRole("row").nth(1)).toContainText("2 (link down)");
  for (let i = 0; i < 4; i++) await button(page, "Later rows").click();
  await type(page, "Topology size", "42");
  await expect(inspector(page)).toContainText("Page 2 of 2");
  await page.locator("summary", { hasText: "Resources" }).click();
  await type(page, /^Types/, "5");
  await expect(page.getByLabel("Shade by")).toHaveValue("0");
});

test("a router's failure has a figure that agrees, and the clock shows no stray millionth", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=0:0&compare=random-walk&select=router&id=4");
  await button(page, "Take the router down").click();
  await expect(sentence(page)).toContainText("8 routers repair their tables");
  await expect(page.locator('[data-measure="routersRepaired"]')).toHaveText(/^Tables repaired.*8.*–$/);
  await expect(page.locator(".clock")).toContainText("Time 0 of");
  await button(page, "Skip to the end").click();
  await expect(page.locator(".outcome")).toContainText("wins");
  await expect(page.locator(".outcome")).not.toContainText(/updated|repaired/);
});

test("a message of the second pane is shown alone, also from its link", async ({ page }) => {
  await visit(page, "#preset=cold-start&compare=distance-vector&at=1:99");
  await button(page, "List").click();
  await inspector(page).getByRole("table", { name: "Messages" }).nth(1).getByRole("button").first().click();
  await expect(inspector(page).getByRole("heading", { level: 3 })).toHaveClass(["series-1"]);
  const link = await copiedLink(page);
  await page.goto("about:blank");
  await visit(page, link);
  await expect(inspector(page).getByRole("heading", { level: 3 })).toHaveClass(["series-1"]);
});
