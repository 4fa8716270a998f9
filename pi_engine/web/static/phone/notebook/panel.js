// The panel under the map: the selected place, a move to confirm, a hint, or the cards on offer.

/** @import {HintStep, Notebook, Question} from "./notebook.js" */
/** @import {Kind} from "../../shared/types.js" */
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { say, sayAs, sayCounted } from "../../shared/say.js";
import { named, worded } from "../../shared/words.js";
import { KINDS, cardAt, cardInWords } from "../city.js";
import { face } from "../pieces.js";
import { cancelButton, confirmButton } from "./buttons.js";
import { solutionPanel } from "./solution.js";

const A_CARD_ASKS = {
  suspect: say("It asks whether this is your suspect, or yours is next door."),
  crime: say("It asks whether this is your crime, or yours is next door."),
  location: say("It asks whether this is your hide-out, or yours is next door."),
};
/** @type {Record<HintStep, [HintStep, string] | null>} */
const NEXT_HINT = {
  check: ["nudge", say("A nudge")],
  nudge: ["reason", say("The reason")],
  reason: ["move", say("The move")],
  move: null,
};

/** @param {Notebook} notebook */
export function panel(notebook) {
  const { task, question, hintStep, place, picture } = notebook;
  /** @param {string} look @param {string} label @param {import("../../shared/dom.js").Child} content */
  const section = (look, label, content) =>
    h(
      "section.panel",
      { id: "panel", class: look, tabindex: -1, "aria-labelledby": "panel-name" },
      h("span", { id: "panel-name", key: "name", hidden: true }, worded(label)),
      content,
    );
  if (task === "solution")
    return section("rows", say("Is this your case?"), solutionPanel(notebook));
  if (task === "question" && question) {
    return section("asking", titleOf(question), questionPanel(notebook, question));
  }
  if (hintStep)
    return section("asking", hintText(notebook, hintStep), hintPanel(notebook, hintStep));
  if (place === null) return section("idle", say("Evidence cards"), cardsOnOffer(notebook));
  return section("rows", picture.places[place].name, placePanel(notebook, place));
}

/** @param {Notebook} notebook */
function cardsOnOffer(notebook) {
  const { picture, view, marks } = notebook;
  const order = (/** @type {string} */ card) => KINDS.indexOf(picture.cards[card].kind);
  const cards = [...picture.display].sort((a, b) => order(a) - order(b));
  const buttons = cards.map((card) =>
    h(
      "button",
      {
        key: card,
        "aria-label": card,
        translate: "no",
        onclick: () => notebook.show(card, picture.cards[card].kind),
      },
      face(picture.cards, card, {
        mark: marks.of(card),
        shaded: Boolean(view.help?.ruled_out[card]),
      }),
    ),
  );
  return [
    h(
      "p",
      {},
      view.playing && buttons.length
        ? say("Tap a place, or one of the cards on offer.")
        : say("Tap a place for a closer look."),
    ),
    h("div.offers", {}, buttons),
  ];
}

/** @param {Notebook} notebook @param {number} place */
function placePanel(notebook, place) {
  const { picture } = notebook;
  /** @type {Question[]} */
  const questions = [
    ...KINDS.map((kind) => ({
      kind: /** @type {const} */ ("card"),
      card: cardAt(picture, place, kind) ?? "",
    })),
    { kind: "investigator", card: picture.places[place].name },
  ];
  const allowed = questions.filter((question) => notebook.mayAsk(question));
  return [
    h(
      "div.cards",
      {},
      KINDS.map((kind) => markButton(notebook, place, kind)),
    ),
    h(
      "div.moves",
      { key: "questions", "data-count": allowed.length },
      allowed.map((question) => questionButton(notebook, question)),
      !allowed.length &&
        h("p.quiet", {}, say("Tap a card to cross it out, and again to circle it.")),
    ),
  ];
}

/** @param {Notebook} notebook @param {number} place @param {Kind} kind */
function markButton(notebook, place, kind) {
  const { picture, view, marks } = notebook;
  const card = cardAt(picture, place, kind);
  if (!card) {
    return h(
      "p.big-card.empty",
      { key: kind },
      h("span.face.blank"),
      h("span.label", {}, sayAs("tile", "blank")),
    );
  }
  const [mark, why] = [marks.of(card), view.help?.ruled_out[card]];
  const next = {
    null: say("Cross it out"),
    crossed: say("Circle it"),
    circled: say("Erase the mark"),
  };
  return h(
    "button.big-card",
    {
      key: card,
      "data-mark": mark,
      "aria-label": [`${cardInWords(card, { markOf: () => mark })}.`, why, next[mark ?? "null"]]
        .filter(Boolean)
        .join(" "),
      onclick: () => notebook.cycleMark(card),
    },
    face(picture.cards, card, { mark, shaded: Boolean(why) }),
    h("span.label", {}, named(card)),
  );
}

/** @param {Notebook} notebook @param {Question} question */
function questionButton(notebook, question) {
  const { kind, card } = question;
  const props = { key: `${kind} ${card}`, onclick: () => notebook.prepare(question) };
  if (kind === "card") {
    const label = say("Take {card}", { card });
    const picture = face(notebook.picture.cards, card);
    return h("button.action.primary", { ...props, "aria-label": label }, picture, say("Take"));
  }
  return h(
    "button.action.send",
    { ...props, "aria-label": say("Send an investigator") },
    icon("investigator"),
    h("span.long", {}, say("Send an investigator")),
    h("span.short", {}, say("Send")),
  );
}

/** @param {Question} question */
const titleOf = ({ kind, card }) =>
  kind === "card"
    ? say("Take {card}?", { card })
    : say("An investigator to {location}?", { location: card });

/** The confirming button is never where the button that opened it was. @param {Notebook} notebook @param {Question} question */
function questionPanel(notebook, question) {
  const { picture, view } = notebook;
  const isCard = question.kind === "card";
  const left = picture.players[view.seat].investigators;
  const explanation = isCard
    ? A_CARD_ASKS[picture.cards[question.card].kind]
    : sayCounted(
        "It counts the parts of your case here and next door. You have {n} left.",
        "It counts the parts of your case here and next door. You have {n} left.",
        left,
      );
  return [
    h(
      "div.question",
      {},
      isCard ? face(picture.cards, question.card) : h("span.face.badge", {}, icon("investigator")),
      h("p", {}, h("b", {}, worded(titleOf(question))), " ", explanation),
    ),
    h(
      "div.moves",
      { key: `${question.kind} ${question.card}` },
      confirmButton(notebook, isCard ? say("Yes, take it") : say("Yes, send one")),
      cancelButton(notebook),
    ),
  ];
}

/** @param {Notebook} notebook @param {HintStep} step */
const hintText = ({ view }, step) =>
  view.help?.[step]?.text ??
  say("The best move depends on the cards that you hold. Hold the key below to see it.");

/** @param {Notebook} notebook @param {HintStep} step */
function hintPanel(notebook, step) {
  const next = NEXT_HINT[step];
  return [
    h("div.question.hint", { role: "status", tabindex: 0 }, h("p", {}, worded(hintText(notebook, step)))),
    h(
      "div.moves",
      { key: step },
      next && h("button.action.primary", { onclick: () => notebook.askFor(next[0]) }, next[1]),
      cancelButton(notebook, say("Close")),
    ),
  ];
}
