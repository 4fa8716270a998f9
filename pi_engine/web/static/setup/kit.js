// The form that downloads the paper kit, with a preview of its table card.

import { byId, h, render } from "../shared/dom.js";
import { say } from "../shared/say.js";
import { steadily } from "../shared/steady.js";
import { needSaved } from "./choices.js";
import { drawDirections } from "./directions.js";
import { ask, download, fieldOf, formOf, onSubmit, report, request } from "./forms.js";

/** @typedef {Pick<import("./wifi.js").Whereabouts, "home" | "hotspot">} Cards */

const form = formOf("kit");

/** @type {Cards | undefined} */
let cards;

/** Offers a card for each of these networks. What was typed for another one is dropped. @param {Cards} now */
export function offerCards(now) {
  const hasMoved = differ(now.home, cards?.home);
  // A kit that was downloaded before is no longer the one that the page shows.
  if (hasMoved || differ(now.hotspot, cards?.hotspot)) report(form, "");
  cards = now;
  render(
    fieldOf(form, "network"),
    now.home && option("home", say("The network that the table is on now")),
    option("hotspot", say("The table's own hotspot")),
  );
  if (hasMoved) {
    fieldOf(form, "network").value = now.home ? "home" : "hotspot";
    fieldOf(form, "name").value = fieldOf(form, "password").value = "";
  }
  preview();
}

/** @param {unknown} one @param {unknown} other */
const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

/** @param {string} value @param {string} label */
const option = (value, label) => h("option", { key: value, value }, label);

/** The card that the form describes: what the table knows, with the gaps as typed. */
function chosenCard() {
  const known = (fieldOf(form, "network").value === "home" && cards?.home) || cards?.hotspot;
  if (!known) return null;
  const wifi = known.wifi ?? fieldOf(form, "name").value.trim();
  const password = known.password ?? fieldOf(form, "password").value;
  return { known, card: { wifi, password, url: known.url } };
}

function preview() {
  const chosen = chosenCard();
  if (!chosen) return;
  byId("kit-name").hidden = chosen.known.wifi !== null;
  byId("kit-password").hidden = chosen.known.password !== null;
  byId("kit-keep-address").hidden = chosen.known !== cards?.home;
  render(byId("kit-card"), drawDirections(chosen.card, say("a line to fill in")));
}

form.oninput = () => {
  steadily("player", preview);
  if (!form.getAttribute("aria-busy")) report(form, "");
};

onSubmit("kit", async () => {
  needSaved();
  const order = { paper: fieldOf(form, "paper").value, card: chosenCard()?.card ?? {} };
  const response = await request("kit", "POST", order).catch(async (refusal) => {
    const now = await ask("wifi");
    steadily("table", () => offerCards(now));
    throw refusal;
  });
  const done = say("The kit is in your downloads. Print it on one side, at actual size.");
  return download(response, done);
});
