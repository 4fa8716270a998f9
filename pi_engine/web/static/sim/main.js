/** @import {Picture} from "../shared/types.js" */
import { byId, h, render } from "../shared/dom.js";
import { symbol } from "../shared/icons.js";
import { Link } from "../shared/link.js";
import { offerSound } from "../shared/sounds.js";
import { watchTable } from "../shared/watch.js";
import { board } from "./board.js";
import { Buttons } from "./buttons.js";
import { nextStep } from "./guide.js";
import { Handhelds } from "./handhelds.js";
import { Leds } from "./leds.js";

const address = new URL(location.href);
const token = address.searchParams.get("token");

/** @type {Picture | null} */
let picture = null;
let loopback = true;
let boardOnly = address.searchParams.has("board");
let refused = false;

const leds = new Leds();
const handhelds = new Handhelds(draw);
const wire = new Link(token ? `/sim/ws?${new URLSearchParams({ token })}` : "/sim/ws", {
  changed(online) {
    refused = !online;
    draw();
  },
  received(data) {
    if (typeof data !== "string") return leds.show(new Uint8Array(data));
    const setup = JSON.parse(data);
    const tokens = setup.tokens ?? [];
    leds.wire(setup);
    loopback = setup.loopback;
    // At a real game the board lies where all can see, which is no place for a secret.
    handhelds.open(tokens, loopback && !boardOnly ? tokens.length || Math.max(2, seatedDevices()) : 0);
    draw();
  },
});
const buttons = new Buttons(byId("board"), (location, closed) => wire.send(JSON.stringify({ location, closed })));

watchTable(
  (next) => {
    picture = next;
    handhelds.name(next.players);
    draw();
  },
  () => wire.reconnect(),
);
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
  const latest = picture.activity === "playing" ? log.at(-1) : undefined;
  document.body.dataset.next = step?.at ?? "";
  render(
    byId("guide"),
    h("p.headline", {}, turn !== null && symbol(players[turn].colour), h("b", {}, headline), step && h("mark", {}, step.text)),
    h("p.lines", {}, [!picture.marked.length && latest?.text, ...lines].filter(Boolean).join(" ")),
  );
  const cutOff = refused && "The board is not connected. If this lasts, open the address that pi-table printed.";
  render(byId("alerts"), [...alerts, cutOff].map((alert) => alert && h("p", {}, alert)));
  render(byId("board"), board(picture, { loopback, chord: () => buttons.chord(picture?.marked[0] ?? 0) }));
  leds.repaint();
}
