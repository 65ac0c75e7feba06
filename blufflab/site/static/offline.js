// The service worker: after one visit, the whole site opens without a network.
// `SITE` is written in front of this file when the site is built.

const PREFIX = `blufflab ${registration.scope} `;
const CACHE = PREFIX + SITE.build;
const PATIENCE_MS = 2000;

// All or nothing, so that a half-fetched build never replaces a whole one.
async function keepEverything() {
  const cache = await caches.open(CACHE);
  const keep = async (path) => {
    const neverChanges = path.startsWith(SITE.runtime);
    const kept = neverChanges && (await caches.match(path));
    const response = kept || (await fetch(path, { cache: neverChanges ? "default" : "no-cache" }));
    if (!response.ok) throw new Error(`${path} is missing`);
    // A copy, since a page may not be answered with a response that was redirected.
    await cache.put(path, new Response(response.body, response));
  };
  await Promise.all(SITE.files.map(keep));
}

async function dropOlderBuilds() {
  const isThisSites = (name) => withoutRevision(name).startsWith(withoutRevision(PREFIX));
  const older = (await caches.keys()).filter((name) => isThisSites(name) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

// A page comes from the network while that answers, so that a newer build shows at once.
async function answer(request) {
  const url = new URL(request.url);
  const file = url.pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(new URL(file, url), { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  const fresh = fetch(request.url, { cache: "no-cache" }).then(async (response) => {
    const isOurs = response.ok && !response.redirected && (await response.clone().text()).includes("data-bl-site");
    return isOurs ? response : kept;
  });
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

oninstall = (event) => event.waitUntil(keepEverything().then(skipWaiting));
onactivate = (event) => event.waitUntil(dropOlderBuilds().then(() => clients.claim()));
onfetch = (event) => event.request.method === "GET" && event.respondWith(answer(event.request));
