/** @import {Clue, Picture} from "./types.js" */

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;

/** @param {number} score */
export const signed = (score) => String(score).replace("-", "−");

/** Runs lines together, giving a full stop to those that are only headings. @param {string[]} lines */
export const prose = (lines) =>
  lines.map((line) => (/[.?!…]$/.test(line) ? line : `${line}.`)).join(" ");

/** @param {Picture} picture */
export function progress({ activity, minigame, round, points_on_offer: points }) {
  if (!minigame || activity === "lobby") return [];
  const inPlay = activity === "playing" || activity === "review";
  return [
    `Case ${minigame}`,
    ...(inPlay ? [`Round ${round}`] : []),
    ...(inPlay && points ? [`${counted(points, "point")} on offer`] : []),
  ];
}

/** @param {Picture} picture @param {Clue} clue */
export function clueInWords({ places, players }, { seat, location, lamp, discs, cubes }) {
  const place = places[location];
  const { name } = players[seat];
  if (lamp === "investigator") {
    const pieces = [discs && counted(discs, "disc"), cubes && counted(cubes, "cube")];
    return `${name}’s investigator: ${pieces.filter(Boolean).join(" and ") || "a miss"}.`;
  }
  const card = lamp === "location" ? place.name : place[lamp];
  if (discs) return `${name}: a disc. It is ${card}.`;
  return cubes
    ? `${name}: a cube. Next door to ${card}.`
    : `${name}: a miss. Not ${card}, nor next door.`;
}

/** @param {Picture} picture @param {number} location */
export function placeInWords(picture, location) {
  const { name, suspect, crime } = picture.places[location];
  const clues = cluesAt(picture, location).map((clue) => clueInWords(picture, clue));
  return [`${[name, suspect, crime].filter(Boolean).join(", ")}.`, ...clues].join(" ");
}

/** @param {Picture} picture @param {number} location */
export const cluesAt = (picture, location) =>
  picture.clues.filter((clue) => clue.location === location).sort((a, b) => a.seat - b.seat);
