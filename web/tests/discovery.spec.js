import {
  askViewer,
  button,
  copiedLink,
  downloaded,
  expect,
  exported,
  figure,
  fromMenu,
  gridhop,
  inspector,
  openFile,
  position,
  sentence,
  step,
  test,
  type,
  visit,
} from "./helpers.js";

test("opens playing; its link reopens elsewhere and exports the command's bytes", async ({ page, browser }) => {
  await visit(page);
  const canvas = page.locator(".pane");
  const first = await canvas.screenshot();
  await expect.poll(async () => first.equals(await canvas.screenshot())).toBe(false);

  await type(page, "Topology size", "202");
  await type(page, "Offline rate", "1/2");
  await page.getByLabel("Strategy").selectOption("repair");
  await expect(page.getByText("Only the routers whose entry changes")).toBeVisible();
  const link = await copiedLink(page);
  await page.close();

  const fresh = await browser.newPage();
  await visit(fresh, link);
  const bytes = await exported(fresh);
  expect(bytes).toBe(gridhop(["run", "--link", link]));
  expect(JSON.parse(bytes).scenario).toMatchObject({
    strategy: "repair",
    topology: { routers: 202 },
    offline: { rate: 0.5 },
  });
  const detailed = await downloaded(fresh, () => fromMenu(fresh, "Export with every request"));
  expect(String(detailed)).toBe(gridhop(["run", "--link", link, "--detail"]));
  await fresh.close();
});

test("the worked example shows the paper's tables, six updates and 7 hops", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=3:4");
  await button(page, "List").click();
  const entries = inspector(page).getByRole("table", { name: "Routers" }).locator("td:last-child");
  const expected = (text) => text.split(" ").map((entry) => new RegExp(`^${entry.replace("!", "! \\(stale\\)")}$`));
  await expect(entries).toHaveText(expected("2! 1! 2! 2 1 3! 2! 2 1 2 3! 2"));
  await step(page);
  await expect(sentence(page)).toContainText("6 routers update (1, 2, 3, 6, 7, 11)");
  await expect(entries).toHaveText(expected("5 4 3 2 1 4 3 2 1 2 5 2"));
  await button(page, "Skip to the end").click();
  await expect(sentence(page)).toContainText("7 hops in all");
  await expect(figure(page, "routersUpdated")).toHaveText("6");
});

test("a paused canvas is not redrawn", async ({ page }) => {
  await visit(page, "#preset=first-look&at=5:1");
  const framesDrawn = async () => {
    const before = await askViewer(page, "pictures");
    await page.evaluate(async () => {
      for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame);
    });
    return (await askViewer(page, "pictures")) - before;
  };
  await expect.poll(framesDrawn).toBe(0);
  const drawn = await askViewer(page, "pictures");
  await step(page);
  await expect.poll(() => askViewer(page, "pictures")).toBeGreaterThan(drawn);
});

test("bad input names its cause and the scenario stays", async ({ page }) => {
  await visit(page, "#preset=rerouting-202&at=9:1");
  const [before, link] = [await exported(page), await copiedLink(page)];
  const alert = page.getByRole("alert");
  await type(page, "Offline rate", "-1");
  await expect(alert).toContainText("Offline rate: must be a number from 0");
  await expect(page.getByRole("textbox", { name: "Offline rate" })).toHaveValue("0.3333");
  await openFile(page, "typo.json", '{"model": "discovery", "topology": {"ruoters": 5}}');
  await expect(alert).toContainText('topology.ruoters: unknown field "ruoters"; did you mean "routers"?');
  await openFile(page, "deep.json", "[".repeat(5000) + "]".repeat(5000));
  await expect(alert).toContainText("nested more than 64 deep");
  await openFile(page, "huge.json", '{"model": "discovery", "topology": {"routers": 3000000}}');
  await expect(alert).toContainText("over the limit of 250000 in the page");
  await page.goto(link.slice(0, 120));
  await expect(alert).toContainText("cut off");
  expect([await exported(page), await position(page)]).toEqual([before, "9:1"]);
});

test("a bad link on first opening says why, over a working page", async ({ page }) => {
  await visit(page, "#s=7.AAAA");
  await expect(page.getByRole("alert")).toContainText("newer than this Gridhop");
  await expect(sentence(page)).toContainText(/router/i);
});

test("a link opened during fast playback stops at exactly its moment", async ({ page }) => {
  await visit(page);
  await page.getByLabel("Speed").selectOption("10");
  const large = '{"model": "discovery", "topology": {"kind": "random", "routers": 3000}}';
  await page.goto(`${gridhop(["link", "-", "--base", process.env.SITE], large).trim()}&at=5:1`);
  await expect(page.getByRole("textbox", { name: "Topology size" })).toHaveValue("3000");
  await exported(page); // by now any stray frame would have been played
  expect(await position(page)).toBe("5:1");
});

test("a first visit says what this is, and offers the worked example until that is taken up", async ({ page }) => {
  await visit(page);
  await expect(page.getByText("Gridhop simulates how")).toBeVisible();
  await button(page, "See the worked example").click();
  await expect(page.getByRole("status", { name: "Topology size" })).toHaveText("12");
  await page.reload();
  await expect(page.getByRole("status", { name: "Topology size" })).toHaveText("12");
  await expect(page.getByText("Gridhop simulates how")).toHaveCount(0);
});
