// Offers this screen's microphone while an answer is awaited. The referee takes one screen's, and only
// that one opens it. The others say when the referee's voice comes out of them.

import { refresh } from "../core/state.js";
import { t } from "../core/text.js";
import { upload } from "../core/upload.js";
import { isSpeaking } from "../core/voice.js";
import { Microphone } from "./microphone.js";

const UPLOAD_MS = 8000;
const RETRY_MS = 500;
const KEY = `microphone ${location.pathname}`;

const sender = sessionStorage.getItem(KEY) ?? Math.random().toString(36).slice(2);
sessionStorage.setItem(KEY, sender);

/** @typedef {{ cue: number, check?: number, afar?: boolean, deaf?: boolean }} Asked */
/** @typedef {{ wanted: boolean, checked: boolean, number: number | null }} Receipt */

/** @type {string | null} why this device's microphone cannot be had */
export let failure = null;

export function tryAgain() {
  failure = null;
  refresh();
}

/**
 * Until `signal`, at which the microphone closes at once.
 * @param {() => Asked} asked what is awaited now
 * @param {AbortSignal} signal
 * @param {(receipt: Receipt, about: Asked) => unknown} [onreceipt]
 */
export async function sendSound(asked, signal, onreceipt) {
  /** @type {Microphone | null} */
  let microphone = null;
  const close = () => {
    microphone?.close();
    microphone = null;
  };
  signal.addEventListener("abort", close);
  while (!signal.aborted) {
    /** @type {Awaited<ReturnType<Microphone["read"]>> | undefined} */
    const sound = await microphone?.read();
    if (signal.aborted) break;
    const about = asked();
    // The open microphone leaves out this screen's voice by itself, and more exactly.
    const details = sound ? { rate: sound.rate, fresh: sound.fresh } : { speaking: isSpeaking() };
    const receipt = await offer(
      { ...about, ...details, deaf: Boolean(about.deaf || failure) },
      sound?.samples,
    );
    if (signal.aborted) break;
    if (microphone?.works === false) failure = t("page_hearing.failure.none");
    if (!receipt?.wanted || failure) close();
    else microphone ??= await open();
    if (receipt) onreceipt?.(receipt, about);
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  close();
}

async function open() {
  try {
    return await Microphone.opened();
  } catch (error) {
    failure = /** @type {Error} */ (error).message;
    refresh();
    return null;
  }
}

/** Null if it did not arrive. @param {object} details @param {Int16Array<ArrayBuffer>} [body] @returns {Promise<Receipt | null>} */
const offer = (details, body) => upload("/hearing/sound", { sender, ...details }, body, UPLOAD_MS);
