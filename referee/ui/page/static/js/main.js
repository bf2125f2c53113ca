// The page holds no game logic. It draws the state that the server sends, and sends commands back.

import { part } from "./camera/device.js";
import { drawPart } from "./camera/part.js";
import { keepAwake } from "./core/awake.js";
import { closeDialogs } from "./core/dialog.js";
import { listenForKeys } from "./core/keys.js";
import { watchPictures } from "./core/pictures.js";
import { guardPresses } from "./core/presses.js";
import { connect, lastTurn, onState } from "./core/state.js";
import { drawHearing } from "./hearing/hearing.js";
import { announce } from "./play/announcer.js";
import { drawAsk } from "./play/ask.js";
import { drawActions, drawTop } from "./play/bars.js";
import { drawCall } from "./play/call.js";
import { chime } from "./play/chimes.js";
import { drawLearn } from "./play/learn.js";
import { drawNotices } from "./play/notices.js";
import { drawPanels } from "./play/panels.js";
import { drawPlayback } from "./play/playback.js";
import { drawWatch } from "./play/watch.js";

const parts = [
  drawCall,
  drawPanels,
  drawWatch,
  drawAsk,
  drawLearn,
  drawTop,
  drawActions,
  drawPlayback,
  drawNotices,
  drawPart,
  drawHearing,
];

onState((state) => {
  document.body.dataset.phase = state.phase;
  document.body.classList.toggle("at-war", Boolean(state.war) && !state.ending);
  const { game, question } = state;
  const about = [game.id, lastTurn(state)?.id, state.drill?.answered, question?.seat, question?.product, state.mend?.seat];
  document.querySelector("main").dataset.about = JSON.stringify(about);
  if (state.phase === "stopped") closeDialogs();
  for (const draw of parts) draw(state);
  announce(state, part?.is === "camera");
  chime(state, part?.is === "camera");
  keepAwake(state.phase !== "stopped");
});
guardPresses();
listenForKeys();
connect();
watchPictures();
