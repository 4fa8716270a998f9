// The token board, in three layers: the windows' light, the printed blocks, then buttons and tiles.

/** @import {Picture} from "../shared/types.js" */
/** @import {Board} from "./board.js" */
/** @import {Appearance} from "./windows.js" */
import { h } from "../shared/dom.js";
import { underWay } from "../shared/words.js";
import { brick, cap } from "./board.js";
import { PRINT_BRIGHTNESS, coloursOf } from "./windows.js";

/**
 * @typedef {[cx: number, cy: number, width: number, height: number]} Box In millimetres.
 * @typedef {{block: Box, suspect: Box, button: Box, crime: Box}} Spot
 * @typedef {object} Plan
 * @property {[number, number]} size
 * @property {number} pitch
 * @property {Box[]} windows
 * @property {Spot[]} locations
 * @property {Appearance} appearance
 */

/** @param {Plan} plan @param {string} query Opens the simulator's routes. @returns {Board} */
export function tokenBoard(plan, query) {
  const [width, height] = plan.size.map(Math.round);
  /** The light that each window was last drawn with. @type {WeakMap<Element, string[]>} */
  const painted = new WeakMap();

  /** @param {string} kind @param {string} name @param {object} [style] */
  const printed = (kind, name, style) =>
    h(`img.${kind}`, {
      key: name,
      src: `/sim/${name}.svg${query}`,
      alt: "",
      draggable: "false",
      style: { ...style, filter: `brightness(${PRINT_BRIGHTNESS})` },
    });

  /** @param {Picture} picture @param {number} location @param {"suspect" | "crime"} kind */
  function tile(picture, location, kind) {
    const [spot, card] = [plan.locations[location], picture.places[location][kind]];
    const name = `${kind}-${card ? picture.cards[card].number : "blank"}`;
    return (card || underWay(picture)) && printed("piece", name, within(spot.block, spot[kind]));
  }

  /** @param {Picture} picture @param {Spot} spot @param {number} location */
  const place = (picture, spot, location) =>
    brick(
      picture,
      location,
      within([width / 2, height / 2, width, height], spot.block),
      tile(picture, location, "suspect"),
      cap(location, within(spot.block, spot.button)),
      tile(picture, location, "crime"),
      names(picture.places[location]),
    );

  return {
    draw: (picture) => [
      h("canvas.windows", { key: "windows", width, height }),
      printed("top", "top"),
      plan.locations.map((spot, location) => place(picture, spot, location)),
    ],

    light(lights) {
      const canvas = document.querySelector("canvas.windows");
      const pen = canvas instanceof HTMLCanvasElement && canvas.getContext("2d");
      if (!pen) return;
      const [before, now] = [painted.get(canvas), lights.map(String)];
      painted.set(canvas, now);
      plan.windows.forEach((window, lamp) => {
        if (now[lamp] !== before?.[lamp]) paint(pen, plan, window, lights[lamp]);
      });
    },
  };
}

/** Only a small board shows these, since its print cannot be read. @param {Picture["places"][number]} place */
const names = ({ name, suspect, crime }) =>
  h(
    "span.names",
    { translate: "no" },
    h("b", {}, name),
    h("span", { class: suspect && "suspect" }, suspect),
    h("span", { class: crime && "crime" }, crime),
  );

/**
 * Fills the cell behind a window. The drawing of the blocks hides all but the window's shape.
 * @param {CanvasRenderingContext2D} pen @param {Plan} plan @param {Box} window
 * @param {number[]} light
 */
function paint(pen, { appearance, pitch }, [cx, cy], light) {
  const radii = appearance.profile.map(([mm]) => mm);
  const edge = Math.max(...radii);
  const fade = pen.createRadialGradient(cx, cy, 0, cx, cy, edge);
  coloursOf(appearance, light).forEach((colour, at) => fade.addColorStop(radii[at] / edge, colour));
  pen.fillStyle = fade;
  const side = Math.floor(pitch);
  pen.fillRect(Math.round(cx - side / 2), Math.round(cy - side / 2), side, side);
}

/** The CSS that places one box in another. @param {Box} outer @param {Box} inner */
function within([outerX, outerY, outerWidth, outerHeight], [cx, cy, width, height]) {
  /** @param {number} share */
  const percent = (share) => `${100 * share}%`;
  return {
    left: percent((cx - width / 2 - outerX) / outerWidth + 0.5),
    top: percent((cy - height / 2 - outerY) / outerHeight + 0.5),
    width: percent(width / outerWidth),
    height: percent(height / outerHeight),
  };
}
