// Keeps the site for use offline. The page itself is asked for first, so a new release is seen at once.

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
const prefix = `gridhop ${worker.registration.scope} `;
const cacheName = prefix + SITE_VERSION;
const SLOW_NETWORK_MS = 4000;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...SITE_FILES]);
  await worker.skipWaiting();
}

/** Keeps the release before this one, as a tab that is still open may start another worker or pane from it. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  if (/\/app-[0-9a-f]+\/[^/]+$/.test(new URL(request.url).pathname)) {
    return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
  }
  try {
    return await fetch(request.url, {
      cache: "no-cache",
      redirect: "manual",
      signal: AbortSignal.timeout(SLOW_NETWORK_MS),
    });
  } catch {
    return (await caches.match("./", { cacheName, ignoreVary: true })) ?? Response.error();
  }
}

const ours = /^(index\.html)?([?#].*)?$|^app-/;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (ours.test(event.request.url.slice(worker.registration.scope.length))) event.respondWith(answer(event.request));
});
