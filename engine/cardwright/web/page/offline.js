// The service worker, which keeps the site for playing offline. The export writes `KEPT` above this line.

/* global KEPT */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const TOP = worker.registration.scope;
const PREFIX = `cardwright ${TOP} `; // other sites may share the origin
const PATIENCE = 4000; // milliseconds for the page itself, on a poor network

worker.addEventListener("install", (event) => event.waitUntil(keepAll().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOthers().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => {
  const name = event.request.url.slice(TOP.length).split(/[?#]/)[0];
  if (event.request.url.startsWith(TOP) && (!name || KEPT.files.includes(name))) event.respondWith(answer(name));
});

/** All but the page itself are named by what they hold, so a new export fetches only what has changed. */
async function keepAll() {
  const cache = await caches.open(PREFIX + KEPT.version);
  const keep = async (/** @type {string} */ name) => {
    const old = name.includes("/") && (await caches.match(name));
    await (old ? cache.put(name, old) : cache.add(new Request(name, { cache: name.includes("/") ? "default" : "reload" })));
  };
  const waiting = [...KEPT.files];
  const lane = async () => {
    for (let name; (name = waiting.shift()); ) await keep(name);
  };
  await Promise.all([lane(), lane(), lane()]);
}

async function forgetOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + KEPT.version);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {string} name */
async function answer(name) {
  const kept = await caches.match(name || "index.html", { cacheName: PREFIX + KEPT.version });
  if (!kept) return fetch(TOP + name);
  if (name.includes("/")) return kept;
  const fresh = await fetch(TOP + name, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  const chosen = fresh?.ok ? fresh : kept;
  return new Response(chosen.body, chosen); // a page that a server has redirected would be refused
}
