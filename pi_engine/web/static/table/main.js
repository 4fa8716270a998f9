// The table screen: everything public, for a television or a tablet.

/** @import {Picture} from "../shared/types.js" */
import { byId, h, render, shrinkToFit } from "../shared/dom.js";
import { symbol } from "../shared/icons.js";
import { cityMap, legend } from "../shared/map.js";
import { display, invitation, log, scores } from "../shared/panels.js";
import { offerSound } from "../shared/sounds.js";
import { storyCharts } from "../shared/story.js";
import { watchTable } from "../shared/watch.js";
import { progress, prose } from "../shared/words.js";

const LATEST_MOVES = 12;
const SEATS = 5;

offerSound(byId("sound"));
addEventListener("resize", fit);
watchTable((picture) => {
  const { activity, headline, lines, alerts, turn, players } = picture;
  document.body.dataset.activity = activity;
  render(
    byId("headline"),
    h("h1", {}, turn !== null && symbol(players[turn].colour), headline),
    h("p", {}, prose(lines)),
  );
  render(byId("progress"), progress(picture).join(" · "));
  render(
    byId("alerts"),
    alerts.map((alert) => h("p", {}, alert)),
  );
  render(byId("table"), activity === "lobby" ? lobby(picture) : game(picture));
  fit();
});

function fit() {
  for (const box of document.querySelectorAll("#headline, .story, .side .scores")) {
    shrinkToFit(/** @type {HTMLElement} */ (box));
  }
}

/** @param {Picture} picture */
function lobby(picture) {
  const free = SEATS - picture.players.length;
  return [
    h(
      "div.welcome",
      { key: "welcome" },
      picture.join
        ? invitation(picture.join)
        : h("p.motto", {}, "Fourteen places. Twelve suspects. Ten crimes."),
    ),
    h(
      "div.roll",
      { key: "roll" },
      h("h2", {}, "Tonight’s detectives"),
      scores(picture),
      Array.from({ length: free }, () => h("p.free", {}, "Free seat")),
    ),
  ];
}

/** @param {Picture} picture */
function game(picture) {
  const { stories, players, join } = picture;
  const city = cityMap(picture, null, picture.activity === "self-test" ? null : legend());
  return [
    stories.length
      ? storyCharts(stories, players)
      : h("div.city", { key: "city" }, h("div.frame", {}, city), display(picture)),
    h(
      "div.side",
      { key: "side" },
      scores(picture),
      log(picture, LATEST_MOVES),
      join && invitation(join),
    ),
  ];
}
