import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import {
  button,
  downloaded,
  expect,
  exported,
  fromMenu,
  gridhop,
  idle,
  inspector,
  openFile,
  ready,
  savedScenario,
  sentence,
  step,
  test,
  visit,
} from "./helpers.js";

/**
 * A plain static host on loopback: a sub-path, no compression, no caching and no type for wasm.
 * `rewrite` makes another release, and `status` a failing proxy.
 */
async function staticHost({ dropsHTML = false } = {}) {
  const host = { rewrite: (text) => text, status: 0, bytesSent: 0, bytesIfGzipped: 0 };
  const server = createServer(async (request, response) => {
    if (host.status || !request.url.startsWith("/class/2/"))
      return response.writeHead(host.status || 404).end("failed");
    if (dropsHTML && request.url.endsWith(".html")) {
      return response.writeHead(308, { location: request.url.replace(/(index)?\.html$/, "") }).end();
    }
    const name = request.url.slice("/class/2/".length).replace("app-ffff", "app-");
    const file = await fetch(process.env.SITE + (dropsHTML ? name.replace(/\/\w+$/, "$&.html") : name));
    const body = Buffer.from(await file.arrayBuffer());
    host.bytesSent += body.length;
    host.bytesIfGzipped += gzipSync(body).length;
    if (request.url.endsWith(".wasm")) return response.end(body);
    response
      .writeHead(file.status, { "content-type": file.headers.get("content-type") })
      .end(host.rewrite(String(body)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}/class/2/`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}

test.describe("with a service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("a first visit is small, and later ones survive redirects, a 502 and no network", async ({ page }) => {
    const host = await staticHost({ dropsHTML: true });
    await visit(page, `${host.address}#preset=rerouting-example&at=3:5`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    expect(host.bytesSent).toBeLessThan(6_000_000);
    expect(host.bytesIfGzipped).toBeLessThan(5_490_000);

    for (const spoil of [() => {}, () => Object.assign(host, { status: 502 }), host.stop]) {
      spoil();
      await page.reload();
      await ready(page);
      await expect(sentence(page)).toContainText("6 routers update");
    }
    await page.goto(await page.getByRole("link", { name: "How they work" }).evaluate(({ href }) => href));
    await expect(page.getByRole("heading", { name: "Strategies", exact: true })).toBeInViewport();
    await page.getByRole("link", { name: "The playground", exact: true }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("The playground");
  });

  test("offline, a scenario opens, and what needs a download says so and works once it can be had", async ({
    page,
  }) => {
    const host = await staticHost();
    await visit(page, `${host.address}#preset=rerouting-example&at=3:5`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.status = 502;
    await openFile(page, "mine.json", '{"model": "discovery", "topology": {"routers": 30}}');
    await expect(page.getByRole("textbox", { name: "Topology size" })).toHaveValue("30");
    const mine = await savedScenario(page);

    for (const ask of [
      () => button(page, "Write your own").click(),
      () => openFile(page, "links.csv", "source,target\na,b\n"),
    ]) {
      await ask();
      await expect(page.getByRole("alert")).toContainText("has not been downloaded yet");
      await button(page, "Back to the start").click();
      await expect(page.locator(".clock")).toHaveAttribute("data-at", "0:0");
      await step(page);
      expect(await savedScenario(page)).toBe(mine);
    }
    host.status = 0;
    await button(page, "Write your own").click();
    await expect(page.getByRole("textbox", { name: "Program", exact: true })).toBeVisible();
    host.stop();
  });

  test("it runs under a sub-path, takes a new release, and then works offline", async ({ page }) => {
    const host = await staticHost();
    const cached = () => page.evaluate(async () => (await caches.keys()).length);
    await visit(page, `${host.address}#preset=rerouting-example&at=3:5`);
    await page.evaluate(() => navigator.serviceWorker.ready);

    const version = /app-(\w+)/.exec(await page.content())[1];
    host.rewrite = (text) => text.replaceAll(version, `ffff${version}`).replace("<title>Gridhop<", "<title>Gridhop 2<");
    await page.reload();
    await expect(page).toHaveTitle("Gridhop 2");
    await expect.poll(cached).toBe(2);
    await expect
      .poll(() =>
        page.evaluate(async () => {
          const { installing, waiting, active } = await navigator.serviceWorker.ready;
          return !installing && !waiting && active.state;
        }),
      )
      .toBe("activated");

    host.stop();
    await page.reload();
    await ready(page);
    await expect(page).toHaveTitle("Gridhop 2");
    await expect(sentence(page)).toContainText("6 routers update");
  });
});

test("the controls show before the wasm arrives", async ({ page }) => {
  await page.context().route("**/*.wasm", () => {});
  await page.goto(process.env.SITE, { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("textbox", { name: "Topology size" })).toHaveValue("42");
  await expect(page.getByText("Loading the simulator")).toBeVisible();
});

test("markup in a link or a file stays text, and nothing else is asked for", async ({ page }) => {
  const markup = "<img src=x onerror=top.ran=1><script>top.ran=1</script>";
  const scenario = {
    model: "discovery",
    topology: { kind: "custom", routers: [{ id: markup, label: markup }, { id: "b" }], links: [[markup, "b"]] },
    script: [{ at: 0, do: "request", router: markup, resource: 1 }],
  };
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url()));
  const link = gridhop(["link", "-", "--base", process.env.SITE], JSON.stringify(scenario)).trim();
  await visit(page, `${link}&${new URLSearchParams({ at: "0:1", select: "router", id: markup, compare: markup })}`);
  await expect(sentence(page)).toContainText(markup);
  await expect(inspector(page).getByRole("heading")).toHaveText(`Router ${markup}`);
  expect(JSON.parse(await exported(page)).scenario.topology.routers[0].label).toBe(markup);

  await openFile(page, `${markup}.csv`, `id,processors,availability\n"${markup}",4,0.9\n`);
  await button(page, "List").click();
  await expect(inspector(page).getByRole("button", { name: markup })).toBeVisible();
  await openFile(page, `${markup}.json`, `{"model": "jobs", "${markup}": 1}`);
  await expect(page.getByRole("alert")).toContainText(markup);

  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(asked.filter((url) => !/^(#.*|app-\w+\/[\w.-]+)?$/.test(url.replace(process.env.SITE, "")))).toEqual([]);
});

test("the policy refuses another origin and inline script, and stray messages do nothing", async ({ page }) => {
  const other = await staticHost();
  await visit(page, "#preset=rerouting-example&at=1:1");
  const refused = await page.evaluate(async (address) => {
    const directives = [];
    addEventListener("securitypolicyviolation", (event) => directives.push(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" }));
    await fetch(address, { mode: "no-cors" }).catch(() => {});
    for (const target of [window, frames[0]]) target.postMessage({ id: 1, op: "step", args: "{}", failed: "x" }, "*");
    await new Promise((resolve) => setTimeout(resolve, 500));
    return directives.sort();
  }, other.address);
  other.stop();
  expect(refused).toEqual(["connect-src", "script-src-elem"]);
  await expect(page.locator(".clock")).toHaveAttribute("data-at", "1:1");
});

test("the page needs nothing that Safari 16.4 lacks, and tells an older browser so", async ({ page }) => {
  await page.addInitScript(() => {
    delete Promise.withResolvers;
    delete Map.groupBy;
    delete Object.groupBy;
    if (location.search) delete Array.prototype.toSpliced;
  });
  await visit(page, "#preset=first-look&at=50:0");
  await expect(page.locator(".chart svg")).toHaveCount(2);
  await button(page, "Experiments").click();
  await button(page, "Vary a setting").click();
  await expect(page.getByLabel("Setting of axis 1")).toBeVisible();
  await expect(page.locator("[popover], [popovertarget]")).toHaveCount(0);
  const styles = await page.evaluate(async () => (await fetch(document.styleSheets[0].href)).text());
  expect(styles).not.toContain("&"); // nesting

  await page.goto(`${process.env.SITE}?old`);
  await expect(page.getByRole("alert")).toContainText("needs Safari 16.4");
});

test.describe("embedded in course notes", () => {
  let notes;
  test.beforeEach(async () => {
    const frame = (fields) =>
      `<iframe width=700 height=500 src="${process.env.SITE}#${fields}&embed=settings,figures"></iframe>`;
    const server = createServer((request, response) => {
      const embeds = frame("preset=rerouting-example&at=1:1&select=router&id=11").repeat(2);
      response.setHeader("content-type", "text/html");
      const pages = {
        "/": `<a href="/next">Next</a><div style="height:2000px"></div>${embeds}`,
        "/lesson": frame("lesson=seven-hops"),
      };
      response.end(pages[request.url] ?? "<h1>Next</h1>");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    notes = { address: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close().closeAllConnections() };
  });
  test.afterEach(() => notes.stop());

  test("embeds leave the page's scroll alone, and each keeps its own moment through Back and a reload", async ({
    page,
  }) => {
    await page.goto(notes.address);
    const embeds = [0, 1].map((i) => page.locator("iframe").nth(i).contentFrame());
    for (const embed of embeds) await expect(inspector(embed)).toContainText("Router 11");
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200))); // time for a scroll that should not come
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await step(embeds[0]);
    await step(embeds[1], 2);
    await page.getByRole("link", { name: "Next" }).click();
    await expect(page.getByRole("heading")).toHaveText("Next");
    for (const comeBack of [() => page.goBack(), () => page.reload()]) {
      await comeBack();
      await expect(embeds[0].locator(".clock")).toHaveAttribute("data-at", "1:2");
      await expect(embeds[1].locator(".clock")).toHaveAttribute("data-at", "1:3");
    }
  });

  test("an embedded lesson keeps its step and answers through a reload of the notes", async ({ page }) => {
    await page.goto(`${notes.address}lesson`);
    const embed = page.locator("iframe").contentFrame();
    await embed.locator("#answer").fill("2");
    await button(embed, "Reveal").click();
    await expect(embed.getByText("✓ Right")).toBeVisible();
    await button(embed, "Continue").click();
    await expect(embed.getByText("2 of 4")).toBeVisible();
    await page.reload();
    await expect(embed.getByText("2 of 4")).toBeVisible();
    await button(embed, "Back").click();
    await expect(embed.getByText("✓ Right")).toBeVisible();
  });
});

test("the canvas follows the pixel ratio", async ({ page }) => {
  await visit(page, "#preset=rerouting-example&at=1:1");
  const density = () =>
    page.evaluate(() => {
      const canvas = document.querySelector("iframe").contentDocument?.querySelector("canvas");
      return canvas && Math.round((100 * canvas.width) / canvas.clientWidth) / 100;
    });
  const screen = await page.context().newCDPSession(page);
  await screen.send("Emulation.setDeviceMetricsOverride", {
    width: 720,
    height: 450,
    deviceScaleFactor: 2,
    mobile: false,
  });
  await expect.poll(density).toBe(2);
});

test("labels in any script are drawn as themselves", async ({ page }) => {
  test.skip(!process.env.WORLD_FONTS, "fonts for Chinese and Arabic are not installed");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await visit(page);
  const pictures = new Set();
  for (const label of ["北京", "上海", "عمان", "دمشق"]) {
    const scenario = { model: "discovery", topology: { kind: "custom", routers: [{ id: "1", label }] } };
    await page.goto(`${gridhop(["link", "-", "--base", process.env.SITE], JSON.stringify(scenario)).trim()}&at=0:0`);
    await idle(page);
    pictures.add((await downloaded(page, () => fromMenu(page, "Save the canvas as PNG"))).toString("base64"));
  }
  expect(pictures.size).toBe(4); // boxes would look alike
});
