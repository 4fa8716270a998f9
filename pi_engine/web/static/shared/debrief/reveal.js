// The end of a case: everyone's suspect, crime and hide-out, and what each scored.

/** @import {CaseResult, Faces, Results} from "../types.js" */
import { h, spoken } from "../dom.js";
import { cardIcon, symbol } from "../icons.js";
import { say, sayCounted } from "../say.js";
import { named, signed } from "../words.js";
import { curve } from "./curve.js";
import { signOf, skillAndLuck } from "./figures.js";

/**
 * @param {Results} results
 * @param {number} index Of the case.
 * @param {Faces} faces
 * @param {{own?: number, brief?: boolean, rows?: number[]}} [options] The `own` seat comes first.
 *   A `brief` reveal has only the cards, and stands beside the winners in their order.
 *   `rows` are the bounds of a slice.
 */
export function reveal(results, index, faces, { own = -1, brief = false, rows = [] } = {}) {
  const all = results.cases[index];
  if (results.shared) return sharedCase(all[0], faces);
  const seats = brief
    ? results.final.map(({ seat }) => seat)
    : [...all.keys()].sort(
        (a, b) => Number(b === own) - Number(a === own) || all[b].points - all[a].points || a - b,
      );
  const drawn = seats.map((seat, order) => {
    const [result, { name, colour }] = [all[seat], results.players[seat]];
    return h(
      "li",
      { key: seat, class: seat === own && "own", "data-colour": colour, style: { "--order": order } },
      h(
        "div.who",
        {},
        h("b", {}, symbol(colour), named(name)),
        h("p", {}, outcome(result)),
        result.guesses.length > 0 && guesses(result, results),
      ),
      exhibits(result.cards, faces),
      !brief && [
        curve(result, colour, all),
        skillAndLuck(result),
        movingScore(result),
      ],
    );
  });
  const props = { key: `reveal-${index}-${rows}`, class: brief && "brief" };
  return h("ol.reveal", props, drawn.slice(...rows));
}

/** The one case that all shared, and how it was narrowed down. @param {CaseResult} result @param {Faces} faces */
const sharedCase = (result, faces) =>
  h(
    "ol.reveal.shared",
    { key: "reveal" },
    h(
      "li.own",
      { style: { "--order": 0, "--seat": "var(--brass)" } },
      exhibits(result.cards, faces),
      result.cases_left[0] > 1 && curve(result, undefined, [result]),
    ),
  );

/** Each side guess as its owner's symbol, with a tick or a cross. @param {CaseResult} result @param {Results} results */
const guesses = (result, { players }) =>
  h(
    "p.guesses",
    {},
    say("Guesses:"),
    result.guesses.map(({ owner, right, text }) =>
      h(
        "span",
        { role: "img", "aria-label": text, title: text, class: right && "right" },
        symbol(players[owner].colour),
        right ? "✓" : "✕",
      ),
    ),
  );

/** @param {string[]} cards @param {Faces} faces */
const exhibits = (cards, faces) =>
  h(
    "ul.solution",
    { translate: "no" },
    cards.map((card, part) =>
      h(
        "li",
        { class: faces[card].kind, style: { "--part": part } },
        cardIcon(faces, card),
        h("span", {}, card),
      ),
    ),
  );

/** @param {CaseResult} result */
const outcome = ({ solved_in: round, wrong_attempts: wrong }) => [
  h("span", {}, round === null ? say("Unsolved") : say("Solved in round {round}", { round })),
  " ",
  wrong > 0 && h("span", {}, sayCounted("{n} wrong attempt", "{n} wrong attempts", wrong)),
];

/** The old score rolls away, and the new one takes its place. @param {CaseResult} result */
const movingScore = ({ score, points }) =>
  h(
    "div.moving-score",
    {},
    spoken(sayCounted("{n} point", "{n} points", score)),
    h(
      "span.roller",
      { "aria-hidden": "true", class: points !== 0 && "rolls" },
      h("span", {}, h("span", {}, signed(score - points)), h("span", {}, signed(score))),
    ),
    h(
      "span.gain",
      { class: points < 0 && "loss" },
      points !== 0 && signOf(points) + Math.abs(points),
    ),
  );
