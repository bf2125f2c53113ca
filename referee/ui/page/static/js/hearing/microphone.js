// This device's microphone. It keeps only the sound that has yet to be sent, and none of the referee's voice.

import { refresh } from "../core/state.js";
import { t } from "../core/text.js";
import { isSpeaking } from "../core/voice.js";

const PIECE_SECONDS = 0.1;
const MOST_SECONDS = 4; // held while the referee is busy; after that the sound starts afresh
const ECHO_MS = 250;
const SILENCE_MS = 1000; // a microphone that gives nothing must not stall its reader

export class Microphone {
  /** How many are open on this page. */
  static open = 0;

  /** @type {Float32Array[]} */
  #blocks = [];
  #length = 0;
  #fresh = true;
  #closed = false;
  #voiceAt = Number.NEGATIVE_INFINITY;
  #wake = () => {};

  /** Throws an error whose message is for a person. */
  static async opened() {
    if (!navigator.mediaDevices?.getUserMedia) throw new Error(t("page_hearing.failure.insecure"));
    /** @type {Microphone | undefined} */
    let microphone;
    try {
      const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: false };
      microphone = new Microphone(await navigator.mediaDevices.getUserMedia({ audio }));
      await microphone.#connect();
      return microphone;
    } catch (error) {
      microphone?.close();
      const refused = error instanceof Error && error.name === "NotAllowedError";
      throw new Error(refused ? t("page_hearing.failure.refused") : t("page_hearing.failure.none"));
    }
  }

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.stream = stream;
    this.context = new AudioContext();
    Microphone.open += 1;
    refresh();
  }

  /** False once it has been unplugged. */
  get works() {
    return this.stream.active;
  }

  /** The next tenth of a second or more, as 16-bit samples. `fresh` if it does not follow from the last. */
  async read() {
    if (this.#length < PIECE_SECONDS * this.context.sampleRate) {
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, SILENCE_MS);
      });
    }
    const samples = new Int16Array(this.#length);
    let at = 0;
    for (const block of this.#blocks) {
      for (const sample of block) samples[at++] = 32767 * Math.max(-1, Math.min(1, sample));
    }
    const fresh = this.#fresh;
    this.forget();
    this.#fresh = fresh && !samples.length;
    return { samples, fresh, rate: this.context.sampleRate };
  }

  forget() {
    [this.#blocks, this.#length, this.#fresh] = [[], 0, true];
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    for (const track of this.stream.getTracks()) track.stop();
    this.context.close();
    this.forget();
    this.#wake();
    Microphone.open -= 1;
    queueMicrotask(refresh); // it may be closed in the middle of a drawing
  }

  async #connect() {
    await this.context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
    const capture = new AudioWorkletNode(this.context, "capture", {
      channelCountMode: "explicit",
      channelCount: 1,
    });
    capture.port.onmessage = (event) => this.#keep(event.data);
    // Safari runs only the nodes that lead to the speakers. This one gives them silence.
    this.context.createMediaStreamSource(this.stream).connect(capture).connect(this.context.destination);
    this.context.resume();
  }

  /** @param {Float32Array} block */
  #keep(block) {
    if (isSpeaking()) this.#voiceAt = performance.now();
    const ownVoice = performance.now() - this.#voiceAt < ECHO_MS;
    if (ownVoice || this.#closed || this.#length > MOST_SECONDS * this.context.sampleRate) {
      this.forget();
      return;
    }
    this.#blocks.push(block);
    this.#length += block.length;
    if (this.#length >= PIECE_SECONDS * this.context.sampleRate) this.#wake();
  }
}
