// The secret is in the document only while its button is held.

/** @import {Faces, SecretBlock} from "../shared/types.js" */
import { byId, h, render, shrinkToFit } from "../shared/dom.js";
import { cardIcon } from "../shared/icons.js";

const button = byId("secret");
const dossier = byId("dossier");

/** @type {SecretBlock | undefined} */
let secret;
/** @type {Faces} */
let faces = {};
let held = false;

/** @param {SecretBlock | undefined} block @param {Faces} cards */
export function offerSecret(block, cards) {
  held &&= block?.label === secret?.label;
  secret = block;
  faces = cards;
  button.hidden = !block;
  render(button, block && [h("b", {}, "Hold to see"), " ", block.label]);
  draw();
}

/** @param {boolean} down */
function hold(down) {
  held = down;
  draw();
}

function draw() {
  const lines = held && secret ? secret.text.split("\n") : [];
  button.classList.toggle("held", lines.length > 0);
  render(dossier, lines.map(line));
  if (lines.length) shrinkToFit(dossier);
}

/** @param {string} text */
const line = (text) =>
  Object.hasOwn(faces, text) ? h("p.exhibit", {}, cardIcon(faces, text), text) : h("p", {}, text);

button.addEventListener("pointerdown", (event) => event.button === 0 && hold(true));
button.addEventListener("keydown", (event) => {
  if (event.key !== " " && event.key !== "Enter") return;
  event.preventDefault();
  if (!event.repeat) hold(true);
});
button.addEventListener("contextmenu", (event) => event.preventDefault());
for (const type of ["pointerup", "pointercancel", "pointerleave", "keyup", "blur"]) {
  button.addEventListener(type, () => hold(false));
}
for (const type of ["blur", "pagehide", "visibilitychange"])
  addEventListener(type, () => hold(false));
