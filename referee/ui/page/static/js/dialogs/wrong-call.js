// "That call was wrong": saves the last seconds, asks what was right, and mends the game to match.

import { button, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { lastTurn, request, send, state } from "../core/state.js";
import { t } from "../core/text.js";
import { askForHands } from "./corrections.js";

/** @typedef {Record<string, string[]>} Hands */

export async function reportWrongCall() {
  // It is saved first, or the call would leave the last seconds while a person answers.
  /** @type {{ path: string } | null} */
  const saved = await request("/clip");
  if (!saved) return;
  const dialog = openDialog(t("page.clip.title"));
  const last = lastTurn(state);
  const called = last && !last.missed ? last : null;

  function showWhere() {
    dialog.show(
      h("p", t("page.clip.where")),
      h("code.block", saved?.path),
      h("p", t("page.clip.trace")),
      row(button(t("page.ok"), dialog.close, { kind: "primary" })),
    );
  }

  /** @param {Promise<unknown>} mending @param {Hands} right @param {Hands} wrong */
  async function note(mending, right, wrong) {
    if ((await mending) && (await request("/clip/answer", { right, wrong }))) showWhere();
  }

  /** @param {Referee.TurnState | null} turn the one whose cards are given, or null for the next */
  function askForCards(turn) {
    const players = state.players.filter(({ seat, turning }) => (turn ? turn.due.includes(seat) : turning));
    /** @param {Hands} hands */
    const save = (hands) => note(send("enter", { hands, turn: turn?.id }), hands, turn?.hands ?? {});
    askForHands(dialog, players, save);
  }

  const strikeOut = () => called && note(send("remove", { turn: called.id }), {}, called.hands);
  dialog.show(
    h("p", t("page.clip.ask")),
    h(
      "div.tiles",
      called && button(t("page.clip.other_cards"), () => askForCards(called), { symbol: "cards" }),
      called && button(t("page.clip.no_turn"), strikeOut, { symbol: "cross" }),
      !state.ending &&
        button(t("page.clip.missed"), () => askForCards(last?.missed ? last : null), { symbol: "clock" }),
      button(t("page.clip.something_else"), showWhere, { symbol: "think" }),
    ),
  );
}
