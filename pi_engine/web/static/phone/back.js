// The browser's Back closes a dialog, cancels a move or goes back a page, and leaves only from the first.
// Each gets an entry in the history as it opens: Chrome skips an entry that was not made after a tap.

import { steadily } from "../shared/steady.js";

/** The simulator's frames share its history. */
const OWN_HISTORY = parent === window;

const depth = () => Number(history.state);
let reached = depth();
let unwinding = false;
let retreating = false;

/** @param {() => void} goBack */
export function onBack(goBack) {
  if (!OWN_HISTORY) return;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    const wentBack = depth() < reached && !unwinding;
    [reached, retreating, unwinding] = [depth(), wentBack, false];
    if (!wentBack) return;
    closeDialogs();
    goBack();
  });
}

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  steadily("player", () => dialog.showModal());
  awaitBack();
}

/** Keeps the next Back within the page. */
export function awaitBack() {
  if (depth() === 0) openedPage(true);
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {boolean} hasBack Whether the page that has just opened has a way back. */
export function openedPage(hasBack) {
  if (!OWN_HISTORY || unwinding) return;
  if (hasBack && !(retreating && depth() > 0)) history.pushState((reached = depth() + 1), "");
  if (!hasBack && depth() > 0) {
    unwinding = true;
    history.go(-depth());
  }
  retreating = false;
}
