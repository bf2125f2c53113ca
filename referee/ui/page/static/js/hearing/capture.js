// Runs on the browser's audio thread, and hands each block of the microphone's samples to the page.

/** @type {any} TypeScript has no types for this thread */
const worklet = globalThis;

class Capture extends worklet.AudioWorkletProcessor {
  /** @param {Float32Array[][]} inputs */
  process([[samples]]) {
    if (samples) this.port.postMessage(samples);
    return true;
  }
}
worklet.registerProcessor("capture", Capture);
