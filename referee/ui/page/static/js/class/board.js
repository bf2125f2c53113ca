// The class as the server last told it, and the teacher's orders.

import { request } from "../core/state.js";

const POLL_MS = 700;

/** @typedef {(board: Referee.Board, answering: boolean) => unknown} Listener */

/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {Referee.Board} */
export let board;
let [asked, answered] = [0, 0];

/** Gives the function that unsubscribes. @param {Listener} listener */
export function onBoard(listener) {
  listeners.add(listener);
  if (board) listener(board, true);
  return () => listeners.delete(listener);
}

async function look() {
  const number = ++asked;
  const next = await request("/class/board", {}, { quiet: true });
  if (number < answered) return;
  answered = number;
  board = next ?? board;
  if (board) for (const listener of [...listeners]) listener(board, Boolean(next));
}

export async function followBoard() {
  await look();
  setTimeout(followBoard, POLL_MS);
}

/**
 * Gives whether it was obeyed. If not, the teacher has been told why.
 * @template {keyof Referee.Orders} Name
 * @param {Name} name
 * @param {Referee.Orders[Name]} [details]
 */
export async function order(name, details) {
  const obeyed = await request("/class/order", { do: name, ...details });
  await look();
  return Boolean(obeyed);
}

/** Whether a table has yet to take up its group. @param {Referee.BoardTable} table */
export const isRegrouped = ({ group, playing }) => String([...group].sort()) !== String([...playing].sort());
