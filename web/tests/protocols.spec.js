import {
  button,
  copiedLink,
  expect,
  exported,
  figure,
  gridhop,
  idle,
  inspector,
  onScreen,
  sentence,
  step,
  test,
  type,
  visit,
} from "./helpers.js";

const toTheEnd = async (page) => {
  await page.keyboard.press("End");
  await idle(page);
};

test("two routers count to infinity in sight, and the page says when they have settled", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page, "#preset=count-to-infinity&at=0:0&select=router&id=b");
  await step(page);
  await expect(sentence(page)).toHaveText("The link from a to b fails. Router b tells c: “my entry for type 1 is 4”.");
  await expect(inspector(page).getByRole("row", { name: /^1/ })).toHaveText(/4!.*∞3$/);
  await expect(inspector(page)).toContainText("True entry∞ for type 1");
  await expect(page.getByText("Messages a time unit (1 in flight)", { exact: true })).toBeVisible();

  await page.goto(new URL("#preset=count-to-infinity&at=1.5:0", process.env.SITE).href);
  await expect(page.locator(".clock")).toHaveAttribute("data-at", "1.5:0");
  const [x, y] = await onScreen(page, 1.5, 0);
  await page.mouse.click(x, y + 12);
  await expect(inspector(page)).toContainText(/Message \d+.*my entry for type 1 is 4.*Due at2.*on its way/);

  await button(page, "Close the inspector").click();
  await toTheEnd(page);
  await expect(sentence(page)).toContainText("The tables have settled.");
  await expect(figure(page, "controlMessages")).toHaveText("14");
});

test("a link's latency can be edited, and goes into the link and the export", async ({ page }) => {
  await visit(page, "#preset=cold-start&at=0:0&select=link&id=f&other=g");
  await type(page, "Latency, in time units", "-1");
  await expect(inspector(page).getByRole("alert")).toContainText("from 0 to");
  await type(page, "Latency, in time units", "2,5");
  await idle(page);
  const result = await exported(page);
  expect(JSON.parse(result).scenario.topology.links.at(-1)).toEqual(["f", "g", 2.5]);
  expect(gridhop(["run", "--link", await copiedLink(page)])).toBe(result);
  await toTheEnd(page);
  await expect(figure(page, "meanDuration")).toHaveText("7.75");
});

test("a protocol is not said to beat instant tables on routers updated", async ({ page }) => {
  await visit(page, "#preset=table-costs&compare=rerouting&at=9999:0");
  await expect(page.locator(".outcome")).toContainText(/Solution 2 wins on .*messages/);
  await expect(page.locator(".outcome")).not.toContainText("routers updated");
});

test("Help names the build and leads to the notices, as the command does", async ({ page }) => {
  await visit(page);
  await page.keyboard.press("?");
  const build = gridhop(["--version"]).trim().replace("gridhop", "Gridhop");
  await expect(page.getByRole("dialog", { name: "How to use Gridhop" })).toContainText(build);
  const address = await page.getByRole("link", { name: "Licences" }).evaluate((link) => link.href);
  const notices = await (await page.request.get(address)).text();
  expect(notices).toMatch(/^preact [\s\S]*MIT/m);
  expect(gridhop(["notices"])).toBe(notices);
});
