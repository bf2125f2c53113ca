import { confirm } from "./confirm.js";
import { fill, h, redraw, topDialog } from "./dom.js";
import { holdGame } from "./hold.js";
import { icon } from "./icons.js";
import { onState, refresh, send, state } from "./state.js";
import { t } from "./text.js";
import { toast } from "./toast.js";

/** Open a modal dialog, over any that is open. It closes when another game begins, unless it is for `anyGame`. */
export function openDialog(title, { wide = false, anyGame = false } = {}) {
  const body = h("div.dialog-body");
  const close = () => element.close();
  let unsaved = () => null;
  async function leave(event) {
    event.preventDefault();
    const question = unsaved();
    if (!question || (await confirm(question))) close();
  }
  const element = h(
    "dialog",
    { "aria-label": title, class: wide && "wide", oncancel: leave },
    h(
      "div.dialog-head",
      h("h2", title),
      h("button.button.round", { "aria-label": t("page.close"), onclick: leave }, icon("cross")),
    ),
    body,
  );
  const onClose = (action) => element.addEventListener("close", action);
  onClose(() => element.remove());
  document.body.append(element);
  element.showModal();
  const game = state?.game.id;
  let sending = false;

  const dialog = {
    close,
    onClose,
    isOpen: () => element.open,
    show: (...children) => fill(body, children),
    focus: (selector) => body.querySelector(selector)?.focus(),

    /** Escape and the cross ask first whenever `question()` gives one for `confirm`. `close()` never asks. */
    confirmClose(question) {
      unsaved = question;
    },

    /** Keep the dialog drawn from the game, whenever `facts(state)` change. */
    follow(facts, make) {
      const draw = (state) => redraw(body, facts(state), () => make(state));
      draw(state);
      onClose(onState(draw));
    },

    /** Put the game on hold while the dialog is open, for cards that are laid out only to be looked at. */
    holdGame: () => onClose(holdGame()),

    /** Send a command, and close if it is accepted, which it then says. A double tap sends it once. */
    async finish(name, details) {
      if (sending) return false;
      sending = true;
      const accepted = Boolean(await send(name, anyGame ? details : { game, ...details }));
      sending = accepted;
      if (accepted) close();
      else refresh(); // what it is about may have changed meanwhile
      return accepted;
    },

    /** Close, saying `why`, if something other than this dialog changes `fact(state)`. */
    closeIfChanged(fact, why) {
      const was = fact(state);
      const check = (state) => {
        if (sending || !element.open || fact(state) === was) return;
        close();
        toast(why);
      };
      onClose(onState(check));
    },
  };
  if (!anyGame) dialog.closeIfChanged((state) => state.game.id, t("page.game_changed"));
  return dialog;
}

// Left to the browser, a second Escape would close a dialog without asking.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !topDialog()) return;
  event.preventDefault();
  const dialog = topDialog();
  if (!event.repeat && dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
});

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
