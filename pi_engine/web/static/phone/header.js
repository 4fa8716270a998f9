// The bar at the top of every screen, and the one menu that opens from it.

/** @import {Choices} from "./choices.js" */
/** @import {Detective, Item, Picture, Screen} from "../shared/types.js" */
import { byId, h, render } from "../shared/dom.js";
import { symbol } from "../shared/icons.js";
import { say, sayCounted } from "../shared/say.js";
import { signed, worded } from "../shared/words.js";
import { openDialog } from "./back.js";
import { menu, pressable } from "./blocks.js";
import { backOf, footnotesOf } from "./screen.js";

const menuDialog = /** @type {HTMLDialogElement} */ (byId("menu"));

// A tap beside a dialog closes it, and so does choosing an item in it.
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target, clientY }) => {
    const chose = target instanceof Element && target.closest(".item:not([aria-disabled])");
    if (chose || (target === dialog && clientY > dialog.getBoundingClientRect().bottom))
      dialog.close();
  });
}

/** @param {Screen} screen @param {Item[]} rare The items that go into the menu. @param {Choices} choices */
export function drawHeader(screen, rare, choices) {
  const { title, page, colour, attention, notebook, picture } = screen;
  const back = backOf(screen);
  const inPlay = notebook && picture;
  render(
    byId("header"),
    h(
      "div.bar",
      { "data-colour": colour, "data-attention": attention },
      back && h("button.back", { key: page, ...pressable(back, choices) }, back.label),
      colour ? symbol(colour) : !back && h("span.brand", { translate: "no" }, "P.I."),
      h(
        "div.titles",
        {},
        h("h1", { id: "title", tabindex: -1 }, worded(title)),
        inPlay && h("p", {}, notebook.standing),
      ),
      inPlay && scores(picture, notebook.shared),
      h("button.more", {
        key: "menu",
        "aria-label": say("Menu"),
        "aria-haspopup": "dialog",
        onclick: () => openDialog(menuDialog),
      }),
    ),
  );
  const notes = inPlay ? footnotesOf(screen) : [];
  render(
    byId("menu-items"),
    menu(rare, choices),
    notes.map(({ text }) => h("p.text", {}, worded(text))),
  );
}

/** Those who share a case have no scores of their own. @param {Picture} picture @param {boolean} shared */
const scores = ({ players, turn, mode }, shared) =>
  h(
    "ol.tally",
    { "aria-label": say("Scores") },
    players.map((player, seat) =>
      h(
        "li",
        {
          "data-colour": player.colour,
          "data-solved": player.solved,
          "aria-current": seat === turn && mode !== "puzzle" && "true",
        },
        h(
          "span",
          { role: "img", "aria-label": shared ? player.name : scoreInWords(player) },
          h("i.icon.symbol"),
          !shared && signed(player.score),
        ),
      ),
    ),
  );

/** @param {Detective} player */
function scoreInWords({ name, score, solved }) {
  const points = sayCounted("{n} point", "{n} points", score);
  return `${name}: ${points}. ${solved ? say("{name} has solved.", { name }) : ""}`.trim();
}
