// A WebSocket that comes back by itself. A locked phone's socket dies without a close event, so
// unanswered pings and the page's return to the front both count as a lost connection.

const PING_MS = 2000;
const PINGS_MISSED = 3;
const RETRY_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(data: string | ArrayBuffer) => void} received
 * @property {(online: boolean) => void} changed
 * @property {string} [ping] What to send to hear that the table is there.
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #unanswered = 0;
  #retry = 0;
  #url;
  #listener;

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    const { ping } = listener;
    if (ping) setInterval(() => this.#beat(ping), PING_MS);
    addEventListener("online", () => this.reconnect());
    addEventListener("pageshow", (event) => event.persisted && this.reconnect());
    document.addEventListener("visibilitychange", () => document.hidden || this.reconnect());
    this.reconnect();
  }

  /** Nothing is queued: a choice made while offline must not land minutes later. @param {string} text */
  send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(text);
    return true;
  }

  reconnect() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#listener.changed(true);
    socket.onmessage = ({ data }) => {
      this.#unanswered = 0;
      this.#listener.received(data);
    };
    socket.onclose = () => this.#lose();
  }

  /** Counts pings and not seconds, because a tab in the background gets few timers. @param {string} ping */
  #beat(ping) {
    if (this.#unanswered++ < PINGS_MISSED) this.send(ping);
    else this.#lose();
  }

  #lose() {
    this.#hangUp();
    this.#listener.changed(false);
    this.#retry = setTimeout(() => this.reconnect(), RETRY_MS);
  }

  #hangUp() {
    clearTimeout(this.#retry);
    this.#unanswered = 0;
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = this.#socket = null;
    socket.close();
  }
}
