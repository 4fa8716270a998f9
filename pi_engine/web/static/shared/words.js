/** @import {Clue, Picture} from "./types.js" */

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${Math.abs(number) === 1 ? "" : "s"}`;

/** @param {number | string} score */
export const signed = (score) => String(score).replace("-", "−");

/** Keeps a number on one line with what it counts. @param {string} text */
export const typeset = (text) =>
  text.replace(/(-?\d+) (?=disc|cube|point|investigator)/g, (_, n) => `${signed(n)}\u00a0`);

/** Runs lines together, giving a full stop to those that are only headings. @param {string[]} lines */
export const prose = (lines) =>
  typeset(lines.map((line) => (/[.?!…]$/.test(line) ? line : `${line}.`)).join(" "));

/** Whether cases have been dealt, so that there are clues and scores. @param {Picture} picture */
export const underWay = ({ activity }) => !["lobby", "laying", "self-test"].includes(activity);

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
  const offers = onOffer(picture, location).map((card) => `The ${card} card is on offer.`);
  return [`${[name, suspect, crime].filter(Boolean).join(", ")}.`, ...clues, ...offers].join(" ");
}

/** The evidence cards that ask about this place or its tiles. @param {Picture} picture @param {number} location */
export function onOffer({ places, display, turn }, location) {
  const { name, suspect, crime } = places[location];
  return turn === null ? [] : display.filter((card) => [name, suspect, crime].includes(card));
}

/** @param {Picture} picture @param {number} location */
export const cluesAt = (picture, location) =>
  picture.clues.filter((clue) => clue.location === location).sort((a, b) => a.seat - b.seat);
