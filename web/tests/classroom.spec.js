import {
  button,
  clickRouter,
  copiedLink,
  downloaded,
  expect,
  exported,
  figure,
  fromMenu,
  gridhop,
  inspector,
  moving,
  onScreen,
  position,
  ready,
  sentence,
  step,
  test,
  type,
  visit,
} from "./helpers.js";

/** After a change, the timeline has its length only once the engine has run ahead to the end. */
async function slideTo(page, time) {
  await expect(page.locator(".clock")).not.toContainText("…");
  await moving(page, () => page.getByLabel("Timeline").fill(time));
}

test("the lecturer's class, by mouse", async ({ page, browser }) => {
  await test.step("show the example paused, with a QR code", async () => {
    await visit(page);
    const scenarios = page.getByLabel("Scenario", { exact: true });
    await scenarios.dispatchEvent("pointerdown");
    await scenarios.focus();
    await scenarios.selectOption("rerouting-example");
    await expect(page.getByRole("status", { name: "Topology size" })).toHaveText("12");
    await page.keyboard.press("Home");
    await expect(sentence(page)).toContainText("Nothing has happened yet");
    await button(page, "Copy link").click();
    await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
    await expect(page.getByText("works only on this computer")).toBeVisible();
    await button(page, "Close sharing").click();
  });

  await test.step("predict a hop from the neighbours' tables", async () => {
    await step(page);
    await clickRouter(page, 11);
    await expect(inspector(page).locator('tr[data-note="shown"] td')).toHaveText(["3", "2", "3"]);
    await step(page);
    await expect(sentence(page)).toHaveText(
      "Router 11 forwards to router 1: router 1's entry for type 18 is 2, router 6's is 3.",
    );
  });

  await test.step("take a resource offline, and see stale entries, then the update", async () => {
    await moving(page, () => button(page, "Skip to the end").click());
    await clickRouter(page, 9);
    await button(page, "Take type 8 offline").click();
    await expect(inspector(page)).toContainText("8 (offline, still believed)");
    await expect(inspector(page).locator('td[data-note="stale"]')).toHaveCount(3);
    await clickRouter(page, 8);
    await moving(page, () => button(page, "Send a request").click());
    await button(page, "Next re-routing").click();
    await expect(sentence(page)).toContainText("The tables drop type 8 at router 9");
    await expect(inspector(page).locator('td[data-note="stale"]')).toHaveCount(0);
  });

  await test.step("rewind and try another; undo and redo", async () => {
    await moving(page, () => button(page, "Step back").click());
    await expect(sentence(page)).toContainText("finds type 8 offline");
    await slideTo(page, "2.5");
    await clickRouter(page, 5);
    await button(page, "Take the router down").click();
    await expect(page.getByText("leaving behind 2 later actions")).toBeVisible();
    const actions = async () =>
      JSON.parse(await exported(page))
        .scenario.script.slice(3)
        .map((step) => step.do);
    expect(await actions()).toEqual(["router-down"]);
    await button(page, "Undo").click();
    await expect.poll(actions).toEqual(["offline", "request"]);
    await button(page, "Redo").click();
    await expect.poll(actions).toEqual(["router-down"]);
  });

  await test.step("two strategies under the same failures", async () => {
    await page.getByLabel("Compare with").selectOption("static");
    await button(page, "Skip to the end").click();
    await expect(figure(page, "failed")).toHaveText([/0$/, /1$/]);
    await expect(sentence(page, 1)).toContainText("its tables never change");
  });

  await test.step("a student's link keeps the clicks, the moment, the camera and the selection", async () => {
    await button(page, "Zoom in").click();
    const link = await copiedLink(page);
    expect(link).toMatch(/compare=static.*at=.*select=router&id=5.*camera=.*,1\.4/);
    const student = await browser.newPage();
    await visit(student, link);
    await expect(inspector(student)).toContainText("Router 5 (down)");
    expect(await copiedLink(student)).toBe(link);
    expect(await exported(student)).toBe(await exported(page));
    await student.close();
    await page.getByLabel("Compare with").selectOption("");
  });

  await test.step("change a site's availability, and ADH regroups", async () => {
    await button(page, "Job execution").click();
    await page.getByLabel("Scenario", { exact: true }).selectOption("amje-example");
    const services = page.locator(".sites td:nth-child(5)");
    await expect(services).toHaveText(["1", "2", "2"]);
    await button(page, "Pause").click();
    await type(page, "east availability", "0.95");
    await expect(services).toHaveText(["2", "1", "3"]);
    await page.keyboard.press("Control+z");
    await expect(services).toHaveText(["1", "2", "2"]);
  });

  await test.step("kill a replica in the middle of a job", async () => {
    await slideTo(page, "20");
    const canvas = await page.locator(".surface").boundingBox();
    await page.mouse.click(canvas.x + 160, canvas.y + canvas.height * 0.58);
    await expect(inspector(page)).toContainText("Site east");
    await button(page, "Take the site down").click();
    await expect(sentence(page)).toContainText("the job lives on in 1 other replica");
  });

  await test.step("homework gives each student a seed", async () => {
    await page.getByText("Seed and warm-up").click();
    await type(page, "Seed", "1234");
    await expect
      .poll(async () => JSON.parse(gridhop(["run", "--link", await copiedLink(page)])).scenario.seed)
      .toBe(1234);
  });
});

test("the class's core, by keyboard alone", async ({ page }) => {
  const { keyboard } = page;
  async function tabTo(locator) {
    for (let presses = 0; presses < 120; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${locator}`);
  }
  async function activate(locator) {
    await tabTo(locator);
    await keyboard.press("Enter");
  }

  await visit(page, "#preset=rerouting-example&at=0:0");
  await keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Step back");
  await keyboard.press("Escape");
  for (const key of ["PageDown", "ArrowRight", "PageDown", "PageUp"]) await moving(page, () => keyboard.press(key));
  await expect(sentence(page)).toContainText("Router 11 forwards to router 1");

  await moving(page, () => keyboard.press("End"));
  await keyboard.press("l");
  await expect(page.getByRole("searchbox")).toBeFocused();
  await keyboard.type("9");
  await expect(inspector(page).getByRole("table", { name: "Routers" }).getByRole("row")).toHaveCount(2);
  await activate(button(page, "9"));
  await expect(inspector(page).getByRole("heading", { name: "Router 9" })).toBeFocused();
  await activate(button(page, "Take type 8 offline"));
  await expect(button(page, "Bring type 8 back")).toBeFocused();
  await moving(page, () => activate(button(page, "Send a request")));
  await activate(button(page, "Next re-routing"));
  await expect(sentence(page)).toContainText("The tables drop type 8 at router 9");
  await keyboard.press("Control+z");
  await expect(figure(page, "reroutes")).toHaveText("1");
  await activate(button(page, "Close the inspector"));
  await expect(button(page, "List")).toBeFocused();

  await tabTo(page.getByLabel("Compare with"));
  await keyboard.press("ArrowDown");
  await expect(page.locator(".pane")).toHaveCount(2);
  await activate(button(page, "Copy link"));
  await tabTo(page.getByRole("textbox", { name: "Link", exact: true }));
  await keyboard.press("Escape");
  await keyboard.press("p");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "projector");
});

test("reloading loses nothing, even of a scenario too large for a link", async ({ page }) => {
  await visit(page, "#preset=rerouting-202&at=7:2&select=router&id=5");
  await button(page, "Take the router down").click();
  await expect(page).toHaveURL(/#s=\d\./);
  const [at, bytes] = [await position(page), await exported(page)];
  await page.reload();
  await ready(page);
  expect([await position(page), await exported(page)]).toEqual([at, bytes]);
  await button(page, "Undo").click();
  await expect(button(page, "Take the router down")).toBeVisible();

  const routers = Array.from({ length: 2500 }, (_, i) => ({
    id: String(i),
    label: Array.from({ length: 20 }, () => crypto.randomUUID()).join(""),
  }));
  const large = JSON.stringify({ model: "discovery", topology: { kind: "custom", routers } });
  await page
    .locator(".top input[type=file]")
    .setInputFiles({ name: "large.json", mimeType: "application/json", buffer: Buffer.from(large) });
  await expect(page).toHaveURL(/\/$/);
  await button(page, "Copy link").click();
  await expect(page.getByText("too large for a link")).toBeVisible();
  const saved = await downloaded(page, () => button(page, "Save the scenario file").click());
  expect(JSON.parse(saved).topology.routers).toHaveLength(2500);
  await page.reload();
  await expect(page.getByRole("status", { name: "Topology size" })).toHaveText("2500");
});

test("a visit to Experiments, a reload there, and Back all keep the playground's work", async ({ page }) => {
  await visit(page, "#preset=first-look&at=4:1");
  await type(page, "Topology size", "1,002");
  await expect(page).toHaveURL(/#s=\d\./);
  await button(page, "Experiments").click();
  await expect(page).toHaveURL(/#sweep=/);
  await page.reload();
  await expect(button(page, "Run sweep")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("textbox", { name: "Topology size" })).toHaveValue("1002");
  expect(await position(page)).toBe("4:1");
});

test("embed mode hides the chosen parts, and the canvas saves as a PNG", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=3:5");
  const picture = await downloaded(page, () => fromMenu(page, "Save the canvas as PNG"));
  const { width } = await page.locator(".pane").boundingBox();
  expect([String(picture.subarray(1, 4)), picture.readUInt32BE(16)]).toEqual(["PNG", Math.round(width)]);
  expect(picture.length).toBeGreaterThan(20_000); // a blank one is far smaller

  await button(page, "Copy link").click();
  for (const option of ["For embedding in another page", "settings", "figures"])
    await page.getByRole("checkbox", { name: option }).check();
  await page.goto(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue());
  await expect(page.locator(".top, .side, .figures")).toHaveCount(0);
  await step(page);
});

test("the editor adds, links, moves and deletes, by pointer and by form", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=0:0&select=router&id=12");
  await button(page, "Edit network").click();
  async function drag(from, to) {
    await page.mouse.move(...(await onScreen(page, ...from)));
    await page.mouse.down();
    await page.mouse.move(...(await onScreen(page, ...to)), { steps: 3 });
    await page.mouse.up();
  }
  const network = async () => JSON.parse(await exported(page)).scenario.topology;
  await page.mouse.click(...(await onScreen(page, 3, 2.4)));
  await expect(inspector(page)).toContainText("Router 13");
  await drag([3, 2.4], [4, 1.6]);
  await expect(inspector(page).getByRole("table", { name: "1 link" })).toContainText("9");
  await drag([3, 2.4], [5, 2.4]);
  await expect.poll(async () => (await network()).routers[12].x).toBeCloseTo(5, 1);
  await type(page, "Resource types", "7, 7");
  await expect(inspector(page).locator(".facts")).toContainText("7, 7");
  await type(page, "Link to router", "12");
  await expect(inspector(page).getByRole("table", { name: "2 links" })).toBeVisible();
  await button(page, "Delete the router").click();
  await expect.poll(async () => (await network()).links.length).toBe(14);
  await button(page, "Undo").click();
  await expect.poll(async () => (await network()).links.length).toBe(16);
});
