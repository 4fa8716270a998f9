// Pages describe what should be there, and `render` changes only what differs. So focus, typed
// text and a finger on a button all survive an update, and text is never parsed as markup.

/**
 * @typedef {Record<string, any>} Props Attributes, `on…` handlers, `style` properties and a `key`.
 * @typedef {{tag: string, props: Props, children: Drawing[]}} Shape
 * @typedef {Shape | string} Drawing
 * @typedef {Drawing | number | null | undefined | false | Children} Child
 * @typedef {ReadonlyArray<Child>} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_PERCENT = 55;

/** @type {WeakMap<Node, Shape>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, such as "li.card.small".
 * @param {Props} [props]
 * @param {...Child} children
 * @returns {Shape}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag, props: { ...props, class: className }, children: flatten(children) };
}

/** @param {Element} parent @param {...Child} children */
export function render(parent, ...children) {
  const drawings = flatten(children);
  const spare = [...parent.childNodes];
  const nodes = drawings.map((drawing) => {
    const index = spare.findIndex((node) => fits(node, drawing));
    return index < 0 ? create(parent, drawing) : spare.splice(index, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    update(node, drawings[index]);
    const occupant = parent.childNodes.item(index);
    if (occupant !== node) parent.insertBefore(node, occupant);
  });
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** Words for screen readers only. @param {string} text */
export const spoken = (text) => h("span.spoken", {}, text);

/** Props that set each of these as a `data-` attribute. @param {Props} flags */
export const dataset = (flags) =>
  Object.fromEntries(Object.entries(flags).map(([name, value]) => [`data-${name}`, value]));

/** Has screen readers say these lines. @param {string[]} lines */
export function announce(lines) {
  if (lines.length)
    render(
      byId("news"),
      lines.map((line) => h("p", { key: line }, line)),
    );
}

/** A warning may count down, and is news only once. @param {string[]} warnings @param {string[]} known */
export function freshWarnings(warnings, known) {
  const gist = (/** @type {string} */ text) => text.replace(/\d+ \S+/g, "");
  return warnings.filter((text) => !known.map(gist).includes(gist(text)));
}

/** For words that must all show and cannot be scrolled. @param {HTMLElement} box */
export function shrinkToFit(box) {
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
    box.style.fontSize = `${percent}%`;
    if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) return;
  }
}

/** @param {Child} child @param {Drawing[]} [into] */
function flatten(child, into = []) {
  if (child === null || child === undefined || child === false || child === "") return into;
  if (typeof child !== "object") into.push(String(child));
  else if ("tag" in child) into.push(child);
  else for (const each of child) flatten(each, into);
  return into;
}

/** @param {Node} node @param {Drawing} drawing */
function fits(node, drawing) {
  if (typeof drawing === "string") return node instanceof Text;
  const old = drawn.get(node);
  return old !== undefined && old.tag === drawing.tag && old.props.key === drawing.props.key;
}

/** @param {Element} parent @param {Drawing} drawing */
function create(parent, drawing) {
  if (typeof drawing === "string") return new Text();
  return drawing.tag === "svg" || parent instanceof SVGElement
    ? document.createElementNS(SVG, drawing.tag)
    : document.createElement(drawing.tag);
}

/** @param {Node} node @param {Drawing} drawing */
function update(node, drawing) {
  if (typeof drawing === "string") {
    if (node.nodeValue !== drawing) node.nodeValue = drawing;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const { props: old, children } = drawn.get(element) || h("");
  for (const name of Object.keys({ ...old, ...drawing.props })) {
    const value = drawing.props[name];
    if (name !== "key" && !same(value, old[name])) setProp(element, name, value, old[name]);
  }
  drawn.set(element, drawing);
  if (!same(children, drawing.children)) render(element, drawing.children);
}

/** Whether two drawings are equal, which is far quicker to learn than to visit their elements. @param {any} a @param {any} b @returns {boolean} */
function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => same(a[name], b[name]));
}

/** @param {HTMLElement} element @param {string} name @param {any} value @param {any} old */
function setProp(element, name, value, old) {
  if (name === "style") {
    for (const property of Object.keys({ ...old, ...value })) {
      element.style.setProperty(property, value && property in value ? value[property] : null);
    }
  } else if (name.startsWith("on") || name === "value") {
    Object.assign(element, { [name]: value === undefined ? null : value });
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
  }
}
