import { fill, h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { onState, send, state } from "./state.js";
import { toast } from "./toast.js";

/** Open a modal dialog, over any that is open. */
export function openDialog(title, { wide = false } = {}) {
  const body = h("div.dialog-body");
  const close = () => element.close();
  const element = h(
    "dialog",
    { "aria-label": title, class: wide && "wide" },
    h(
      "div.dialog-head",
      h("h2", title),
      h("button.button.round", { "aria-label": "Close", onclick: close }, icon("cross")),
    ),
    body,
  );
  const onClose = (action) => element.addEventListener("close", action);
  onClose(() => element.remove());
  document.body.append(element);
  element.showModal();
  let sending = false;

  return {
    close,
    onClose,
    isOpen: () => element.open,
    show: (...children) => fill(body, children),
    focus: (selector) => body.querySelector(selector)?.focus(),

    /** Keep the dialog drawn from the game, whenever `facts(state)` change. */
    follow(facts, make) {
      const draw = (state) => redraw(body, facts(state), () => make(state));
      draw(state);
      onClose(onState(draw));
    },

    /** Put the game on hold while the dialog is open, for cards that are laid out only to be looked at. */
    holdGame() {
      if (state.held) return;
      send("hold");
      onClose(() => state.phase === "stopped" || send("resume"));
    },

    /** Send a command, and close if it is accepted. A double tap sends it once. */
    async finish(name, details) {
      if (sending) return;
      sending = true;
      if (await send(name, details)) close();
      else sending = false;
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
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
