// The forms that download a backup and restore one.

import { h } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { expectRestart, showWhileClosed } from "./access.js";
import { needSaved } from "./choices.js";
import { agreed } from "./confirm.js";
import { Refusal, download, fieldOf, onSubmit, report, request } from "./forms.js";

onSubmit("backup", async () => {
  needSaved();
  return download(await request("backup"), say("The backup is in your downloads."));
});

onSubmit("restore", async (form) => {
  needSaved();
  const file = fieldOf(form, "file").files?.[0];
  if (!file) throw new Refusal(say("Choose the backup's file first."), "file");
  const withBoard = fieldOf(form, "board").checked;
  if (!(await agreed(say("Restore {name}?", { name: file.name }), consequences(withBoard)))) return;
  const checking = say("Checking every game. With many games this takes some minutes.");
  report(form, checking);
  showWhileClosed(checking);
  try {
    const { told, restarts } = await restore(file, withBoard);
    showWhileClosed(told);
    if (!restarts) return told;
    expectRestart(told);
  } catch (error) {
    showWhileClosed(error instanceof Error ? error.message : "");
    throw error;
  }
});

/** @param {boolean} withBoard */
const consequences = (withBoard) =>
  [
    say("Its games are added to those here. Its language, names and preferences replace these."),
    withBoard && say("The kind of board, its current and its wiring are replaced too."),
  ].map((words) => words && h("p", {}, words));

/**
 * Uploads a backup, and waits until the table has checked it.
 * @param {File} file @param {boolean} withBoard @returns {Promise<{told: string, restarts: boolean}>}
 */
async function restore(file, withBoard) {
  const path = withBoard ? "backup?board" : "backup";
  const response = await request(path, "POST", file);
  const { told, restarts, reason } = await response.json().catch(() => ({
    reason: say("The connection was lost. The table goes on restoring, and then restarts."),
  }));
  if (reason) throw new Refusal(reason);
  return { told, restarts };
}
