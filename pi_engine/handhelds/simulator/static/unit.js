// Paints what the simulated display shows, and reports which keys are down.

/** @type {Record<string, string>} */
const KEYBOARD = {
  arrowup: "up",
  arrowdown: "down",
  arrowleft: "left",
  arrowright: "right",
  enter: "press",
  a: "a",
  b: "b",
  x: "x",
  y: "y",
};

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const glass = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const notice = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const buttons = document.querySelectorAll("button");
/** @type {Set<string>} */
const down = new Set();
let painting = Promise.resolve();
let socket = connect();

function connect() {
  const fresh = new WebSocket(`ws://${location.host}/ws`);
  fresh.onopen = () => (notice.textContent = "");
  fresh.onmessage = ({ data }) => {
    if (typeof data === "string") {
      // The eye sees a dimmed backlight as far brighter than its duty cycle.
      canvas.style.filter = `brightness(${Number(data) ** 0.3})`;
    } else {
      // In turn, or a slow picture of the held case could land on top of a later one.
      painting = painting.then(async () => glass.drawImage(await createImageBitmap(data), 0, 0));
    }
  };
  fresh.onclose = () => {
    notice.textContent = "The unit is off. Start pi-table handheld simulate again.";
    painting = painting.then(() => glass.clearRect(0, 0, canvas.width, canvas.height));
    setTimeout(() => (socket = connect()), 1000);
  };
  return fresh;
}

/** @param {string | undefined} key @param {boolean} isDown */
function set(key, isDown) {
  if (!key || down.has(key) === isDown) return;
  if (isDown) down.add(key);
  else down.delete(key);
  for (const button of buttons) button.classList.toggle("down", down.has(button.dataset.key ?? ""));
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify([...down]));
}

for (const button of buttons) {
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    set(button.dataset.key, true);
  };
  button.onpointerup = button.onpointercancel = () => set(button.dataset.key, false);
  button.oncontextmenu = (event) => event.preventDefault();
}

addEventListener("keydown", (event) => {
  const key = KEYBOARD[event.key.toLowerCase()];
  if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  set(key, true);
});
addEventListener("keyup", (event) => set(KEYBOARD[event.key.toLowerCase()], false));
addEventListener("blur", () => [...down].forEach((key) => set(key, false)));
