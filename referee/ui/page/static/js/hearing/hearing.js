// Listening for answers: the microphone and its light, fetching the model, and overruling what was heard.

import { part } from "../camera/device.js";
import { button } from "../core/controls.js";
import { byId, redraw } from "../core/dom.js";
import { has, may } from "../core/roles.js";
import { send, state } from "../core/state.js";
import { t } from "../core/text.js";
import { reportSeenHelp } from "../play/replies.js";
import { openMicrophoneCheck } from "./check.js";
import { fetching, line, microphoneLight } from "./lines.js";
import { Microphone } from "./microphone.js";
import { sendSound } from "./sending.js";

/** @type {AbortController | null} */
let sending = null;

export const canListen = () =>
  Boolean(state.listening) &&
  state.speech_model?.stage === "ready" &&
  !state.playback &&
  state.phase !== "stopped";

/** The device that is the camera is surely at the table. A teacher who looks in on a table is not. */
function offered() {
  const isScreen = part?.is === "screen";
  const afar = state.settings.camera === "browser" ? isScreen : !may("owner");
  return { cue: state.listening?.cue ?? 0, afar, deaf: isScreen && state.table !== null && may("owner") };
}

/** @param {Referee.State} state */
export function drawHearing({ listening, speech_model, phase, status, role, playback }) {
  const awaited = canListen() && Boolean(listening?.cue) && status.kind !== "disconnected";
  if (awaited && !sending) {
    sending = new AbortController();
    // A heard answer comes from no screen, so the help that each shows must be known beforehand.
    const reportHelp = () => state.question && reportSeenHelp(state.question);
    sendSound(offered, sending.signal, reportHelp);
  } else if (!awaited) {
    sending?.abort();
    sending = null;
  }
  const isOpen = Microphone.open > 0;
  redraw(byId("microphone"), isOpen, () => isOpen && microphoneLight());
  const model = listening && !playback && phase !== "stopped" ? speech_model : null;
  const [taken, beforePlay] = [phase !== "stopped" && listening?.taken, canListen() && phase === "ready"];
  redraw(byId("hearing"), [model, taken, beforePlay, role], () => {
    if (taken) return overruling(taken);
    if (beforePlay)
      return line(t("page_hearing.ready"), button(t("page_hearing.check.title"), openMicrophoneCheck));
    const decline = () => send("settings", { settings: { answers: "aloud" } });
    return model && has("hearing") && may("family") && fetching(model, "/hearing/fetch", decline);
  });
}

/** @param {Referee.Taken} taken */
const overruling = ({ turn, seat, message }) =>
  line(
    message,
    button(t("page_hearing.misheard"), () => send("dispute", { turn, seat, right: false })),
  );
