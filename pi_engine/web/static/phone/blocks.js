// Draws the blocks of a menu screen: text, items and an entry.

/** @import {Choices} from "./choices.js" */
/** @import {Block, EntryBlock, Item, Screen, TextBlock} from "../shared/types.js" */
import { h, spoken } from "../shared/dom.js";
import { colourOf, icon, symbol } from "../shared/icons.js";
import { say, sayCounted } from "../shared/say.js";
import { worded } from "../shared/words.js";
import { phoneDebrief } from "./debrief.js";
import { saveDraft, textOf } from "./drafts.js";
import { drawsTheTable, isOnMap } from "./screen.js";

const QUIET_ZONE = 4;
/** In UTF-16 units, of which one emoji can take a dozen. So much still fits a message. */
const LONGEST_DRAFT = 300;

/** The secret has a place of its own, and unknown blocks have none. @param {Block} block @param {Screen} screen @param {Choices} choices */
export function drawBlock(block, screen, choices) {
  switch (block.type) {
    case "text":
      if (block.hint?.debrief) return phoneDebrief(block.hint.debrief, choices.redraw);
      return isOnMap(block) && screen.picture ? spoken(block.text) : text(block);
    case "menu":
      return menu(
        block.items.filter((item) => !(isOnMap(item) && drawsTheTable(screen))),
        choices,
      );
    case "entry":
      return entry(block, screen, choices);
    default:
      return null;
  }
}

/** A text with a hint is drawn in another way, but for one that points at places. @param {TextBlock} block */
function text({ text, style, rgb, qr, hint }) {
  if (hint && !hint.places) return null;
  const colour = colourOf(rgb);
  return [
    qr && qrCode(qr),
    text && h("p.text", { class: style }, colour && symbol(colour), worded(text)),
    hint?.spoken && spoken(hint.spoken),
  ];
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = [-QUIET_ZONE, -QUIET_ZONE, side, side].join(" ");
  return h(
    "svg.qr",
    { viewBox, role: "img", "aria-label": say("QR code") },
    h("path", { d: squares.join("") }),
  );
}

/** @param {Item[]} items @param {Choices} choices */
export function menu(items, choices) {
  const listed = items.filter(({ role }) => role !== "back");
  return (
    listed.length > 0 &&
    h(
      "div.menu",
      {},
      listed.map((item) => button(item, choices)),
    )
  );
}

/** @param {Item} item @param {Choices} choices */
function button(item, choices) {
  const { label, detail, rgb, hint } = item;
  const colour = hint?.colour ?? colourOf(rgb);
  const picture = hint?.location === undefined ? hint?.icon : `location-${hint.location}`;
  const looks = [hint?.primary && "primary", picture && "named"];
  return h(
    "button.item",
    {
      // A button that comes to mean something else is a new one, so a finger already on it misses.
      key: item.key,
      class: looks.filter(Boolean).join(" "),
      "data-colour": colour,
      ...pressable(item, choices),
    },
    colour && h("i.icon.symbol"),
    picture && icon(picture),
    h(
      "span",
      {},
      worded(label),
      detail && h("small", {}, spoken(". "), detail),
    ),
  );
}

/** @param {Item} item @param {Choices} choices */
export const pressable = (item, choices) => ({
  onclick: () => choices.choose(item),
  "aria-disabled": !choices.mayChoose(item) && "true",
  "data-sending": choices.isSending(item),
});

/** @param {EntryBlock} block @param {Screen} screen @param {Choices} choices */
function entry(block, screen, choices) {
  const text = textOf(screen, block);
  const tooLong = characters(text.trim()) > block.longest;
  const field = h(
    "label.entry",
    { key: "entry" },
    h("span", {}, block.label),
    h("input", {
      value: text,
      dir: "auto",
      maxlength: LONGEST_DRAFT,
      "aria-invalid": tooLong && "true",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "done",
      oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
        saveDraft(screen, target.value);
        choices.redraw();
      },
      onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
        void (key === "Enter" && choices.enter()),
    }),
    tooLong &&
      h("em", {}, sayCounted("At most {n} character.", "At most {n} characters.", block.longest)),
  );
  const send = () => choices.enter();
  const button = !block.with_choice && h("button.item", { onclick: send }, say("OK"));
  return h("div.entry-row", { key: `entry ${block.key}` }, field, button);
}

/** As a person counts them. Without a segmenter, the table alone judges the length. @param {string} text */
const characters = (text) => (Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].length : 0);
