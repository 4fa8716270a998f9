// A handheld in a browser: draws the screen that it was sent and reports what was chosen.

/** @import {Hand} from "./blocks.js" */
/** @import {Faces, Glance, Screen} from "../shared/types.js" */
import { announce, byId, h, render } from "../shared/dom.js";
import { symbol } from "../shared/icons.js";
import { Link } from "../shared/link.js";
import { drawBlock } from "./blocks.js";
import { casebook } from "./casebook.js";
import { offerSecret } from "./secret.js";
import { deviceToken } from "./token.js";

const REFUSAL_MS = 6000;
const HELLO = JSON.stringify({ type: "hello", protocol: 1, token: deviceToken(), device: "phone" });

/** @type {Screen | null} */
let screen = null;
/** @type {Faces} */
let faces = {};
/** @type {number | null} */
let openedPlace = null;
/** What was typed and is not yet on the table's screen, by the entry's label. @type {Map<string, string>} */
const drafts = new Map();
let refusalTimer = 0;

/** @type {Link} */
const link = new Link("/ws/handheld", {
  ping: JSON.stringify({ type: "ping" }),
  changed(online) {
    render(
      byId("offline"),
      !online && "The table is not answering. Your seat is kept. Trying again…",
    );
    if (online) link.send(HELLO);
  },
  received(data) {
    const message = JSON.parse(String(data));
    if (message.type === "screen") show(message);
    else if (message.type === "refused" && message.code === "no-hello") link.send(HELLO);
    else if (message.type === "refused") showRefusal(message.reason);
  },
});

/** @type {Hand} */
const hand = {
  choose(item) {
    hand.enter();
    send({ type: "choose", item: item.id });
  },
  textOf: (entry) => drafts.get(entry.label) ?? entry.text,
  type(entry, text) {
    drafts.set(entry.label, text);
    draw();
  },
  enter() {
    for (const entry of screen?.blocks.filter((block) => block.type === "entry") ?? []) {
      const text = hand.textOf(entry);
      if (text !== entry.text) send({ type: "enter", item: entry.id, text });
    }
  },
};

/** @param {object} message */
function send(message) {
  showRefusal("");
  link.send(JSON.stringify({ ...message, revision: screen?.revision }));
}

/** @param {string} reason */
function showRefusal(reason) {
  clearTimeout(refusalTimer);
  render(byId("refusal"), reason);
  if (reason) refusalTimer = setTimeout(showRefusal, REFUSAL_MS, "");
}

/** @param {Screen} next */
function show(next) {
  const last = screen;
  const turnedPage = next.page !== last?.page;
  screen = next;
  if (turnedPage) {
    drafts.clear();
    openedPlace = null;
  }
  for (const block of next.blocks) {
    if (block.type === "entry" && drafts.get(block.label) === block.text)
      drafts.delete(block.label);
  }
  draw();

  if (turnedPage) {
    scrollTo(0, 0);
    if (last && document.hasFocus()) byId("title").focus({ preventScroll: true });
  }
  const known = last ? wordsOf(last) : [];
  announce(wordsOf(next).filter((line) => !known.includes(line)));
  if (next.attention && last && !last.attention && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(120);
  }
  if (parent !== window) parent.postMessage(glanceAt(next), location.origin);
}

function draw() {
  if (!screen) return;
  const { title, page, colour, attention, blocks } = screen;
  const items = blocks.flatMap((block) => (block.type === "menu" ? block.items : []));
  const back = items.find(({ role }) => role === "back");
  const picture = textsOf(screen).find(({ hint }) => hint?.picture)?.hint?.picture;
  const places = items.filter(({ hint }) => hint?.location !== undefined);
  // A list of cards may hold a few locations. Only a list of nothing else is chosen on the map.
  const choosing =
    places.length > 0 && items.every(({ hint }) => !hint?.card || hint.location !== undefined);
  faces = picture?.cards ?? faces;

  /** @param {number} location */
  function tapped(location) {
    const item = choosing && places.find(({ hint }) => hint?.location === location);
    if (item) return hand.choose(item);
    openedPlace = openedPlace === location ? null : location;
    draw();
    document.querySelector(".detail")?.scrollIntoView({ block: "nearest" });
  }

  document.title = `${title} · P.I.`;
  if (picture) document.documentElement.classList.toggle("calm", picture.calm);
  render(
    byId("header"),
    h(
      "div.bar",
      { "data-colour": colour, "data-attention": attention },
      back && h("button.back", { key: page, onclick: () => hand.choose(back) }, back.label),
      h("h1", { id: "title", tabindex: -1 }, title),
      colour ? symbol(colour) : h("span.brand", {}, "P.I."),
    ),
  );
  render(
    byId("screen"),
    h(
      "div.blocks",
      { key: `page ${page}` },
      blocks.map((block) => drawBlock(block, hand)),
    ),
    picture && casebook(picture, { tapped, opened: openedPlace }, choosing),
  );
  offerSecret(
    blocks.find((block) => block.type === "secret"),
    faces,
  );
}

/** @param {Screen} screen */
const textsOf = ({ blocks }) => blocks.filter((block) => block.type === "text");

/** @param {Screen} screen */
const wordsOf = (screen) =>
  [screen.title, ...textsOf(screen).map(({ text }) => text)].filter(Boolean);

/** @param {Screen} screen @returns {Glance} */
const glanceAt = (screen) => ({
  colour: screen.colour ?? null,
  attention: Boolean(screen.attention),
  digit: textsOf(screen).find(({ style }) => style === "big")?.text ?? null,
});
