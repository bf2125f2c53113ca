import { t } from "./text.js";
import { toast } from "./toast.js";

const RETRY_MS = 1000;
const RESTARTED = 1012; // a closing code: the referee is there, and has another table
const LOST = {
  kind: "disconnected",
  card: null,
  message: t("page.connection.lost"),
};
const listeners = new Set();

/** The newest state. It is null until the first arrives. */
export let state = null;

export function onState(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Draw again, after a change to something that only this tab knows. */
export function refresh() {
  if (state) for (const listener of [...listeners]) listener(state);
}

/** In a class, each table's routes are under its own page. */
export const here = (path) => new URL(`.${path}`, location.href).href;
export const openSocket = (path) => new WebSocket(here(path).replace("http", "ws"));

/** A WebSocket that comes back after a break, until the program has said that it ended. */
export function feed(path, onmessage, { onopen, onbreak } = {}) {
  const socket = openSocket(path);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => onopen?.(socket);
  socket.onmessage = (event) => onmessage(event.data, socket);
  socket.onclose = ({ code }) => {
    if (state?.phase === "stopped") return;
    if (code === RESTARTED) return feed(path, onmessage, { onopen, onbreak });
    onbreak?.();
    setTimeout(() => state?.phase === "stopped" || feed(path, onmessage, { onopen, onbreak }), RETRY_MS);
  };
}

export function connect() {
  const show = (next) => {
    state = next;
    refresh();
  };
  feed("/state", (data) => show(JSON.parse(data)), {
    onbreak: () => show(state && { ...state, status: LOST }),
  });
}

/** Post JSON or a file. A failure is shown to the person, and gives null. */
export async function request(path, body = {}, { quiet = false } = {}) {
  const json = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const options = body instanceof Blob ? { method: "POST", body } : json;
  let problem = t("page.connection.silent");
  try {
    const response = await fetch(here(path), options);
    if (response.ok) return await response.json();
    problem = response.status === 413 ? t("page.connection.too_big") : t("page.connection.refused");
    if ([403, 429].includes(response.status)) problem = await response.text();
    else problem = (await response.json()).error;
  } catch {
    // `problem` already says as much as is known.
  }
  if (!quiet) toast(problem);
  return null;
}

let lastCommand = Promise.resolve();

/** Send a command about the game on the screen. They go one at a time, so that a quick buzz and answer arrive in that order. */
export function send(name, details = {}) {
  const command = { do: name, game: state.game.id, ...details };
  lastCommand = lastCommand.then(() => request("/command", command));
  return lastCommand;
}

export const lastTurn = (state) => state.turns[state.turns.length - 1] ?? null;
export const playerAt = (state, seat) => state.players.find((player) => player.seat === seat);
