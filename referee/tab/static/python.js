// Starts Python, with the referee's code and the device's saved files in its file system.

import { loadPyodide } from "../libraries/pyodide.js";
import createPyodideModule from "../libraries/pyodide-core.js";
import site from "../site.js";
import { compiled, keepCompiled, unpack } from "./packs.js";

export const HOME = "/referee";
const COMPILED = "/compiled";
// Pyodide starts with this off, so what it has imported by then is compiled again.
const KEEP_BYTECODE = `
import sys
sys.dont_write_bytecode = False
for module in list(sys.modules.values()):
    if getattr(module, "__cached__", None):
        module.__loader__.get_code(None)
`;
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);

/** @param {Promise<Response>} wasm @param {Promise<Response>[]} packs */
export async function startPython(wasm, packs) {
  const contents = Promise.all([compiled(), ...packs.map(async (pack) => (await pack).arrayBuffer())]);
  const [wasCompiled] = await contents;
  // Pyodide fetches these two itself. Its library is unpacked with the rest, or nothing compiled could be kept.
  const fetchFile = fetch;
  const answers = { "pyodide.asm.wasm": await wasm, "python_stdlib.zip": new Response(EMPTY_ZIP) };
  globalThis.fetch = async (url) =>
    Reflect.get(answers, String(url).split("/").pop() ?? "") ?? fetchFile(url);
  // If this browser cannot run it, Pyodide only says so in the console.
  const { instantiateStreaming } = WebAssembly;
  const refused = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => {
      const made = instantiateStreaming(...args);
      made.catch(reject);
      return made;
    };
  });
  const loading = loadPyodide({
    createPyodideModule,
    indexURL: new URL("../libraries/", import.meta.url).href,
    lockFileContents: { info: site.python, packages: {} },
    enableRunUntilComplete: false,
    env: { REFEREE_HOME: HOME, PYTHONPATH: "/lib/python3.14", PYTHONPYCACHEPREFIX: COMPILED },
    /** @param {any} FS */
    async fsInit(FS) {
      FS.mkdir(COMPILED);
      for (const pack of await contents) if (pack) unpack(FS, pack);
    },
  });
  const python = await Promise.race([loading, refused]);
  globalThis.fetch = fetchFile;
  python.runPython(wasCompiled ? "" : KEEP_BYTECODE);
  return { python, keepCompiled: () => wasCompiled || keepCompiled(python.FS, COMPILED) };
}
