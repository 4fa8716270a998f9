// The forms for networks and the hotspot. A change may cut this phone off, so its preview is shown
// before it is made, and its outcome is fetched afterwards.

import { byId, h, render } from "../shared/dom.js";
import { pause } from "../shared/pause.js";
import { isolated, say } from "../shared/say.js";
import { steadily } from "../shared/steady.js";
import { needSaved } from "./choices.js";
import { agreed } from "./confirm.js";
import { drawDirections } from "./directions.js";
import { Refusal, ask, attempt, fieldOf, formOf, onSubmit, report, typedIn } from "./forms.js";
import { offerCards } from "./kit.js";

/**
 * @typedef {{name: string, signal: number | null, secured: boolean, known: boolean, joined: boolean}} Network
 * @typedef {import("./directions.js").Directions} Directions
 * @typedef {{networks: Network[], hotspot: Directions, home: Directions | null}} Whereabouts
 * @typedef {{question: string, parts: (string | Directions | null)[]}} Preview
 * @typedef {{words: string | null, busy: boolean, failed: boolean}} Progress
 */

const join = formOf("join");

/** Lists the networks, and tells a phone that was cut off by a change how that ended. */
export const loadNetworks = () =>
  attempt(join, async () => {
    /** @type {Progress} */
    const progress = await ask("wifi/progress");
    if (progress.busy || progress.failed) byId("wifi").setAttribute("open", "");
    return outcome(join, progress);
  });

async function scan() {
  const here = await ask("wifi");
  steadily("table", () => draw(here));
}

/** @param {Whereabouts} here */
function draw(here) {
  render(byId("networks"), here.networks.map(row));
  render(byId("hotspot-now"), drawDirections(here.hotspot));
  // A default gives way to whatever has been typed.
  fieldOf(formOf("hotspot"), "name").defaultValue = here.hotspot.wifi ?? "";
  fieldOf(formOf("hotspot"), "password").defaultValue = here.hotspot.password ?? "";
  offerCards(here);
}

/** @param {Network} network */
function row(network) {
  const { name, known } = network;
  function choose() {
    fieldOf(join, "name").value = name;
    fieldOf(join, "password").focus();
  }
  const forget = () => attempt(join, () => change(join, "wifi/forget", { name }));
  return h(
    "li",
    { key: name },
    h(
      "button.tool.network",
      { type: "button", onclick: choose },
      h("span", { translate: "no" }, isolated(name)),
      h("small", {}, notes(network)),
    ),
    known && h("button.tool", { type: "button", onclick: forget }, say("Forget")),
  );
}

/** @param {Network} network */
function notes({ signal, secured, known, joined }) {
  return [
    joined && say("The table is on it"),
    signal === null ? say("Out of range") : say("Signal {signal}%", { signal }),
    !joined && !secured && say("Needs no password"),
    // Whether a network has a password is known only while it is heard.
    !joined && secured && known && signal !== null && say("Its password is saved"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Shows a change's preview, and makes it if the owner agrees. @param {HTMLFormElement} form @param {string} path @param {object} typed */
async function change(form, path, typed) {
  needSaved();
  /** @type {Preview} */
  const preview = await ask(path, "POST", typed);
  const parts = preview.parts.map(
    (part) => part && (typeof part === "string" ? h("p", {}, part) : drawDirections(part)),
  );
  if (!(await agreed(preview.question, parts))) return;
  const progress = await ask(path, "POST", { ...typed, confirmed: true });
  // It stays on the page for as long as the table is out of reach.
  const kept = /** @type {HTMLElement} */ (form.querySelector(".preview"));
  steadily("table", () => render(kept, parts));
  const words = await outcome(form, progress).finally(() => steadily("table", () => render(kept)));
  form.reset();
  return words;
}

/** Waits for a change to end, and gives what to say of it. @param {HTMLFormElement} form @param {Progress} progress */
async function outcome(form, progress) {
  while (progress.busy) {
    report(form, progress.words ?? "");
    await pause(1000);
    progress = await ask("wifi/progress").catch(() => progress);
  }
  await scan();
  if (progress.failed) throw new Refusal(progress.words ?? "");
  return progress.words ?? "";
}

byId("scan").onclick = () => attempt(join, scan);
onSubmit("join", (form) => change(form, "wifi/join", typedIn(form)));
onSubmit("hotspot", (form) => change(form, "hotspot", typedIn(form)));
