// The site's large files, which are kept on the device, and the packs of files among them.

import site from "../site.js";

const APP = new URL("..", import.meta.url);
const NEWLINE = 10;
const PACKED_AT = 1e12; // every file has this time, so that Python trusts what it compiled last time

// The service worker uses the same one. Some private windows have none.
const kept = caches.open(`referee ${new URL("..", APP).pathname}`).catch(() => null);

/** @param {string} name @param {(bytes: number) => unknown} [onBytes] told of what comes by the network */
export async function download(name, onBytes) {
  const url = new URL(site.files[`${name}.pack`].url, APP);
  let packed = await (await (await kept)?.match(url))?.blob();
  if (!packed) {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new TypeError(`${url}: ${response.status}`);
    const counting = new TransformStream({
      transform(chunk, onward) {
        onBytes?.(chunk.length);
        onward.enqueue(chunk);
      },
    });
    packed = await new Response(response.body.pipeThrough(counting)).blob();
    if (packed.size !== site.files[`${name}.pack`].size) throw new TypeError(`${url}: cut short`);
    await keep(url, packed);
  }
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/wasm" } });
}

/** A full disk only makes the next start slower. @param {URL} url @param {Blob} content */
const keep = async (url, content) => (await kept)?.put(url, new Response(content)).catch(() => {});

/** @param {any} FS Emscripten's file system @param {ArrayBuffer} pack as `build.py` makes one */
export function unpack(FS, pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(NEWLINE) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    FS.utime(path, PACKED_AT, PACKED_AT);
    at += size;
  }
}

// Compiling Python is most of a first start, so what comes of it is kept as a pack too.
const COMPILED = new URL("compiled", APP);

export const compiled = async () => (await (await kept)?.match(COMPILED))?.arrayBuffer();

/** @param {any} FS @param {string} folder */
export function keepCompiled(FS, folder) {
  /** @param {string} path @returns {[string, Uint8Array<ArrayBuffer>][]} */
  const within = (path) => {
    if (!FS.isDir(FS.stat(path).mode)) return [[path, FS.readFile(path)]];
    return FS.readdir(path).flatMap((/** @type {string} */ name) =>
      name[0] === "." ? [] : within(`${path}/${name}`),
    );
  };
  const files = within(folder);
  const sizes = Object.fromEntries(files.map(([path, content]) => [path, content.length]));
  return keep(COMPILED, new Blob([`${JSON.stringify(sizes)}\n`, ...files.map(([, content]) => content)]));
}
