// A handheld in a browser. A case in play is drawn as the notebook, and any other screen as a menu.

/** @import {Screen} from "../shared/types.js" */
import { announce, byId, h, render } from "../shared/dom.js";
import { Link } from "../shared/link.js";
import { say } from "../shared/say.js";
import { direct, offerSound } from "../shared/sounds.js";
import { worded } from "../shared/words.js";
import { closeDialogs, onBack, openedPage } from "./back.js";
import { Choices } from "./choices.js";
import { deviceToken, offerLanguages, ownKey } from "./device.js";
import { drawHeader } from "./header.js";
import { menuScreen } from "./menu-screen.js";
import { drawNotebook, heldInWords, rareItems } from "./notebook/draw.js";
import { forgetMarks } from "./notebook/marks.js";
import { Notebook } from "./notebook/notebook.js";
import { notify, tableIsBack } from "./notices.js";
import { Outbox } from "./outbox.js";
import { alertsOf, backOf, glanceAt, newsIn, secretOf, textsOf } from "./screen.js";
import { offerSecret, watchSecret } from "./secret.js";
import { INVITATION } from "../shared/invitation.js";
import { steadily } from "../shared/steady.js";

const OFFLINE = say("The table is not answering. Your seat is kept. Trying again…");
const HELLO = {
  type: "hello",
  protocol: 1,
  token: deviceToken(),
  device: "phone",
  language: document.documentElement.lang,
  invitation: INVITATION,
  /** The local date, as of each new connection. */
  get date() {
    const now = new Date();
    return new Date(+now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  },
};

/** The last screen, which stays up while the table is away. @type {Screen | null} */
let screen = null;
/** The latest case's. It outlasts the menus that open over it. @type {Notebook | null} */
let notebook = null;

const redraw = () => steadily("player", draw);
/** @param {object} message @returns {boolean} */
const send = (message) => link.send(JSON.stringify(message));
const outbox = new Outbox(send);
const choices = new Choices(outbox, redraw);
const link = new Link("/ws/handheld", {
  ping: JSON.stringify({ type: "ping" }),
  dropped() {
    choices.screen = null;
    if (notebook) notebook.current = false;
    outbox.lost();
    steadily("table", draw);
  },
  changed(online) {
    render(byId("offline"), !online && OFFLINE);
    if (online) send(HELLO);
  },
  received(data) {
    const message = JSON.parse(String(data));
    if (message.type === "screen") show(message);
    else if (message.type === "done") outbox.done(message.seq);
    else if (message.type === "refused" && message.code === "no-hello") send(HELLO);
    else if (message.type === "refused" && outbox.refused()) notify(message.reason);
  },
});

offerLanguages();
offerSound(byId("sound"), ownKey("own-sound"));
watchSecret(redraw, (held) => (notebook && screen?.notebook ? heldInWords(notebook, held) : []));
onBack(() => {
  const back = screen && backOf(screen);
  if (back) choices.choose(back);
  else if (notebook?.task) notebook.cancel();
});

/** @param {Screen} next */
function show(next) {
  const last = screen;
  const turnedPage = next.page !== last?.page && !(next.notebook && last?.notebook);
  screen = choices.screen = next;
  tableIsBack();
  updateNotebook(next);
  const expected = !last || (outbox.awaited && (turnedPage || next.notebook));
  steadily(notebook?.sending ? "move" : expected ? "player" : "table", () => {
    draw();
    if (!turnedPage) return;
    closeDialogs();
    scrollTo(0, 0);
  });
  if (turnedPage) {
    openedPage(Boolean(backOf(next)));
    if (last && document.hasFocus()) byId("title").focus({ preventScroll: true });
  }
  direct(textsOf(next).find(({ hint }) => hint?.spoken)?.hint?.spoken);
  announce(newsIn(next, last));
  if (next.attention && last && !last.attention && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(120);
  }
  if (parent !== window) parent.postMessage(glanceAt(next), location.origin);
}

/** Keeps one notebook for as long as a case is open. @param {Screen} screen */
function updateNotebook({ notebook: view, picture }) {
  if (notebook) notebook.current = false;
  // Fewer moves than before mean that the case has been dealt again.
  if (picture && (picture.turn === null || picture.moves < (notebook?.picture.moves ?? 0))) {
    notebook = null;
    forgetMarks();
  }
  if (!view || !picture) return;
  if (notebook?.view.key !== view.key) notebook = new Notebook(view, picture, outbox, redraw);
  notebook.update(view, picture);
}

function draw() {
  if (!screen) return;
  const open = screen.notebook ? notebook : null;
  const alerts = alertsOf(screen).map(({ text }) => text);
  document.title = `${screen.title} · P.I.`;
  document.body.classList.toggle("stale", !choices.screen);
  document.body.classList.toggle("playing", Boolean(open));
  document.body.classList.toggle("lesson", Boolean(open?.view.lesson));
  if (screen.picture) document.documentElement.classList.toggle("calm", screen.picture.calm);
  offerSecret(secretOf(screen));
  byId("no-secret").hidden = !open || open.view.shared || Boolean(secretOf(screen));
  drawHeader(screen, open ? rareItems(screen) : [], choices);
  const { main, undo, solve, log } = open
    ? drawNotebook(open, screen, choices)
    : { main: menuScreen(screen, choices), undo: null, solve: null, log: null };
  render(byId("screen"), main);
  render(byId("undo"), undo);
  render(byId("solve"), solve);
  render(byId("log-entries"), log);
  render(byId("warnings"), !open && alerts.map((text) => h("p", {}, worded(text))));
}
