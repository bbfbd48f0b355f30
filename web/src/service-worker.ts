// Keeps the site for use offline. A page is asked for first, so a new release is seen at once.

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  registration: { scope: string };
};

// Several copies of the site may share an origin.
const { scope } = worker.registration;
const prefix = `gridhop ${scope} `;
const cacheName = prefix + SITE_VERSION;
const SLOW_NETWORK_MS = 4000;

/** One name for a file, whether or not the host drops ".html" from addresses. */
function keyOf(address: string): string {
  const { origin, pathname } = new URL(address, scope);
  return origin + pathname.replace(/(index)?\.html$/, "");
}

/** The files of a release never change, and the page has just downloaded the large ones. */
const isFixed = (key: string): boolean => key.startsWith(`${scope}app-`);

async function download(cache: Cache, file: string): Promise<void> {
  const key = keyOf(file);
  const response = await fetch(key === scope ? scope : file, { cache: isFixed(key) ? "force-cache" : "no-cache" });
  if (!response.ok) throw new Error(`${file} could not be downloaded (${response.status})`);
  // A copy, since browsers refuse to show a page from a response that was redirected.
  const headers = { "content-type": response.headers.get("content-type") ?? "" };
  await cache.put(key, new Response(await response.blob(), { headers }));
}

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await Promise.all(SITE_FILES.map((file) => download(cache, file)));
  await worker.skipWaiting();
}

/** Keeps the release before this one, as a tab that is still open may start another worker or pane from it. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answerPage(request: Request, key: string): Promise<Response> {
  const signal = AbortSignal.timeout(SLOW_NETWORK_MS);
  const response = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal }).catch(Response.error);
  if (response.ok || response.type === "opaqueredirect") return response;
  return (await caches.match(key, { cacheName })) ?? response;
}

/** What a first visit leaves out is kept when it is first used. */
async function answerFixed(request: Request, key: string): Promise<Response> {
  const kept = await caches.match(key);
  if (kept) return kept;
  const response = await fetch(request);
  const copy = response.clone();
  if (response.ok)
    caches
      .open(cacheName)
      .then((cache) => cache.put(key, copy))
      .catch(console.warn);
  return response;
}

const keys = new Set(SITE_FILES.map(keyOf));

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const key = keyOf(request.url);
  if (isFixed(key)) event.respondWith(answerFixed(request, key));
  else if (keys.has(key)) event.respondWith(answerPage(request, key));
});
