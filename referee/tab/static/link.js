// The page's requests, sockets and downloads go to the worker. Each has a message channel of its own.

const ROOT = new URL(".", location.href).href;
const DOWNLOAD_MS = 60_000;

/** @type {Worker} */
let referee;

/** @type {ArrayBuffer[]} Those of pictures that were sent. Left to the collector, dozens would pile up. */
export const spares = [];

/** The site's own files are fetched as ever. @type {typeof fetch} */
export const fetchFile = fetch.bind(window);

/** @param {Worker} worker */
export function connectTo(worker) {
  referee = worker;
  Object.assign(window, { fetch: request, WebSocket: Socket });
  addEventListener("click", download);
}

/** @param {string} method @param {string} url @param {object} own @param {Uint8Array} [body] */
function open(method, url, own, body) {
  const { port1, port2 } = new MessageChannel();
  const headers = { Cookie: document.cookie, "Accept-Language": navigator.languages.join(), ...own };
  const path = new URL(url, ROOT).href.replace(/^ws/, "http").slice(ROOT.length - 1);
  referee.postMessage({ method, path, headers, body }, body ? [port2, body.buffer] : [port2]);
  return port1;
}

/** @param {string} url @param {RequestInit} [options] */
async function request(url, { method = "GET", headers = {}, body } = {}) {
  const bytes = body instanceof Uint8Array ? body : new Uint8Array(await new Response(body).arrayBuffer());
  const port = open(method, url, headers, bytes);
  const { content, spare, ...about } = await new Promise((resolve) => {
    port.onmessage = ({ data }) => resolve(data);
  });
  port.close();
  if (body instanceof Uint8Array) spares.push(spare);
  return new Response(content, about);
}

/** As much of a WebSocket as the page uses. */
class Socket extends EventTarget {
  static OPEN = 1;
  readyState = 0;
  #port;

  /** @param {string} url */
  constructor(url) {
    super();
    this.#port = open("GET", url, { Upgrade: "websocket" });
    this.#port.onmessage = ({ data: { event, data, code } }) => {
      this.readyState = event === "open" || event === "message" ? Socket.OPEN : 3;
      if (this.readyState !== Socket.OPEN) this.#port.close();
      const happened = Object.assign(new Event(event ?? "close"), { data, code });
      /** @type {any} */ (this)[`on${happened.type}`]?.(happened);
      this.dispatchEvent(happened);
    };
  }

  /** @param {string} text */
  send(text) {
    this.#port.postMessage(text);
  }

  close() {
    this.#port.postMessage(null);
  }
}

/** @param {MouseEvent} event */
async function download(event) {
  const link = /** @type {Element} */ (event.target).closest("a[download]");
  if (!(link instanceof HTMLAnchorElement && link.href.startsWith(ROOT))) return;
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const response = await request(link.href);
  link.ariaBusy = null;
  if (!response.ok) return (await import("../static/js/core/toast.js")).toast((await response.json()).error);
  const name = response.headers.get("Content-Disposition")?.split("UTF-8''")[1] ?? "";
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
