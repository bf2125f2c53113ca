// How each table's device joins: its QR code, or an address and a short code.

import { button } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { request } from "../core/state.js";
import { t, tNodes } from "../core/text.js";
import { nobodyCame, PATIENCE_MS, POLL_MS, theWarning } from "../dialogs/joining.js";
import { board } from "./board.js";

/**
 * @typedef {object} Codes
 * @property {{ url: string, qr: string, code: string }[]} tables
 * @property {string} origin
 * @property {number} origins how many there are to try
 * @property {boolean} shared
 * @property {boolean} came
 */

export function openCodes() {
  const dialog = openDialog(t("page_class.codes.title"), { wide: true, anyGame: true });
  const body = h("div.stack");
  let [origin, since] = [0, Date.now()];

  async function ask(share = false) {
    if (share) since = Date.now();
    /** @type {Codes | null} */
    const codes = await request("/class/codes", { share, origin }, { quiet: !share });
    if (!codes) return;
    const joined = board.tables.map((table) => table.has_camera);
    const late = codes.shared && !codes.came && !joined.includes(true) && Date.now() - since > PATIENCE_MS;
    redraw(body, [codes.origin, late, joined], () => draw(codes, late, joined));
  }

  function otherAddress() {
    origin++;
    ask();
  }

  /** @param {Codes} codes @param {boolean} late @param {boolean[]} joined */
  function draw({ tables, origin, origins, shared }, late, joined) {
    if (!shared) {
      const share = button(t("page_class.codes.share"), () => ask(true), {
        kind: "primary",
        symbol: "tablet",
      });
      return [h("p", t("page_class.codes.private")), h("div.row", share)];
    }
    const ways = tables.map(({ qr, code }, index) =>
      h(
        "li",
        h("h3", t("page_class.table", { number: index + 1 }), joined[index] && icon("tick")),
        h("img.qr", { src: qr, alt: t("page_camera.share.code") }),
        h("code", `${code.slice(0, 3)} ${code.slice(3)}`),
      ),
    );
    return [
      h("p", tNodes("page_class.codes.how", { address: h("code", origin) })),
      late && nobodyCame(origins > 1 ? otherAddress : null),
      h("ul.codes", ways),
      theWarning(),
    ];
  }
  const polling = setInterval(() => ask(), POLL_MS);
  dialog.onClose(() => clearInterval(polling));
  dialog.show(body);
  ask();
}
