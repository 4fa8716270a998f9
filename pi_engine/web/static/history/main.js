// Past games. The address says what shows: nothing for the list, #game=3&step=12 for a game.

/** @import {Shelf} from "./shelf.js" */
import { announce, byId, h, render } from "../shared/dom.js";
import { shelf } from "./shelf.js";
import { replay } from "./replay.js";

const PAGE = 50;

/** Counts requests, so that a slow answer cannot replace a newer one. */
let asked = 0;
/** @type {string | null | undefined} */
let shownGame;

addEventListener("hashchange", route);
route();

function route() {
  const address = new URLSearchParams(location.hash.slice(1));
  const game = address.get("game");
  return game ? showGame(game, address.get("step") ?? "0") : showShelf([]);
}

/** @param {Shelf["games"]} newer */
async function showShelf(newer) {
  const last = newer.at(-1);
  /** @type {Shelf | null} */
  const page = await ask(last ? `/history/games?before=${last.number}` : "/history/games");
  if (!page) return;
  const games = [...newer, ...page.games];
  const more = page.games.length === PAGE ? () => showShelf(games) : null;
  render(byId("links"), h("a.tool", { href: "/table" }, "Table screen"));
  render(byId("history"), shelf({ games, standings: page.standings }, more));
  arrive(null);
}

/** @param {string} game @param {string} step */
async function showGame(game, step) {
  const path = `/history/games/${encodeURIComponent(game)}`;
  render(byId("links"), h("a.tool", { href: "#" }, "All games"));
  const answer = await ask(`${path}/steps/${encodeURIComponent(step)}`);
  if (!answer) return;
  /** @param {number} step */
  const go = (step) => {
    history.replaceState(null, "", `#game=${game}&step=${step}`);
    showGame(game, String(step));
  };
  render(
    byId("history"),
    replay(answer.picture, { step: Number(step), steps: answer.steps, go }, `${path}/record`),
  );
  announce([answer.picture.log.at(-1)?.text ?? answer.picture.headline]);
  arrive(game);
}

/** @param {string | null} game */
function arrive(game) {
  const title = game ? `Game ${game}` : "Past games";
  render(byId("title"), title);
  document.title = `${title} · P.I.`;
  if (shownGame !== undefined && game !== shownGame) byId("title").focus();
  shownGame = game;
}

/** @param {string} path */
async function ask(path) {
  const request = ++asked;
  let answer = null;
  let trouble = "";
  try {
    const response = await fetch(path);
    if (response.ok) answer = await response.json();
    else trouble = await response.text();
  } catch {
    trouble = "The table is not answering. Check that it is on, then reload this page.";
  }
  if (request !== asked) return null;
  render(byId("alerts"), trouble && h("p", {}, trouble));
  return answer;
}
