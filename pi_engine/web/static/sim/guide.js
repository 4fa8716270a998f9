// The one thing to do next, for someone who has read nothing.

/** @import {Glance, Picture} from "../shared/types.js" */

const MOVES_WITH_HELP = 6;

/**
 * @param {Picture} picture
 * @param {(Glance | null)[]} glances Of the handhelds on the page.
 * @returns {{text: string, at: "board" | "handhelds"} | null}
 */
export function nextStep(picture, glances) {
  if (picture.alerts.length) return null;
  const pairing = glances.find((glance) => glance?.digit);
  if (pairing)
    return { text: `Click the place on the board that shows ${pairing.digit}.`, at: "board" };
  if (picture.activity === "lobby") return inLobby(picture, glances);
  // Once a place is selected, and all through a lesson, the table says what to do in its own lines.
  if (picture.activity !== "playing" || picture.turn === null || picture.lines.length) return null;
  if (picture.moves >= MOVES_WITH_HELP || picture.players[picture.turn].kind === "bot") return null;
  return { text: "Click a place with a white lamp. Then press it again and hold.", at: "board" };
}

/** @param {Picture} picture @param {(Glance | null)[]} glances @returns {ReturnType<typeof nextStep>} */
function inLobby({ players }, glances) {
  const at = "handhelds";
  if (!glances.length) return null;
  const free = glances.findIndex((glance) => !glance?.colour);
  if (!glances.some((glance) => glance?.colour))
    return { text: "Pick a colour on the handheld to take a seat.", at };
  if (players.length >= 2) return { text: "Choose “Start the game” on a handheld.", at };
  const alone = "Alone? Choose “Learn to play” or “Add a bot”.";
  return {
    text: `${alone} With a friend, ${free < 0 ? "add a handheld" : `open Handheld ${free + 1}`}.`,
    at,
  };
}
