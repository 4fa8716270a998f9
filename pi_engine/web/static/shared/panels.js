// What lies around the map: the detectives, the nine cards, the log and the way in.

/** @import {Detective, Join, Picture} from "./types.js" */
import { h, spoken } from "./dom.js";
import { cardIcon, icon, symbol } from "./icons.js";
import { counted, signed } from "./words.js";

const INVESTIGATORS = 5;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Picture} picture */
export function scores({ players, turn, activity }) {
  const rows = players.map((player, seat) =>
    h(
      "li",
      {
        key: player.colour,
        "data-colour": player.colour,
        "aria-current": seat === turn && "true",
        "data-winner": player.winner,
      },
      symbol(player.colour),
      h("b.name", {}, player.name),
      activity !== "lobby" && [
        investigators(player.investigators),
        h("span.score", {}, signed(player.score), spoken(" points")),
      ],
      h("span.notes", {}, notes(player).join(" · ")),
    ),
  );
  return h("ol.scores", { key: "scores", "aria-label": "Detectives" }, rows);
}

/** @param {Picture} picture */
export function display({ display, cards }) {
  const faces = display.map((card) =>
    h(
      "li.card",
      { key: card, class: cards[card].kind },
      cardIcon(cards, card),
      h("span", {}, card),
    ),
  );
  return (
    faces.length > 0 && h("ul.display", { key: "display", "aria-label": "Evidence cards" }, faces)
  );
}

/** Newest first, so that whatever does not fit is old. @param {Picture} picture @param {number} most */
export function log({ log, players, minigame }, most) {
  const entries = log.map(({ seat, text }, index) =>
    h("li", { key: `${minigame}.${index}` }, symbol(players[seat].colour), h("span", {}, text)),
  );
  return h("ol.log", { key: "log", "aria-label": "Latest moves" }, entries.slice(-most).reverse());
}

/** @param {Join} join */
export function invitation({ url, wifi }) {
  if (LOOPBACK.test(new URL(url).hostname)) {
    const command = h("code", {}, "pi-table simulate ", h("span", {}, "--host 0.0.0.0"));
    return h(
      "div.invitation",
      {},
      h("div", {}, h("b", {}, "Real phones"), h("p", {}, "can join if you start with"), command),
    );
  }
  return h(
    "div.invitation",
    { key: "invitation" },
    // The address is in the query only so that a new one is fetched when it changes.
    h("img", {
      src: `/join.svg?${new URLSearchParams({ url })}`,
      alt: "QR code of the table’s address",
    }),
    h(
      "div",
      {},
      h("b", {}, "Scan to join"),
      h("p.address", {}, url.replace(/^http:\/\/|\/$/g, "")),
      wifi && h("p.wifi", {}, `On Wi-Fi “${wifi}”: stay connected, or turn mobile data off.`),
    ),
  );
}

/** @param {number} left */
function investigators(left) {
  return h(
    "span.investigators",
    { role: "img", "aria-label": `${counted(left, "investigator")} left` },
    Array.from({ length: INVESTIGATORS }, (_, index) =>
      h("span", { class: index >= left && "spent" }, icon("investigator")),
    ),
  );
}

/** @param {Detective} player */
function notes(player) {
  return [
    player.winner && "Winner",
    player.kind === "handheld" && !player.connected && "Away",
    player.case && `${player.solved ? "Solved" : "Unsolved"}: ${player.case.join(", ")}`,
    ...(player.case
      ? []
      : player.attempts.map((attempt) => `Wrong: ${attempt.join(", ")}`).reverse()),
    ...(player.case ? [] : [standing(player)]),
  ].filter(Boolean);
}

/** @param {Detective} player */
function standing({ kind, bot, notebook }) {
  if (kind === "bot") return `${bot} bot`;
  if (kind === "no-device") return "no device";
  return notebook === "plain" ? "" : `${notebook} notebook`;
}
