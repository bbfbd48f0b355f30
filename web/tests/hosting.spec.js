import { once } from "node:events";
import { createServer } from "node:http";
import { button, expect, exported, gridhop, inspector, openFile, ready, sentence, test, visit } from "./helpers.js";

/** A plain static host on loopback: a sub-path, no compression, and no type for wasm. `rewrite` makes another release. */
async function staticHost() {
  const host = { rewrite: (text) => text };
  const server = createServer(async (request, response) => {
    if (!request.url.startsWith("/class/2/")) return response.writeHead(404).end();
    const file = await fetch(process.env.SITE + request.url.slice("/class/2/".length).replace("app-ffff", "app-"));
    const body = Buffer.from(await file.arrayBuffer());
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
  expect(asked.filter((url) => !/^(#.*|app-\w+\/[\w.]+)?$/.test(url.replace(process.env.SITE, "")))).toEqual([]);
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
