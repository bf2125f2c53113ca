// A panel for each player, placed as they sit.

import { button, nameTag } from "../core/controls.js";
import { byId, h, range, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t, tNodes } from "../core/text.js";
import { changeCard, enterTurn } from "../dialogs/corrections.js";
import { openNames } from "../dialogs/group.js";
import { buzzer, typedSoFar } from "./ask.js";
import { backs, card, rankName } from "./cards.js";
import { turnInView } from "./drill.js";
import { reply } from "./replies.js";
import { stars } from "./rewards.js";

export function drawPanels(state) {
  const seats = state.players.map((player) => player.seat);
  Object.assign(byId("stage").dataset, { layout: layout(seats), seats: seats.join(" ") });
  redraw(byId("panels"), seats, () =>
    seats.map((seat) => h("section.panel", { id: `panel-${seat}`, "data-seat": seat })),
  );
  for (const player of state.players) drawPanel(byId(`panel-${player.seat}`), player, state);
}

function layout(seats) {
  if (seats.length === 1) return "alone";
  if (seats.length > 2) return "round";
  return seats.includes("left") && seats.includes("right") ? "across" : "down";
}

/** How the player stands. It shows as a badge and the panel's shape, never by colour alone. */
function standing(seat, { ending, question, war, mend, drill }, turn) {
  if (drill || (question && mend)) return (mend ?? question)?.seat === seat ? "answering" : "waiting";
  if (ending) return ending.winners.includes(seat) ? "champion" : "runner-up";
  if (question) return question.seat === seat ? "answering" : "waiting";
  if (war) return war.seats.includes(seat) ? "at-war" : "lost";
  if (!turn?.winner) return "waiting";
  return turn.winner === seat ? "won" : "lost";
}

const BADGES = { champion: "trophy", won: "crown", "at-war": "bolt", answering: "pencil" };

function drawPanel(panel, player, state) {
  const { seat, name, score, piles } = player;
  const { game, question, drill, feedback } = state;
  const turn = turnInView(state);
  const starred = (state.goal || player.reward.stars > 0) && player.reward.stars;
  const stands = standing(seat, state, turn);
  const typed = stands === "answering" && question ? typedSoFar(question) : "";
  panel.dataset.standing = stands;
  panel.setAttribute("aria-label", name);
  redraw(panel, [name, score, piles, turn, question, stands, typed, game.hand_size, game.multiplies, starred, drill], () =>
    h(
      "div.inside",
      h(
        "h2.who",
        h("button.name", { title: t("page.panel.change_names"), onclick: openNames }, nameTag(player)),
        starred !== false && stars(starred, !drill && feedback?.right && feedback.seat === seat),
        BADGES[stands] && !(starred !== false && stands === "answering") && h("span.badge", icon(BADGES[stands])),
      ),
      drill ? h("div.hand") : hand(player, turn, game.hand_size, question),
      state.ending && !drill ? total(player, turn, game) : sum(seat, turn, state, typed),
      h("div.foot", !drill && foot(player, turn, state, stands)),
    ),
  );
}

function hand({ seat, name }, turn, size, question) {
  const ranks = turn?.hands[seat];
  const played = (rank, index) =>
    card(
      rank,
      t("page.panel.change_card", { name, rank: rankName(rank) }),
      () => changeCard(turn, seat, index),
      {
        "data-id": `card-${index}`,
      },
    );
  const missing = () =>
    card(null, t("page.panel.no_card"), () => enterTurn(turn?.missed ? turn : null), {
      tabindex: -1,
      disabled: Boolean(question),
    });
  return h("div.hand", { style: { "--cards": size } }, ranks ? ranks.map(played) : range(size).map(missing));
}

function sum(seat, turn, { game, question, drill }, typed) {
  const factors = turn?.factors[seat];
  if (!(game.multiplies || drill) || !factors) return null;
  const known = turn.products[seat] ?? (question?.seat === seat ? question.product : null);
  const product = String(known ?? (typed || "?"));
  return h(
    "p.sum",
    { style: { "--digits": product.length, "--factors": factors.length } },
    h("span.factors", factors.join(` ${(drill ?? game).operator} `)),
    " ",
    h(
      "span.result",
      h("span.equals", "="),
      " ",
      h("strong.product", { class: known === null && "unknown" }, product),
    ),
  );
}

/** At the end the count takes the product's place, and the last sum is written small. */
function total({ seat, score }, turn, game) {
  const factors = game.multiplies && turn?.factors[seat];
  return h(
    "p.sum.total",
    { style: { "--digits": 3, "--factors": 4 } },
    factors &&
      h(
        "span.factors",
        t("page.chart.equation", { sum: factors.join(` ${game.operator} `), product: turn.products[seat] }),
      ),
    " ",
    h("span.result.unit", tNodes("page.panel.cards", { count: score, number: h("strong.product", score) })),
  );
}

function foot(player, turn, { question, ending }, stands) {
  const { seat, score, piles } = player;
  if (question?.can_buzz.includes(seat)) return buzzer(player);
  const stuck = question?.mode === "think" && turn.hands[seat];
  return [
    stuck &&
      button(t("page.panel.unknown"), () => reply("unknown", { turn: turn.id, seat }), {
        kind: "small",
        pressed: turn.unknown.includes(seat),
      }),
    piles
      ? [
          pile(piles.right, "page.panel.right", icon("tick")),
          pile(piles.wrong, "page.panel.again", icon("again")),
        ]
      : pile(score, !ending && "page.panel.cards"),
    question && turn.excused.includes(seat) && h("span.excused", t("page_practice.excused")),
    stands === "won" && !piles && h("span.gain", `+${turn.takes}`),
  ];
}

function pile(count, key, symbol) {
  return h(
    "p.pile",
    symbol,
    backs(count, symbol ? 8 : 26),
    key && h("span.count", tNodes(key, { count, number: h("strong", count) })),
  );
}
