// The board as it is built: at each location a suspect tile, a panel, a crime tile and a button.

/** @import {Kind, Picture} from "../shared/types.js" */
import { h } from "../shared/dom.js";
import { COLOURS, cardIcon } from "../shared/icons.js";
import { display, invitation, scores } from "../shared/panels.js";
import { placeInWords } from "../shared/words.js";
import { KEYS } from "./buttons.js";

/** @param {Picture} picture @param {() => void} chord */
export function board(picture, chord) {
  return [
    picture.places.map((_, location) => brick(picture, location)),
    h("div.plate.north.west", { key: "lamps" }, h("h2", {}, "Lamps"), lampKey()),
    h("div.plate.north.east", { key: "join" }, picture.join && invitation(picture.join)),
    h(
      "div.plate.south.west",
      { key: "gestures" },
      picture.activity === "playing" && gestures(chord),
    ),
    h("div.plate.south.east", { key: "scores" }, scores(picture)),
    h("div.tray", { key: "tray" }, display(picture) || h("p", {}, "Nine evidence cards go here.")),
  ];
}

/** @param {Picture} picture @param {number} location */
function brick(picture, location) {
  const { name, x, y, suspect, crime } = picture.places[location];
  const symbols = COLOURS.map((colour) => h("i.icon.symbol", { "data-colour": colour }));
  const canvas = { width: 8, height: 8 };

  /** @param {Kind} kind @param {string | null} card */
  const tile = (kind, card) =>
    card
      ? h("span.tile.laid", { class: kind }, cardIcon(picture.cards, card), caption(card))
      : h("span.tile", { class: kind });

  return h(
    "button.brick",
    {
      key: location,
      "data-location": location,
      "data-marked": picture.marked.includes(location),
      "aria-label": placeInWords(picture, location),
      "aria-keyshortcuts": KEYS[location],
      style: { "--x": x, "--y": y },
    },
    h("span.street", {}, `${name} `),
    tile("suspect", suspect),
    h("span.rows", {}, symbols),
    h("span.panel", {}, h("canvas.lamps", canvas), h("canvas.glow", canvas)),
    h("span.columns", {}, symbols),
    tile("crime", crime),
    h("span.knob", { "data-key": KEYS[location] }),
  );
}

/** @param {string} card */
function caption(card) {
  const letters = Math.max(...card.split(" ").map((word) => word.length));
  return h("span", { style: { "--letters": letters } }, `${card} `);
}

function lampKey() {
  /** @param {string} look @param {string} name @param {string} meaning */
  const row = (look, name, meaning) =>
    h("li", {}, h("i.sample", { class: look }), h("b", {}, name), meaning);
  return h(
    "ul",
    {},
    row("disc", "Disc", "right here"),
    row("cube", "Cube", "next door"),
    row("miss", "Miss", "neither"),
    row("offer", "White", "a card to take"),
  );
}

/** @param {() => void} chord */
function gestures(chord) {
  return [
    h("p", {}, h("b", {}, "Press"), " a place to select it."),
    h("p", {}, h("b", {}, "Tap"), " it for the next choice."),
    h("p", {}, h("b", {}, "Hold"), " it to make the move."),
    h(
      "button.tool",
      { onclick: chord, title: "Or right-click a place" },
      "Press two at once: solve",
    ),
  ];
}
