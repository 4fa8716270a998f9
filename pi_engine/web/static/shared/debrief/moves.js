// One case, move by move: a row of the moves, what the solver makes of one, and the map just then.

/** @import {Child} from "../dom.js" */
/** @import {Clue, MoveNote, Picture, ReportedCase, Results} from "../types.js" */
import { h } from "../dom.js";
import { say, sayAs } from "../say.js";
import { worded } from "../words.js";
import { count } from "./figures.js";

/**
 * @typedef {object} Highlights What a map should bring out for one move.
 * @property {number} seat
 * @property {string[]} shaded The cards that were ruled out before it.
 * @property {string[]} struck The cards that it ruled out.
 * @property {string[]} lit The cards that it asked about or named.
 * @property {string[]} better The better question, or the clues that an attempt contradicts.
 * @typedef {(picture: Picture, highlights: Highlights) => Child} DrawMap
 * @typedef {object} Position
 * @property {number | null} seat Whose moves to go through, or null for everyone's.
 * @property {number} at Which of those.
 * @property {(at: number) => void} go
 */

/** As in chess, so that a rating does not rest on colour alone. */
const SIGNS = { best: "★", fair: "✓", weak: "?", mistake: "✕" };

/** @param {Results} results @param {ReportedCase} reported @param {Position} position @param {DrawMap} drawMap */
export function moveByMove({ players, shared }, { picture, moves }, { seat, at, go }, drawMap) {
  const chosen = moves.filter((move) => shared || seat === null || move.seat === seat);
  if (!chosen.length) return h("p.quiet", {}, say("No moves in this case."));
  const shown = Math.max(0, Math.min(at, chosen.length - 1));
  const move = chosen[shown];
  // Only the clues to the mover's case bear on the move.
  const earlier = chosen.slice(0, shown + 1).filter((other) => shared || other.seat === move.seat);
  const clues = [...picture.clues, ...earlier.flatMap((other) => clueOf(picture, other))];
  const then = { ...picture, turn: move.seat, display: move.display, clues };
  return h(
    "div.move-by-move",
    { key: "move-by-move" },
    stepper(chosen, shown, go),
    verdict(move, players[move.seat].colour),
    h("div.move-map", {}, drawMap(then, highlights(picture, move)), mapKey(move)),
  );
}

/** What the highlights on the map mean. @param {MoveNote} move */
const mapKey = ({ question }) =>
  h(
    "ul.map-key",
    {},
    h("li", { "data-look": "lit" }, say("This move")),
    h("li", { "data-look": "better" }, question ? say("Best question") : say("Contradicted")),
    h("li", { "data-look": "struck" }, say("Ruled out by it")),
    h("li", { "data-look": "shaded" }, say("Ruled out before")),
  );

/** How a map should show that card. @param {Highlights | null} highlights @param {string | null} card */
export const lookOf = (highlights, card) =>
  /** @type {const} */ (["lit", "better", "struck", "shaded"])
    .filter((look) => card && highlights && highlights[look].includes(card))
    .join(" ") || null;

/** @param {MoveNote[]} moves @param {number} at @param {(at: number) => void} go */
function stepper(moves, at, go) {
  /** Not `disabled`, which would drop the keyboard's focus at either end. @param {string} sign @param {string} label @param {number} to */
  const arrow = (sign, label, to) => {
    const possible = to >= 0 && to < moves.length;
    const onclick = () => possible && go(to);
    return h("button.tool", { "aria-label": label, "aria-disabled": String(!possible), onclick }, sign);
  };
  const chips = moves.map(({ number, rating, text, label }, to) =>
    h(
      "button.rating",
      {
        key: number,
        "data-rating": rating,
        "aria-current": to === at && "step",
        "aria-label": `${text} ${label}`,
        onclick: () => go(to),
      },
      SIGNS[rating],
    ),
  );
  return h(
    "div.stepper",
    {},
    arrow("‹", sayAs("replay", "Previous"), at - 1),
    h("div.chips", {}, chips),
    arrow("›", sayAs("replay", "Next"), at + 1),
  );
}

/** @param {MoveNote} move @param {string} colour */
export function verdict(move, colour) {
  const { round, rating, label, text, explanation, question, left_before: before } = move;
  /** @param {string} name @param {number} cases @param {string} kind */
  const bar = (name, cases, kind) =>
    h(
      "div",
      { class: kind, style: { "--share": `${(100 * cases) / before}%` } },
      h("dt", {}, name),
      h("dd", {}, count(cases)),
    );
  return h(
    "section.verdict",
    { "data-rating": rating, "data-colour": colour, "aria-live": "polite" },
    h("h3", {}, label, h("small", {}, say("Round {number}", { number: round }))),
    h("p.deed", {}, worded(text)),
    h("p.why", {}, worded(explanation)),
    h(
      "dl.bars",
      {},
      bar(say("Possible cases"), before, "before"),
      question && [
        bar(say("Left on average"), question.expected_left, "expected"),
        bar(say("With the best question"), question.best_expected_left, "better"),
      ],
      bar(say("Really left"), move.left_after, "after"),
    ),
  );
}

/** @param {Picture} picture @param {MoveNote} move @returns {Clue[]} */
function clueOf({ places, cards }, { seat, question, text }) {
  if (!question) return [];
  const { card, investigator, discs, cubes } = question;
  const location = places.findIndex((p) => [p.name, p.suspect, p.crime].includes(card));
  const lamp = investigator ? "investigator" : cards[card].kind;
  return [{ seat, location, lamp, card, discs, cubes, text }];
}

/** @param {Picture} picture @param {MoveNote} move @returns {Highlights} */
export function highlights(picture, move) {
  const { seat, question, attempt, possible_before, possible_after } = move;
  const cards = Object.keys(picture.cards);
  return {
    seat,
    shaded: cards.filter((card) => !possible_before.includes(card)),
    struck: possible_before.filter((card) => !possible_after.includes(card)),
    lit: question ? [question.card] : attempt ? attempt.cards : [],
    better: attempt
      ? attempt.refuted_by
      : question && question.best !== question.card
        ? [question.best]
        : [],
  };
}
