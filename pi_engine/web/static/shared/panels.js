// What lies around the map: the detectives, the nine cards, the log and the way in.

/** @import {Detective, Join, Picture} from "./types.js" */
import { h, spoken } from "./dom.js";
import { cardIcon, icon, symbol } from "./icons.js";
import { INVITATION, withInvitation } from "./invitation.js";
import { say, sayAs, sayCounted } from "./say.js";
import { named, signed, worded } from "./words.js";

/** By a bot's level, or a notebook's. @type {Record<string, string>} */
const STANDINGS = {
  easy: say("{level} bot", { level: sayAs("bot", "easy") }),
  medium: say("{level} bot", { level: sayAs("bot", "medium") }),
  hard: say("{level} bot", { level: sayAs("bot", "hard") }),
  assisted: say("assisted notebook"),
  coach: say("coach notebook"),
};
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Those who share a case have no points. @param {Picture} picture */
export function scores({ players, turn, minigame, mode, investigators: atFirst }) {
  // A shared case's investigators stand once, beside the player on turn.
  const hasOwn = (/** @type {number} */ seat) => mode === "rivals" || seat === (turn || 0);
  const rows = players.map((player, seat) =>
    h(
      "li",
      {
        key: player.colour,
        "data-colour": player.colour,
        "aria-current": seat === turn && mode !== "puzzle" && "true",
        "data-winner": player.winner,
      },
      symbol(player.colour),
      h("b.name", {}, named(player.name)),
      minigame > 0 && [
        hasOwn(seat) && atFirst > 0 && investigators(player.investigators, atFirst),
        mode === "rivals" &&
          h(
            "span.score",
            { role: "img", "aria-label": sayCounted("{n} point", "{n} points", player.score) },
            signed(player.score),
          ),
      ],
      h("span.notes", {}, worded(notes(player, mode === "rivals").join(" · "))),
    ),
  );
  return h("ol.scores", { key: "scores", "aria-label": say("Detectives") }, rows);
}

/** @param {Picture} picture */
export function display(picture) {
  const faces = picture.display.map((card) => cardFace(picture, card));
  return (
    faces.length > 0 &&
    h("ul.display", { key: "display", "aria-label": say("Evidence cards") }, faces)
  );
}

/** A suspect or a crime also says where its tile lies. @param {Picture} picture @param {string} card */
export function cardFace({ cards, places }, card) {
  const place = places.find(({ suspect, crime }) => card === suspect || card === crime);
  return h(
    "li.card",
    { key: card, class: cards[card].kind },
    cardIcon(cards, card),
    h("span", { translate: "no" }, card, place && h("small", {}, spoken(", "), place.name)),
  );
}

/** Newest first, so that whatever does not fit is old. @param {Picture} picture */
export function log({ log, players, moves }, most = log.length) {
  const entries = log.map(({ seat, text }, index) =>
    h("li", { key: moves - log.length + index }, symbol(players[seat].colour), worded(text)),
  );
  const latest = entries.slice(-most).reverse();
  return h("ol.log", { key: "log", "aria-label": say("Latest moves") }, latest);
}

/** @param {string[]} alerts */
export const warnings = (alerts) => alerts.map((alert) => h("p", {}, worded(alert)));

/** The way in, or how to open one: a QR code of a loopback address would lead nowhere. @param {Join} join */
export function invitation(join) {
  if (reachable(join)) return joinCode(join);
  if (join.by_invitation) {
    return h("p", {}, say("Phones cannot reach this address. Join a Wi-Fi, and start the table again."));
  }
  return h(
    "div.invitation",
    {},
    h(
      "div",
      {},
      h("b", {}, say("Real phones")),
      h("p", {}, say("For a QR code here, start the table with this option:")),
      h("code", { translate: "no" }, "--host 0.0.0.0"),
    ),
  );
}

/** @param {Join} join */
export const reachable = ({ url }) => !LOOPBACK.test(new URL(url).hostname);

/** @param {Join} join */
function joinCode({ url, wifi, by_invitation }) {
  const invite = by_invitation ? INVITATION : "";
  if (by_invitation && !invite) return h("p", {}, say("The QR code is on the host’s screen."));
  const address = invite ? withInvitation(url) : url;
  return h(
    "div.invitation",
    { key: "invitation" },
    // The address is in the query only so that a new one is fetched when it changes.
    h("img", {
      src: `/join.svg?${new URLSearchParams({ url, invite })}`,
      alt: say("QR code of the table’s address"),
    }),
    h(
      "div",
      {},
      h("b", {}, say("Scan to join")),
      h("p.address", { translate: "no" }, address.replace(/^http:\/\/|\/$/g, "")),
      wifi &&
        h(
          "p.wifi",
          {},
          say("On Wi-Fi “{wifi}”: stay connected, or turn mobile data off.", { wifi }),
        ),
    ),
  );
}

/** @param {number} left @param {number} atFirst */
function investigators(left, atFirst) {
  const label = sayCounted("{n} investigator left", "{n} investigators left", left);
  return h(
    "span.investigators",
    { role: "img", "aria-label": label },
    Array.from({ length: atFirst }, (_, index) =>
      h("span", { class: index >= left && "spent" }, icon("investigator")),
    ),
  );
}

/** @param {Detective} player @param {boolean} ownCase */
function notes(player, ownCase) {
  const wrong = player.attempts.map((cards) => say("Wrong: {cards}", { cards: cards.join(", ") }));
  const values = { cards: (player.case || []).join(", ") };
  const outcome = player.solved ? say("Solved: {cards}", values) : say("Unsolved: {cards}", values);
  const ofTheCase = player.case ? [outcome] : [...wrong.reverse(), standing(player)];
  return [
    player.winner && say("Winner"),
    player.kind === "handheld" && !player.connected && say("Away"),
    ...(ownCase ? ofTheCase : [standing(player)]),
  ].filter(Boolean);
}

/** @param {Detective} player */
export function standing({ name, kind, bot, notebook }) {
  if (kind === "no-device") return say("no handheld");
  const words = STANDINGS[bot || notebook] || "";
  return name.toLowerCase().startsWith(words.toLowerCase()) ? "" : words;
}
