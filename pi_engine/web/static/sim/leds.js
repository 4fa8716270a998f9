// Paints the bytes that would go down the wire.

/** @typedef {{pixels: number[], order: string}} Wiring */

const SIDE = 8;
const GAMMA = 2.2;
const DIMMEST_PEAK = 48;

export class Leds {
  /** Eyes adapt to a board's brightness, so the brightest byte so far is drawn as full. */
  #peak = DIMMEST_PEAK;
  /** @type {Wiring | null} */
  #wiring = null;
  /** @type {Uint8Array | null} */
  #frame = null;
  /** @type {WeakMap<Element, string>} */
  #painted = new WeakMap();
  #due = false;

  /** @param {Wiring} wiring */
  wire(wiring) {
    this.#wiring = wiring;
  }

  /** @param {Uint8Array} frame */
  show(frame) {
    this.#frame = frame;
    this.repaint();
  }

  repaint() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.#wiring && this.#frame) this.#paint(this.#wiring, this.#frame);
    });
  }

  /** @param {Wiring} wiring @param {Uint8Array} frame */
  #paint({ pixels, order }, frame) {
    this.#peak = Math.max(this.#peak, ...frame);
    const channels = [..."RGB"].map((channel) => order.indexOf(channel));
    const seen = Array.from({ length: 256 }, (_, byte) => 255 * (byte / this.#peak) ** (1 / GAMMA));
    document.querySelectorAll(".panel").forEach((panel, location) => {
      const image = new ImageData(SIDE, SIDE);
      for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const start = pixels[location * SIDE * SIDE + pixel] * order.length;
        image.data.set(
          [...channels.map((channel) => seen[frame[start + channel]]), 255],
          pixel * 4,
        );
      }
      const look = image.data.join();
      if (this.#painted.get(panel) === look) return;
      this.#painted.set(panel, look);
      for (const canvas of panel.querySelectorAll("canvas"))
        canvas.getContext("2d")?.putImageData(image, 0, 0);
    });
  }
}
