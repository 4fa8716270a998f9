// Finds the parts of a screen message.

/** @import {Glance, Hint, Screen} from "../shared/types.js" */
import { freshWarnings } from "../shared/dom.js";

/** @param {Screen} screen */
export const itemsOf = ({ blocks }) =>
  blocks.flatMap((block) => (block.type === "menu" ? block.items : []));

/** @param {Screen} screen */
export const textsOf = ({ blocks }) => blocks.filter((block) => block.type === "text");

/** @param {Screen} screen */
export const entryOf = ({ blocks }) => blocks.find((block) => block.type === "entry");

/** @param {Screen} screen */
export const backOf = (screen) => itemsOf(screen).find(({ role }) => role === "back");

/** @param {Screen} screen */
export const secretOf = ({ blocks }) => blocks.find((block) => block.type === "secret");

/** The warnings that the table puts before any screen's own blocks. @param {Screen} screen */
export function alertsOf(screen) {
  if (screen.page === "announcement" && !screen.notebook) return []; // The page is about its warning.
  const own = screen.blocks.findIndex(
    (block) => block.type !== "text" || block.style !== "warning",
  );
  return textsOf(screen).slice(0, own < 0 ? undefined : own);
}

/** The texts after the last menu, such as what a guest is asking for. @param {Screen} screen */
export const footnotesOf = ({ blocks }) =>
  blocks
    .slice(blocks.findLastIndex(({ type }) => type === "menu"))
    .filter((block) => block.type === "text");

/** Whether the map or the seats already show or do what this block or item does. @param {{hint?: Hint}} part */
export const isOnMap = ({ hint }) => Boolean(hint?.on_map);

/** Whether the page draws the city, the seats or the debrief. @param {Screen} screen */
export const drawsTheTable = (screen) =>
  Boolean(screen.picture) || textsOf(screen).some(({ hint }) => hint?.debrief);

/** What a screen reader has not said yet. @param {Screen} screen @param {Screen | null} last */
export function newsIn(screen, last) {
  const [now, known] = [linesOf(screen), last ? linesOf(last) : { warnings: [], others: [""] }];
  return [
    ...now.others.filter((line) => line && !known.others.includes(line)),
    ...freshWarnings(now.warnings, known.warnings),
  ];
}

/** @param {Screen} screen */
function linesOf(screen) {
  /** @param {boolean} warns */
  const lines = (warns) =>
    textsOf(screen)
      .filter((block) => !(screen.notebook && isOnMap(block) && block.style === "plain"))
      .flatMap(({ text, style }) => ((style === "warning") === warns ? [text] : []));
  const others = [screen.title, ...lines(false), screen.notebook?.prompt ?? ""];
  return { warnings: lines(true), others };
}

/** @param {Screen} screen @returns {Glance} */
export const glanceAt = (screen) => ({
  colour: screen.colour ?? null,
  attention: Boolean(screen.attention),
  digit: textsOf(screen).find(({ style }) => style === "big")?.text ?? null,
});
