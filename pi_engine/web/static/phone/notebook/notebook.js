// What the player is doing in the notebook: the selection, the move being prepared and the hint.
// All of it happens in the page. Only marks and confirmed moves go to the table.

/** @import {Lamp, Mark} from "../city.js" */
/** @import {Outbox} from "../outbox.js" */
/** @import {Kind, NotebookView, OwnClue, Picture} from "../../shared/types.js" */
import { announce } from "../../shared/dom.js";
import { say } from "../../shared/say.js";
import { SLIP_MS } from "../../shared/steady.js";
import { awaitBack } from "../back.js";
import { cardAt, cardInWords, placeOf } from "../city.js";
import { notify, notifyNotSent, notifyUnanswered, showSending } from "../notices.js";
import { Marks } from "./marks.js";
import { likelyCase } from "./solution.js";

/**
 * @typedef {{kind: "card" | "investigator", card: string}} Question
 * @typedef {Record<Kind, string | null>} Solution
 * @typedef {"check" | "nudge" | "reason" | "move"} HintStep
 */

/** @type {Record<string, Mark>} */
const NEXT_MARK = { null: "crossed", crossed: "circled", circled: null };

export class Notebook {
  /** Whether the table is showing this notebook now, and so takes its moves and marks. */
  current = false;
  /** @type {number | null} */
  place = null;
  /** The part of the selected place that was tapped. @type {Lamp | null} */
  lamp = null;
  /** What the panel shows in place of the selection. @type {"question" | "solution" | HintStep | null} */
  task = null;
  /** Prepared, perhaps while waiting. It is made only by `confirm`. @type {Question | null} */
  question = null;
  /** @type {Solution} */
  solution = { suspect: null, crime: null, location: null };
  sending = false;
  #selectedAt = 0;
  #outbox;
  #redraw;

  /** @param {NotebookView} view @param {Picture} picture @param {Outbox} outbox @param {() => void} redraw */
  constructor(view, picture, outbox, redraw) {
    this.view = view;
    this.picture = picture;
    this.marks = new Marks(this, outbox);
    this.#outbox = outbox;
    this.#redraw = redraw;
  }

  /** The player's own clue that is selected. @returns {OwnClue | undefined} */
  get clue() {
    return this.#cluesAt(this.place).find(({ lamp }) => lamp === this.lamp);
  }

  /** The card that is selected. */
  get card() {
    const { picture, place, lamp } = this;
    return place !== null && lamp && lamp !== "investigator" ? cardAt(picture, place, lamp) : null;
  }

  /** Follows what the table has sent. @param {NotebookView} view @param {Picture} picture */
  update(view, picture) {
    const [last, fresh] = [this.view, picture.moves - this.picture.moves];
    [this.view, this.picture, this.current] = [view, picture, true];
    const moved = fresh > 0 && view.log.slice(-fresh).some(({ seat }) => seat === view.seat);
    if (moved || !view.playing) [this.task, this.question] = [null, null];
    if (view.clues.length > last.clues.length) {
      ({ location: this.place, lamp: this.lamp } = view.clues[view.clues.length - 1]);
    }
    if (this.question && !this.mayAsk(this.question)) {
      notify(say("The {card} card is no longer on offer.", { card: this.question.card }));
      this.#dropQuestion();
    }
    if (this.question && view.on_turn && !last.on_turn) this.task = "question";
    if (view.selected !== null && view.selected !== last.selected) {
      [this.place, this.lamp, this.task] = [view.selected, null, null];
    }
    if (!view.help && this.hintStep) this.task = null;
    this.marks.save();
  }

  get hintStep() {
    return this.task === "question" || this.task === "solution" ? null : this.task;
  }

  /** @param {Question} question */
  mayAsk({ kind, card }) {
    const { playing, cards, locations } = this.view;
    return playing && (kind === "card" ? cards : locations).includes(card);
  }

  /**
   * A tap on the map. While solving it picks a card. Otherwise it selects the place, and each
   * further tap selects the player's next clue there, and at last nothing. A double tap
   * leaves the place selected.
   * @param {number} place @param {Lamp | null} lamp
   */
  tap(place, lamp) {
    if (this.task === "solution") {
      const kind = lamp && lamp !== "investigator" ? lamp : "location";
      return this.pick(kind, cardAt(this.picture, place, kind) ?? this.solution[kind]);
    }
    if (this.view.on_turn) this.question = null;
    const again = place === this.place && !this.task;
    const lamps = this.#cluesAt(place)
      .map((clue) => clue.lamp)
      .reverse();
    const card = lamp && lamp !== "investigator" && cardAt(this.picture, place, lamp);
    const explains = lamp && (lamps.includes(lamp) || (card && this.view.help?.ruled_out[card]));
    [this.place, this.task] = [place, null];
    if (!again) this.#selectedAt = Date.now();
    if (explains && !(again && lamp === this.lamp)) this.lamp = lamp;
    else if (!again) this.lamp = lamps[0] ?? null;
    else {
      this.lamp = lamps[(this.lamp ? lamps.indexOf(this.lamp) : -1) + 1] ?? null;
      if (!this.lamp && Date.now() - this.#selectedAt > SLIP_MS) this.place = null;
    }
    if (this.clue) announce([this.clue.text]);
    this.#redraw();
  }

  /** Selects a card's place, and the clue there if it is the player's. @param {string} card @param {Lamp} lamp */
  show(card, lamp) {
    [this.place, this.lamp, this.task] = [placeOf(this.picture, card), lamp, null];
    this.#redraw();
  }

  /** Goes from no mark to crossed out, circled and no mark again. @param {string} card */
  cycleMark(card) {
    this.mark([card], NEXT_MARK[String(this.marks.of(card))]);
  }

  /** @param {readonly string[]} cards @param {Mark} mark */
  mark(cards, mark) {
    this.marks.set(cards, mark);
    this.#showMarks(cards);
  }

  undo() {
    this.#showMarks(this.marks.undo());
  }

  /** @param {Question} question */
  prepare(question) {
    this.question = question;
    this.#turnTo("question");
  }

  beginSolving() {
    this.solution = likelyCase(this);
    this.#turnTo("solution");
  }

  /** @param {Kind} kind @param {string | null} card */
  pick(kind, card) {
    this.solution = { ...this.solution, [kind]: card };
    this.#redraw();
  }

  /** @param {HintStep} step */
  askFor(step) {
    this.#turnTo(step);
  }

  cancel() {
    if (this.task === "question") this.question = null;
    this.#turnTo(null);
  }

  /** Makes the move that the panel shows. */
  async confirm() {
    const { question, solution, view } = this;
    const move =
      this.task === "question" && question
        ? { kind: question.kind, cards: [question.card] }
        : { kind: "attempt", cards: [solution.suspect, solution.crime, solution.location] };
    if (this.sending || !view.on_turn || move.cards.includes(null)) return;
    if (!this.current) return notifyNotSent();
    notify("");
    this.#setSending(true);
    const message = { type: "move", key: view.key, after: this.picture.moves, ...move };
    if ((await this.#outbox.deliver(message)) === "unanswered") notifyUnanswered();
    this.#setSending(false);
    keepFocus();
  }

  /** @param {number | null} place */
  #cluesAt(place) {
    return this.view.clues.filter(({ location }) => location === place);
  }

  #dropQuestion() {
    this.question = null;
    if (this.task === "question") this.task = null;
  }

  /** @param {readonly string[]} cards */
  #showMarks(cards) {
    const markOf = (/** @type {string} */ card) => this.marks.of(card);
    announce([cards.map((card) => cardInWords(card, { markOf })).join(", ")]);
    this.#redraw();
  }

  /** @param {boolean} sending */
  #setSending(sending) {
    this.sending = sending;
    showSending(sending);
    this.#redraw();
  }

  /** @param {Notebook["task"]} task */
  #turnTo(task) {
    this.task = task;
    if (task) awaitBack();
    this.#redraw();
    focusPanel();
  }
}

/** The panel itself takes the focus, so that a key that is pressed twice confirms nothing. */
const focusPanel = () => document.getElementById("panel")?.focus();

const keepFocus = () => document.activeElement === document.body && focusPanel();
