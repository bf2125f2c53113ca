// The referee holds the game while a socket to /hold is open, so a reload or a closed tab frees it.

import { openSocket, state } from "./state.js";

const RETRY_MS = 1000;

/** Gives the function that lets go. */
export function holdGame() {
  const released = new AbortController();
  function connect() {
    if (released.signal.aborted || state.phase === "stopped") return;
    const socket = openSocket("/hold");
    socket.onclose = () => setTimeout(connect, RETRY_MS);
    released.signal.addEventListener("abort", () => socket.close());
  }
  connect();
  return () => released.abort();
}
