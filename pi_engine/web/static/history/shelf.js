import { h, spoken } from "../shared/dom.js";
import { symbol } from "../shared/icons.js";
import { counted, signed } from "../shared/words.js";

/**
 * @typedef {{name: string, colour: string, score: number, winner: boolean}} Result
 * @typedef {{number: number, started: string, players: Result[], moves: number}} Game
 * @typedef {{name: string, games: number, wins: number, points: number}} Standing
 * @typedef {{games: Game[], standings: Standing[]}} Shelf
 */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Shelf} shelf @param {(() => void) | null} more */
export function shelf({ games, standings }, more) {
  if (!games.length)
    return h("p.empty", {}, "No closed cases yet. Finish a game and it is filed here.");
  return h(
    "div.shelf",
    { key: "shelf" },
    h("section", {}, h("h2", {}, "Standings"), table(standings)),
    h(
      "section",
      {},
      h("h2", {}, "Games"),
      h("ul.files", {}, games.map(file)),
      more && h("button.tool", { onclick: more }, "Older games"),
    ),
  );
}

/** @param {Standing[]} standings */
function table(standings) {
  const headings = ["Detective", "Games", "Wins", "Points"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const rows = standings.map(({ name, games, wins, points }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      [games, wins, points].map((n) => h("td", {}, signed(n))),
    ),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}

/** @param {Game} game */
function file({ number, started, players, moves }) {
  const date = new Date(started);
  const facts = [Number.isNaN(date.getTime()) ? null : DATE.format(date), counted(moves, "move")];
  const results = players.map(({ name, colour, score, winner }) =>
    h(
      "li",
      { class: winner && "winner" },
      symbol(colour),
      `${name} `,
      h("b", {}, signed(score)),
      winner && spoken(", winner"),
    ),
  );
  return h(
    "li.file",
    { key: number },
    h("h3", {}, h("a", { href: `#game=${number}` }, `Game ${number}`)),
    h("p.quiet", {}, facts.filter(Boolean).join(" · ")),
    h("ul.results", {}, results),
  );
}
