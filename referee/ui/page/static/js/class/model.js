// Only the teacher may have the speech model fetched, once a table is set to listen.

import { byId, redraw } from "../core/dom.js";
import { fetching } from "../hearing/lines.js";
import { order } from "./board.js";

/** @param {Referee.BoardTable[]} tables */
export function drawModel(tables) {
  const listening = tables.filter(({ speech_model }) => speech_model);
  const [first] = listening;
  const decline = () => {
    for (const { number } of listening) order("settings", { settings: { answers: "aloud" }, table: number });
  };
  redraw(
    byId("hearing"),
    listening.map(({ number, speech_model }) => [number, speech_model]),
    () =>
      first?.speech_model && fetching(first.speech_model, `/table/${first.number}/hearing/fetch`, decline),
  );
}
