// A few short sounds for good news. A miss has none.

import { isOn } from "../core/comfort.js";
import { soundState } from "../core/voice.js";

const NOTE_SECONDS = 0.11;
/** In semitones above the C at 523 Hz. */
const TUNES = { ending: [0, 4, 7, 12, 7, 12], goal: [0, 7, 12, 16], war: [-17, -17, -12], star: [7, 12] };

/** @type {AudioContext | undefined} */
let audio;
/** @type {{ game: string, counts: Record<keyof TUNES, number> } | undefined} */
let before;

// Safari starts sound only during a tap.
addEventListener("click", () => {
  audio ??= window.AudioContext && new AudioContext();
  audio?.resume();
});

/**
 * @param {Referee.State} state
 * @param {boolean} silently
 */
export function chime({ game, players, goal, war, ending, drill, feedback }, silently) {
  const stars = players.reduce((total, { reward }) => total + reward.stars, 0);
  const counts = {
    ending: Number(Boolean(ending)),
    goal: Number(Boolean(goal && goal.stars >= goal.target)),
    war: war?.depth ?? 0,
    star: stars + (drill && feedback?.right ? drill.answered : 0),
  };
  const old = before?.game === game.id ? before.counts : counts;
  before = { game: game.id, counts };
  const names = /** @type {(keyof TUNES)[]} */ (Object.keys(TUNES));
  const news = names.find((name) => counts[name] > old[name]);
  if (news && !silently && isOn("chimes") && soundState() !== "muted") play(TUNES[news]);
}

/** @param {number[]} tune */
function play(tune) {
  if (audio?.state !== "running") return;
  for (const [index, semitones] of tune.entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency: 523 * 2 ** (semitones / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 3 * NOTE_SECONDS);
  }
}
