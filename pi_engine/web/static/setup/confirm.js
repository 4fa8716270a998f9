// The dialog that asks before a change which cannot simply be undone.

import { byId, render } from "../shared/dom.js";
import { SLIP_MS, steadily } from "../shared/steady.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("ask"));

/** Asks, and gives whether the owner agrees. @param {string} question @param {import("../shared/dom.js").Children} parts @returns {Promise<boolean>} */
export async function agreed(question, parts) {
  render(byId("question"), question);
  render(byId("consequences"), parts);
  dialog.returnValue = "";
  steadily("table", () => dialog.showModal());
  dialog.scrollTop = 0;
  await new Promise((closed) => (dialog.onclose = closed));
  // The second half of a double tap would land on the page behind.
  byId("inside").setAttribute("data-unsteady", "");
  setTimeout(() => byId("inside").removeAttribute("data-unsteady"), SLIP_MS);
  return dialog.returnValue === "yes";
}

/** Takes back an open question, as if the owner had cancelled. */
export const dropQuestion = () => dialog.close();
