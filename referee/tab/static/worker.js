// The referee's own thread. `referee/tab/host.py` answers the requests that `link.js` sends here.

import site from "../site.js";
import { imaging } from "./imaging.js";
import { onnx } from "./onnx.js";
import { download, unpack } from "./packs.js";
import { HOME, startPython } from "./python.js";
import { keepFolder } from "./saving.js";

const FIRST = ["pyodide", "python", "referee", "models", "onnxruntime"];
const RESTARTED = 1012; // a WebSocket's closing code

/** @type {(act: () => unknown) => void} */
let whenSaved;

/** @param {string | null} game @returns {Promise<string | undefined>} why the camera is of no use, if so */
async function start(game) {
  const whole = FIRST.reduce((sum, name) => sum + site.files[`${name}.pack`].size, 0);
  let loaded = 0;
  const downloads = FIRST.map((name) =>
    download(name, (bytes) => {
      loaded += bytes;
      postMessage({ step: "downloading", share: loaded / whole });
    }),
  );
  await Promise.all(downloads);
  postMessage({ step: "starting" });
  const [wasm, library, own, models, runtime] = downloads;
  const memory = () => python._module.HEAPU8.buffer;
  const networks = onnx(runtime, memory);
  const canSee = networks.ready.then(
    () => true,
    () => false,
  );
  const { python, keepCompiled } = await startPython(wasm, [library, own, models]);
  Object.assign(globalThis, { python }); // for the console, and for tests
  python._api.on_fatal = fail; // as when memory runs out
  whenSaved = await keepFolder(python.FS, HOME, () => host.notify("unsaved"));
  python.registerJsModule("_imaging", imaging(memory));
  python.registerJsModule("_onnx", networks.calls);
  python.runPython("from referee.tab import bridges; bridges.install()");
  const host = python.pyimport("referee.tab.host").Host(game ?? undefined);
  postMessage({ step: "warming" });
  const trouble = !(await canSee) ? "blind" : host.warm_up() ? undefined : "slow";
  if (trouble) host.notify(trouble);
  setTimeout(keepCompiled, 1000);

  /** @type {Promise<void> | undefined} */
  let paper;
  const loadPaper = async () => unpack(python.FS, await (await download("paper")).arrayBuffer());
  self.onmessage = async ({ data: { method, path, headers, body }, ports: [port] }) => {
    const line = new Line(port, body?.buffer);
    if (/\.pdf\b/.test(path)) {
      paper ??= loadPaper();
      await paper.catch(() => (paper = undefined)); // Python then says what is missing
    }
    const answering = host.answer(method, path, JSON.stringify(headers), body, line);
    await answering;
    answering.destroy?.();
  };
  return trouble;
}

/** The way back to the page, for one request or socket. */
class Line {
  #port;
  #heard;
  #spare;

  /** @param {MessagePort} port @param {ArrayBuffer} [spare] the request's, which goes back to be used again */
  constructor(port, spare) {
    this.#port = port;
    this.#spare = spare;
    const listen = (/** @type {ReadableStreamDefaultController} */ heard) => {
      port.onmessage = ({ data }) => heard.enqueue(data);
    };
    this.#heard = new ReadableStream({ start: listen }).getReader();
  }

  hear = async () => (await this.#heard.read()).value;
  accept = () => this.#post({ event: "open" });
  restart = () => this.#post({ code: RESTARTED }, true);

  /** @param {any} data */
  say(data) {
    const buffer = typeof data === "string" ? undefined : data.toJs().buffer;
    this.#post({ event: "message", data: buffer ?? data }, false, buffer);
  }

  /** @param {number} status @param {string} headers @param {any} content */
  respond(status, headers, content) {
    const answer = { status, headers: JSON.parse(headers), content: content.toJs?.() ?? content };
    this.#post({ ...answer, spare: this.#spare }, true, this.#spare);
  }

  /** @param {object} message @param {ArrayBuffer | undefined} moved */
  #post(message, isLast = false, moved = undefined) {
    whenSaved(() => {
      this.#port.postMessage(message, moved ? [moved] : []);
      if (isLast) this.#port.close();
    });
  }
}

/** @param {Error} error */
const fail = ({ name, message = "" }) => postMessage({ failure: { name, message } });

self.onmessage = ({ data }) => start(data.game).then((trouble) => postMessage({ trouble }), fail);
