// @ts-nocheck: TypeScript cannot have a service worker's globals beside a page's.
// Keeps the site on the device. `build.py` fills in this version's files and front page.
// A new version takes over once it is whole, and is first seen at the next start, so never during a game.

const FILES = [];
const INDEX = "";
const ROOT = new URL(".", location.href);
const WANTED = FILES.map((name) => new URL(name, ROOT).href);
const kept = () => caches.open(`referee ${ROOT.pathname}`);

async function keepAll() {
  const cache = await kept();
  const have = new Set((await cache.keys()).map(({ url }) => url));
  have.delete(new URL("manifest.webmanifest", ROOT).href); // the one name that outlives its content
  await Promise.all(WANTED.filter((url) => !have.has(url)).map((url) => cache.add(url)));
  await self.skipWaiting();
}

/** Not on taking over: a page of the old version may still need its files. */
async function dropOldVersions() {
  if (self.registration.installing) return;
  const cache = await kept();
  const folders = new Set(FILES.map((name) => name.split("/")[0]));
  const isOld = ({ url }) => !folders.has(url.slice(ROOT.href.length).split("/")[0]);
  await Promise.all((await cache.keys()).filter(isOld).map((request) => cache.delete(request)));
}

self.addEventListener("install", (event) => event.waitUntil(keepAll()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== ROOT.origin) return event.respondWith(Response.error());
  if ([ROOT.pathname, `${ROOT.pathname}index.html`].includes(pathname)) {
    event.waitUntil(dropOldVersions());
    return event.respondWith(
      new Response(INDEX, { headers: { "Content-Type": "text/html; charset=utf-8" } }),
    );
  }
  event.respondWith(
    kept().then(
      async (cache) => (await cache.match(event.request, { ignoreVary: true })) ?? fetch(event.request),
    ),
  );
});
