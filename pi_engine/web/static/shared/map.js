/** @import {Clue, Kind, Picture} from "./types.js" */
import { h } from "./dom.js";
import { cardIcon, icon, mark, symbol } from "./icons.js";
import { clueInWords, cluesAt, onOffer, placeInWords, underWay } from "./words.js";

/**
 * @typedef {object} Touch
 * @property {(location: number) => void} tapped
 * @property {number | null} opened The place whose detail shows.
 */

/** @param {Picture} picture @param {Touch | null} [touch] */
export function cityMap(picture, touch = null) {
  const places = picture.places.map((_, location) => place(picture, location, touch));
  return h(
    "div.map",
    { key: "map", role: "group", "aria-label": "The city" },
    places,
    underWay(picture) && legend(picture),
  );
}

/** @param {Picture} picture */
function legend({ turn }) {
  return h(
    "ul.legend",
    { "aria-label": "Clues" },
    h("li", {}, mark("disc"), h("b", {}, "Disc"), "right here"),
    h("li", {}, mark("cube"), h("b", {}, "Cube"), "next door"),
    h("li", {}, mark("miss"), h("b", {}, "Miss"), "neither"),
    turn !== null && h("li", {}, h("i.offered"), h("b", {}, "Card"), "on offer"),
  );
}

/** @param {Picture} picture @param {number} location */
export function placeDetail(picture, location) {
  const { name, suspect, crime, neighbours } = picture.places[location];
  const clues = cluesAt(picture, location).map((clue) =>
    h("li", {}, symbol(picture.players[clue.seat].colour), clueInWords(picture, clue)),
  );
  return [
    h("h3", {}, name),
    h(
      "p.tiles",
      {},
      [suspect, crime].map((card) => card && h("span", {}, cardIcon(picture.cards, card), card)),
    ),
    clues.length ? h("ul", {}, clues) : underWay(picture) && h("p", {}, "No clues here."),
    h(
      "p.quiet",
      {},
      `Next to ${neighbours.map((other) => picture.places[other].name).join(", ")}.`,
    ),
  ];
}

/** @param {Picture} picture @param {number} location @param {Touch | null} touch */
function place(picture, location, touch) {
  const { name, x, y, suspect, crime, neighbours } = picture.places[location];
  const clues = cluesAt(picture, location);
  const offers = onOffer(picture, location);
  const opened = touch?.opened ?? null;

  /** @param {Kind} kind @param {string | null} card */
  const strip = (kind, card) =>
    h(
      "span.strip",
      { class: card ? kind : "blank", "data-offered": card !== null && offers.includes(card) },
      card && kind !== "location" && cardIcon(picture.cards, card),
      h("span.name", {}, card && `${card} `),
      h(
        "span.marks",
        {},
        clues.filter(({ lamp }) => lamp === kind).map((clue) => evidence(picture, clue)),
      ),
    );

  const sent = clues.filter(({ lamp }) => lamp === "investigator");
  return h(
    touch ? "button.place" : "div.place",
    {
      key: location,
      style: { "--x": x, "--y": y },
      role: touch ? null : "img",
      "aria-label": placeInWords(picture, location),
      "data-marked": picture.marked.includes(location) || opened === location,
      "data-near": opened !== null && neighbours.includes(opened),
      onclick: touch && (() => touch.tapped(location)),
    },
    strip("location", name),
    strip("suspect", suspect),
    strip("crime", crime),
    h(
      "span.sent",
      {},
      sent.length > 0 && icon("investigator"),
      sent.map((clue) => report(picture, clue)),
    ),
  );
}

/** @param {Picture} picture @param {Clue} clue */
const evidence = ({ players }, { seat, discs, cubes }) =>
  mark(discs ? "disc" : cubes ? "cube" : "miss", players[seat].colour);

/** An investigator's answer: the player's symbol, then a pip for each piece. @param {Picture} picture @param {Clue} clue */
function report({ players }, { seat, discs, cubes }) {
  const pips = [...Array(discs).fill("disc"), ...Array(cubes).fill("cube")];
  return h(
    "span.report",
    { "data-colour": players[seat].colour },
    h("i.icon.symbol"),
    (pips.length ? pips : ["miss"]).map((piece) => h("i.pip", { class: piece })),
  );
}
