// What stands in the map's four empty corners: counts, the hint button, and strokes or the legend.

/** @import {Notebook} from "./notebook.js" */
/** @import {HeldView, OwnClue} from "../../shared/types.js" */
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { say, sayAs, sayCounted } from "../../shared/say.js";
import { token } from "../pieces.js";

const NUMBERS = new Intl.NumberFormat(document.documentElement.lang);

/** @param {Notebook} notebook @param {HeldView | null} held */
export function corners(notebook, held) {
  const { clue, task, picture, view } = notebook;
  const [left, right] = clue && !task ? strokes(notebook, clue) : legend(notebook);
  // A puzzle's clues all have the first seat's colour.
  const { colour } = picture.players[picture.mode === "puzzle" ? 0 : view.seat];
  return [
    h("div.corner.north.west", { key: "counts" }, counts(notebook, held)),
    h("div.corner.north.east", { key: "hint" }, hintButton(notebook)),
    h("div.corner.south.west", { key: "left", "data-colour": colour }, left),
    h("div.corner.south.east", { key: "right", "data-colour": colour }, right),
  ];
}

/** @param {number} cases */
export const casesInWords = (cases) =>
  say("Possible cases: {number}", { number: NUMBERS.format(cases) });

/** @param {Notebook} notebook @param {HeldView | null} held */
function counts({ picture, view }, held) {
  const left = picture.players[view.seat].investigators;
  const cases = held?.cases ?? view.help?.cases;
  const label = sayCounted("{n} investigator left", "{n} investigators left", left);
  return [
    picture.investigators > 0 && h(
      "p.count",
      { role: "img", "aria-label": label },
      h("span.face.badge", {}, icon("investigator")),
      `× ${left}`,
    ),
    cases !== undefined &&
      h(
        "p.cases",
        { role: "img", "aria-label": casesInWords(cases) },
        h("b", {}, NUMBERS.format(cases)),
        " ",
        sayCounted("possible case", "possible cases", cases),
      ),
  ];
}

/** The moon over the city. Above the plain level it is the way to ask for help. @param {Notebook} notebook */
function hintButton(notebook) {
  const { help, playing } = notebook.view;
  if (!help || !playing) return h("i.moon");
  return h("button.moon", { onclick: () => notebook.askFor("check") }, say("Hint"));
}

/** The last stroke is always "the rest". @param {Notebook} notebook @param {OwnClue} clue */
function strokes(notebook, { location, lamp, strokes }) {
  const buttons = strokes.map(({ label, cards }, index) =>
    h(
      "button.action.stroke",
      {
        key: `${location} ${lamp} ${index}`,
        class: index < strokes.length - 1 && "these",
        onclick: () => notebook.mark(cards, "crossed"),
      },
      label,
    ),
  );
  return [buttons.slice(0, -1), buttons.slice(-1)];
}

/** @param {Notebook} notebook */
function legend({ picture }) {
  /** @param {import("../../shared/dom.js").Child} sign @param {string} means */
  const row = (sign, means) => h("p.key-row", {}, sign, h("span", {}, means));
  /** @param {string} shape @param {string} name */
  const sign = (shape, name) => h("span", { role: "img", "aria-label": name }, token(shape));
  return [
    [
      row(sign("disc", say("Disc")), sayAs("a disc means", "right here")),
      row(sign("cube", say("Cube")), sayAs("a cube means", "next door")),
      row(sign("miss", say("Miss")), sayAs("a miss means", "neither")),
    ],
    picture.mode !== "puzzle" && [row(h("span.face.location", { "data-offered": true }), sayAs("a card is", "on offer"))],
  ];
}
