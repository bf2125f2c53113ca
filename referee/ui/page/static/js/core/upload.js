// Sending pictures and sound, where a failure is retried and not shown.

import { here } from "./state.js";

/**
 * Gives the answer, or null if it did not arrive in time.
 * @param {string} path @param {object} about @param {BodyInit | undefined} body @param {number} patienceMs
 */
export async function upload(path, about, body, patienceMs) {
  const query = new URLSearchParams(Object.entries(about).map(([key, value]) => [key, String(value)]));
  try {
    const options = { method: "POST", body, signal: AbortSignal.timeout(patienceMs) };
    const response = await fetch(here(`${path}?${query}`), options);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
