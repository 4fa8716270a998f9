// The strip above the map, and the log that it opens.

/** @import {Notebook} from "./notebook.js" */
/** @import {HeldView, LoggedMove, Picture} from "../../shared/types.js" */
import { byId, h, render, spoken } from "../../shared/dom.js";
import { icon, symbol } from "../../shared/icons.js";
import { scores } from "../../shared/panels.js";
import { say } from "../../shared/say.js";
import { named, progress, worded } from "../../shared/words.js";
import { openDialog } from "../back.js";
import { face, tokens } from "../pieces.js";
import { howToSolve, objectionTo } from "./solution.js";

const KEEP_UNMARKED = say("Rule these three out in your head. Marks on them could give them away.");
const GOAL = say("Your case is one suspect, one crime and one hide-out. You must work out which.");
/** So many moves fit the strip as sentences. More are shown in short. */
const MOST_SENTENCES = 2;
const MOST_MOVES = 4;
const MOST_IN_HISTORY = 12;

const logDialog = /** @type {HTMLDialogElement} */ (byId("log"));

/** @param {Notebook} notebook @param {HeldView | null} held @param {string[]} alerts */
export function strip(notebook, held, alerts) {
  const [look, text] = message(notebook, held, alerts) ?? [];
  return h(
    "button.strip-news",
    { class: look, "aria-haspopup": "dialog", onclick: () => openLog(notebook, alerts) },
    text ? h("span.lines", {}, worded(text)) : news(notebook),
    latestMoves(notebook),
    spoken(say("Open the log")),
  );
}

/** The latest moves, newest first. Only a tablet shows them. @param {Notebook} notebook */
const latestMoves = ({ picture, view }) =>
  h(
    "span.history",
    { key: "history", "aria-hidden": "true" },
    view.log
      .slice(-MOST_IN_HISTORY)
      .reverse()
      .map((move) => sentence(picture, move)),
  );

/** The coach's move, if the held key shows it. @param {Notebook} notebook @param {HeldView} held */
export const advice = ({ task }, { coached, move }) => (coached || task === "move" ? move : null);

/** What takes the place of the news, the most urgent first. @param {Notebook} notebook @param {HeldView | null} held @param {string[]} alerts */
function message(notebook, held, alerts) {
  const { view, task, clue, card } = notebook;
  const solving = task === "solution";
  const why = !task && card && !clue && view.help?.ruled_out[card];
  return [
    ["secret", held && (advice(notebook, held)?.text ?? KEEP_UNMARKED)],
    ["warning", solving && objectionTo(notebook)],
    ["warning", alerts.join(" ")],
    ["prompt", why],
    ["prompt", view.prompt],
    ["prompt", solving && howToSolve(notebook)],
    ["prompt", !view.log.length && GOAL],
  ].flatMap(([look, text]) => (text ? [[String(look), text]] : []))[0];
}

/** The moves since the player's own last one, or that one itself. @param {Notebook} notebook */
function news({ view: { log, seat, last_turn, shared }, picture }) {
  const own = log.findLastIndex((move) => move.seat === seat);
  const since = log.slice(own + 1 < log.length ? own + 1 : own).slice(-MOST_MOVES);
  const solvers = since.filter((move) => move.kind === "right" && move.seat !== seat);
  if (last_turn || solvers.length) {
    const names = picture.players
      .filter((player, at) => player.solved && at !== seat)
      .map(({ name }) => name);
    const solved =
      names.length === 1
        ? say("{name} has solved.", { name: names[0] })
        : say("Solved: {names}.", { names: names.join(", ") });
    const warning = shared
      ? [say("Solve now to win.")]
      : [last_turn && say("This is your last turn."), solved];
    return h(
      "span.lines.alarm",
      {},
      h("b", {}, warning.filter(Boolean).join(" ")),
      since.slice(-1).map((move) => sentence(picture, move)),
    );
  }
  return since.length > MOST_SENTENCES
    ? h(
        "span.lines.short",
        {},
        since.map((move) => inShort(picture, move)),
      )
    : h(
        "span.lines",
        {},
        since.map((move) => sentence(picture, move)),
      );
}

/** @param {LoggedMove} move */
const isQuestion = ({ kind }) => kind === "card" || kind === "investigator";

/** The answer follows as tokens, which show even if the sentence is cut short. @param {Picture} picture @param {LoggedMove} move */
function sentence({ players }, move) {
  const { colour } = players[move.seat];
  return h(
    "span.line",
    { key: move.text, "data-colour": colour },
    symbol(colour),
    worded(move.text),
    isQuestion(move) && tokens(move),
  );
}

/** @param {Picture} picture @param {LoggedMove} move */
function inShort({ players }, move) {
  const { seat, kind, cards, text } = move;
  const asked = isQuestion(move);
  return h(
    "span.line",
    {
      key: text,
      "data-colour": players[seat].colour,
      role: "img",
      "aria-label": text,
    },
    h("i.icon.symbol"),
    kind === "investigator" && icon("investigator"),
    h(
      "span",
      {},
      asked ? named(cards[0]) : kind === "right" ? say("Solved") : say("Wrong attempt"),
    ),
    asked && tokens(move),
  );
}

/** @param {Notebook} notebook @param {string[]} alerts */
function openLog(notebook, alerts) {
  render(byId("log-entries"), entries(notebook, alerts));
  openDialog(logDialog);
}

/** The log is drawn only while it is open, so that it slows no tap. @param {Notebook} notebook @param {string[]} alerts */
export const log = (notebook, alerts) => logDialog.open && entries(notebook, alerts);

/** Everyone's standing, and every move of the case, newest first. @param {Notebook} notebook @param {string[]} alerts */
function entries(notebook, alerts) {
  const { picture, view } = notebook;
  const rounds = [...new Set(view.log.map(({ round }) => round))].reverse();
  return [
    [...alerts, view.prompt].map((text) => text && h("p.text.strong", {}, worded(text))),
    h("p.quiet", {}, progress(picture).join(" · ")),
    scores(picture),
    rounds.map((round) => [
      h("h3", { key: `round ${round}` }, say("Round {number}", { number: round })),
      view.log
        .filter((move) => move.round === round)
        .reverse()
        .map((move) => entry(notebook, move)),
    ]),
  ];
}

/** A tap on it shows the place on the map. @param {Notebook} notebook @param {LoggedMove} move */
function entry(notebook, move) {
  const { picture } = notebook;
  const { seat, kind, cards, text } = move;
  const lamp = kind === "investigator" ? kind : picture.cards[cards[0]].kind;
  return h(
    "button.item.logged",
    {
      key: text,
      "data-colour": picture.players[seat].colour,
      onclick: () => notebook.show(cards[0], lamp),
    },
    h("i.icon.symbol"),
    kind === "investigator"
      ? h("span.face.badge", {}, icon("investigator"))
      : kind === "card" && face(picture.cards, cards[0]),
    worded(text),
    h(
      "span.result",
      { "aria-hidden": "true" },
      kind === "wrong" ? "✗" : kind === "right" ? "✓" : tokens(move),
    ),
  );
}
