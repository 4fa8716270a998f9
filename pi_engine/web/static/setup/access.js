// Watches whether this phone is let in, and shows the way in when it is not.

import { byId, h, render } from "../shared/dom.js";
import { recall, remember } from "../shared/memory.js";
import { pause } from "../shared/pause.js";
import { say, sayCounted } from "../shared/say.js";
import { steadily } from "../shared/steady.js";
import { dropQuestion } from "./confirm.js";
import { ask } from "./forms.js";

/** @typedef {{stage: "closed" | "barred" | "asking" | "announced" | "open", run: string, reason?: string, buttons: string, seconds: number, testing?: boolean}} Access */

const PATIENCE_MS = 4000;
const NEWS = "setup-news";

/** @type {Access | undefined} */
let access;
let latestRequest = 0;
let isSending = false;
let whyClosed = "";
let restarting = false;
let news = recall(NEWS) ?? "";
let whileClosed = news;
let onOpen = () => {};

/** Asks the table for ever how things stand. @param {() => void} opened Called each time that the phone is let in. */
export async function watchAccess(opened) {
  onOpen = opened;
  remember(NEWS, "");
  for (;;) {
    if (!isSending) await send("GET");
    const isWaiting = access?.stage === "asking" || access?.stage === "announced" || restarting;
    await pause(isWaiting ? 400 : 1000);
  }
}

/** Hides the forms. The page loads itself again when the table is back, and then says this. @param {string} words */
export function expectRestart(words) {
  remember(NEWS, words);
  restarting = true;
  draw();
}

/** Shows a message at the top of the page. @param {string} words */
export function showTrouble(words) {
  news = words;
  draw();
}

/** Says this in place of the forms if set-up closes, as it may in a long job. @param {string} words */
export function showWhileClosed(words) {
  whileClosed = words;
  draw();
}

/** Asks for access (POST), gives it up (DELETE) or looks (GET), and draws the answer. @param {string} method */
async function send(method) {
  const [number, timeout] = [++latestRequest, new AbortController()];
  setTimeout(() => timeout.abort(), PATIENCE_MS);
  /** @type {Access | null} */
  const seen = await ask("access", method, undefined, timeout.signal).catch(() => null);
  if (number !== latestRequest) return;
  byId("offline").textContent =
    seen || restarting ? "" : say("The table does not answer. Is this phone on its Wi-Fi?");
  if (!seen) return;
  if (access && access.run !== seen.run) return location.reload();
  const before = access?.stage;
  if (seen.stage !== "closed" || method !== "GET") whyClosed = "";
  else if (before === "asking")
    whyClosed = say("Nobody held the buttons in time, or the players have dismissed the request.");
  else if (before === "announced") whyClosed = say("Someone at the table has vetoed it.");
  else if (before === "open") whyClosed = say("Set-up has closed. What you typed is still here.");
  if (seen.stage !== "open") {
    news = "";
    dropQuestion();
  }
  if (method === "DELETE" || (seen.stage === "open" && before !== "open")) whileClosed = "";
  access = seen;
  draw();
  if (seen.stage === "open" && before !== "open") onOpen();
}

/** @param {string} label @param {string} method */
function button(label, method, look = "") {
  async function onclick() {
    if (isSending) return;
    isSending = true;
    await send(method);
    isSending = false;
  }
  return h("button.tool", { class: look, key: label, onclick }, label);
}

function draw() {
  steadily("table", () => {
    byId("inside").hidden = restarting || access?.stage !== "open";
    byId("stop-test").hidden = !access?.testing;
    if (restarting) render(byId("access"), h("p.notice", {}, say("The table is restarting…")));
    else if (access) {
      const aside = access.stage !== "open" && whileClosed && h("p.notice", {}, whileClosed);
      render(byId("access"), [aside, contents(access)].flat());
    }
  });
}

/** @param {Access} seen */
function contents({ stage, reason, buttons, seconds }) {
  if (stage === "barred" || stage === "announced") return h("p.notice", {}, reason);
  if (stage === "open") {
    const left = sayCounted(
      "Open for {n} more minute.",
      "Open for {n} more minutes.",
      Math.ceil(seconds / 60),
    );
    return [
      h("div.row", {}, h("p.quiet", {}, left), button(say("Close set-up"), "DELETE")),
      reason && h("p.notice.refused.urgent", {}, reason),
      news && h("p.notice", {}, news),
    ];
  }
  if (stage === "closed") {
    return [
      whyClosed && h("p.notice.refused", {}, whyClosed),
      reason && h("p.notice", {}, reason),
      h(
        "p",
        {},
        say(
          "Set-up opens only for someone at the table. You will be asked to hold two buttons on the board.",
        ),
      ),
      button(say("Open set-up"), "POST", "main"),
    ];
  }
  return [
    h("p.call", {}, say("Hold {buttons} together until the board answers.", { buttons })),
    h(
      "p.quiet",
      {},
      say(
        "This works on a dark board too. If nothing happens, use other buttons. If the buttons are not wired as in the guide, finish the self-test first.",
      ),
    ),
    h("div.row", {}, button(say("Use other buttons"), "POST"), button(say("Cancel"), "DELETE")),
  ];
}
