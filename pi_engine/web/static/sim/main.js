/** @import {Picture} from "../shared/types.js" */
import { byId, h, render, shrinkToFit } from "../shared/dom.js";
import { symbol } from "../shared/icons.js";
import { Link } from "../shared/link.js";
import { warnings } from "../shared/panels.js";
import { offerSound } from "../shared/sounds.js";
import { watchTable } from "../shared/watch.js";
import { prose } from "../shared/words.js";
import { board } from "./board.js";
import { Buttons } from "./buttons.js";
import { nextStep } from "./guide.js";
import { Handhelds } from "./handhelds.js";
import { Leds } from "./leds.js";

const CUT_OFF =
  "The board is not connected. If this lasts, open the address that pi-table printed.";

const address = new URL(location.href);
const token = address.searchParams.get("token");

/** @type {Picture | null} */
let picture = null;
let boardOnly = address.searchParams.has("board");
let refused = false;

const leds = new Leds();
const handhelds = new Handhelds(draw, (frame) => buttons.hearKeysIn(frame));
const wire = new Link(token ? `/sim/ws?${new URLSearchParams({ token })}` : "/sim/ws", {
  changed(online) {
    refused = !online;
    draw();
  },
  received(data) {
    if (typeof data !== "string") return leds.show(new Uint8Array(data));
    const setup = JSON.parse(data);
    leds.wire(setup);
    // At a real game the board lies where all can see, which is no place for a secret.
    const wanted = Math.max(setup.tokens.length, seatedDevices()) || 2;
    handhelds.open(setup.tokens, setup.loopback && !boardOnly ? wanted : 0);
    draw();
  },
});
const buttons = new Buttons(byId("board"), (location, closed) =>
  wire.send(JSON.stringify({ location, closed })),
);

watchTable(
  (next) => {
    picture = next;
    handhelds.name(next.players);
    draw();
  },
  () => wire.reconnect(),
);
addEventListener("resize", draw);
offerSound(byId("sound"));
byId("board-only").onclick = () => {
  boardOnly = !boardOnly;
  if (boardOnly) address.searchParams.set("board", "");
  else address.searchParams.delete("board");
  history.replaceState(null, "", address);
  draw();
};

function seatedDevices() {
  return picture?.players.filter(({ kind }) => kind === "handheld").length ?? 0;
}

function draw() {
  document.body.classList.toggle("board-only", boardOnly);
  render(byId("board-only"), boardOnly ? "Handhelds" : "Board only");
  if (!picture) return;
  const { headline, lines, alerts, players, turn, log } = picture;
  const step = nextStep(picture, boardOnly ? [] : handhelds.glances);
  const latest = picture.activity === "playing" ? log.slice(-1).map(({ text }) => text) : [];
  document.body.dataset.next = step?.at ?? "";
  render(
    byId("advice"),
    h(
      "p.headline",
      {},
      turn !== null && symbol(players[turn].colour),
      h("b", {}, headline),
      step && h("mark", {}, step.text),
    ),
    h("p.lines", {}, prose(lines.length && !step ? lines : latest)),
  );
  render(byId("alerts"), warnings(refused ? [...alerts, CUT_OFF] : alerts));
  shrinkToFit(byId("guide"));
  render(
    byId("board"),
    board(picture, () => buttons.chord(picture?.marked[0] ?? 0)),
  );
  leds.repaint();
}
