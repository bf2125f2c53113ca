// What `bridges/onnx.py` calls. onnxruntime's public `run` is asynchronous, and the reader cannot wait, so
// this calls the functions under it. They are internal: read lib/wasm/wasm-types.ts before moving the pin.

import createRuntime from "../libraries/onnxruntime.js";
import { arrayAt } from "./imaging.js";

const [EVERY_OPTIMISATION, ERRORS_ONLY, FLOAT, ON_CPU] = [99, 3, 1, 1];

/** @param {Promise<Response>} wasm @param {() => ArrayBufferLike} memory Python's */
export function onnx(wasm, memory) {
  /** @type {any} */
  let ort;
  let [slots, output, answer] = [0, 0, 0];
  /** @type {Map<number, number[]>} each session's names of its input and its first output */
  const names = new Map();

  async function load() {
    const module = await WebAssembly.compileStreaming(wasm);
    /** @param {WebAssembly.Imports} imports @param {Function} take */
    const instantiateWasm = (imports, take) =>
      WebAssembly.instantiate(module, imports).then((made) => take(made, module));
    ort = await createRuntime({ instantiateWasm, numThreads: 1 });
    check(ort._OrtInit(1, ERRORS_ONLY));
    slots = ort._malloc(64);
  }

  /** @param {unknown} failed */
  function check(failed) {
    if (failed) throw new Error("onnxruntime failed");
  }
  /** @param {number} index */
  const slot = (index) => slots + 4 * index;
  /** @param {number} address @returns {number} */
  const get = (address) => ort.getValue(address, "i32");
  /** @param {number[]} values */
  const fillSlots = (values) => values.map((value, index) => ort.setValue(slot(index), value, "i32"));

  /** @param {number} id of a numpy array */
  function copyIn(id) {
    const { data, shape } = arrayAt(memory(), id);
    const address = ort._malloc(data.byteLength);
    ort.HEAPU8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return { address, length: data.byteLength, shape };
  }

  const calls = {
    /** @param {number} id */
    open(id) {
      const options = ort._OrtCreateSessionOptions(
        EVERY_OPTIMISATION,
        false,
        false,
        0,
        false,
        0,
        0,
        ERRORS_ONLY,
        0,
        0,
      );
      const { address: model, length } = copyIn(id);
      const session = ort._OrtCreateSession(model, length, options);
      ort._free(model);
      ort._OrtReleaseSessionOptions(options);
      check(!session);
      /** @param {number} index */
      const name = (index) => {
        check(ort._OrtGetInputOutputMetadata(session, index, slot(0), slot(1)));
        return get(slot(0));
      };
      names.set(session, [name(0), name(1)]);
      return session;
    },

    /** Gives the answer's shape. @param {number} session @param {number} id */
    run(session, id) {
      const { address: pictures, length, shape } = copyIn(id);
      fillSlots(shape);
      const input = ort._OrtCreateTensor(FLOAT, pictures, length, slot(0), shape.length, ON_CPU);
      const [inputName, outputName] = names.get(session) ?? [];
      fillSlots([inputName, input, outputName, 0]);
      const failed = ort._OrtRun(session, slot(0), slot(1), 1, slot(2), 1, slot(3), 0);
      ort._OrtReleaseTensor(input);
      ort._free(pictures);
      check(failed);
      output = get(slot(3));
      check(ort._OrtGetTensorData(output, slot(0), slot(1), slot(2), slot(3)));
      answer = get(slot(1));
      const sides = Array.from({ length: get(slot(3)) }, (_, index) => get(get(slot(2)) + 4 * index));
      ort._OrtFree(get(slot(2)));
      return sides;
    },

    /** @param {number} id */
    take(id) {
      const { data } = arrayAt(memory(), id);
      data.set(new Float32Array(ort.HEAPU8.buffer, answer, data.length));
      ort._OrtReleaseTensor(output);
    },
  };
  return { ready: load(), calls };
}
