// What lies around the map: the detectives, the nine cards, the log and the way in.

/** @import {Detective, Join, Picture} from "./types.js" */
import { h, spoken } from "./dom.js";
import { cardIcon, icon, symbol } from "./icons.js";
import { counted, signed, typeset } from "./words.js";

const INVESTIGATORS = 5;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Picture} picture */
export function scores({ players, turn, minigame }) {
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
      minigame > 0 && [
        investigators(player.investigators),
        h("span.score", {}, signed(player.score), spoken(" points")),
      ],
      h("span.notes", {}, notes(player).join(" · ")),
    ),
  );
  return h("ol.scores", { key: "scores", "aria-label": "Detectives" }, rows);
}

/** @param {Picture} picture */
export function display(picture) {
  const faces = picture.display.map((card) => cardFace(picture, card));
  return (
    faces.length > 0 && h("ul.display", { key: "display", "aria-label": "Evidence cards" }, faces)
  );
}

/** A suspect or a crime also says where its tile lies. @param {Picture} picture @param {string} card */
export function cardFace({ cards, places }, card) {
  const place = places.find(({ suspect, crime }) => card === suspect || card === crime);
  return h(
    "li.card",
    { key: card, class: cards[card].kind },
    cardIcon(cards, card),
    h("span", {}, card, place && h("small", {}, spoken(" at "), place.name)),
  );
}

/** Newest first, so that whatever does not fit is old. @param {Picture} picture @param {number} most */
export function log({ log, players, minigame }, most) {
  const entries = log.map(({ seat, text }, index) =>
    h(
      "li",
      { key: `${minigame}.${index}` },
      symbol(players[seat].colour),
      h("span", {}, typeset(text)),
    ),
  );
  return h("ol.log", { key: "log", "aria-label": "Latest moves" }, entries.slice(-most).reverse());
}

/** @param {string[]} alerts */
export const warnings = (alerts) => alerts.map((alert) => h("p", {}, alert));

/** The way in, or how to open one: a QR code of a loopback address would lead nowhere. @param {Join} join */
export function invitation(join) {
  if (reachable(join)) return joinCode(join);
  return h(
    "div.invitation",
    {},
    h(
      "div",
      {},
      h("b", {}, "Real phones"),
      h("p", {}, "get a QR code here if you start the table with"),
      h("code", {}, "--host 0.0.0.0"),
    ),
  );
}

/** @param {Join} join */
export const reachable = ({ url }) => !LOOPBACK.test(new URL(url).hostname);

/** @param {Join} join */
function joinCode({ url, wifi }) {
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
  const wrong = player.attempts.map((attempt) => `Wrong: ${attempt.join(", ")}`).reverse();
  return [
    player.winner && "Winner",
    player.kind === "handheld" && !player.connected && "Away",
    ...(player.case
      ? [`${player.solved ? "Solved" : "Unsolved"}: ${player.case.join(", ")}`]
      : [...wrong, standing(player)]),
  ].filter(Boolean);
}

/** @param {Detective} player */
function standing({ name, kind, bot, notebook }) {
  if (kind === "bot") return name.toLowerCase().startsWith(`${bot} bot`) ? "" : `${bot} bot`;
  if (kind === "no-device") return "no device";
  return notebook === "plain" ? "" : `${notebook} notebook`;
}
