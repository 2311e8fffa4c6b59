// Views describe the screen as plain values, and `render` changes only what differs, so focus and scrolling stay.
// Users' text only ever goes in as text. `markup` is for the kit's own drawings.

/** @typedef {import("../state/state.js").Action} Action */
/**
 * @typedef {object} Behaviour
 * @property {string} [key] An element with another key is a new one: its animation runs, and its text field is empty.
 * @property {string} [markup]
 * @property {Action} [tap]
 * @property {Action} [enter] For Enter in a text field.
 * @property {(uploads: import("../state/state.js").Upload[]) => Action} [load] A tap asks for files, which go to this.
 */
/** @typedef {Behaviour & Record<string, unknown>} Attributes */
/** @typedef {{tag: string, attributes: Attributes, children: (View | string)[]}} View */
/** @typedef {View | string | false | null | undefined | (View | string | false | null | undefined)[]} Child */

const BEHAVIOURS = ["key", "markup", "tap", "enter", "load"];

/** What each element was last drawn from. @type {WeakMap<Node, View>} */
const drawn = new WeakMap();

/** @param {string} tag With any classes, as in `p.soft`. @param {Attributes} attributes @param {...Child} children @returns {View} */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const all = [...classes, attributes.class].filter(Boolean).join(" ");
  return {
    tag: name,
    attributes: { ...attributes, class: all || undefined },
    children: children.flat().flatMap((child) => child || []),
  };
}

/** The nearest element, from this one outwards, that does something. @param {EventTarget | null} target */
export function controlAt(target) {
  for (let element = target instanceof Element ? target : null; element; element = element.parentElement) {
    const { tap, enter, load } = drawn.get(element)?.attributes ?? {};
    if (tap || enter || load) return { element, tap, enter, load };
  }
  return null;
}

/** @param {Element} element @param {View} view */
function update(element, view) {
  const old = drawn.get(element);
  if (old === view) return;
  drawn.set(element, view);
  for (const name of Object.keys({ ...old?.attributes, ...view.attributes })) {
    const value = view.attributes[name];
    if (BEHAVIOURS.includes(name) || value === old?.attributes[name]) continue;
    if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  const { markup } = view.attributes;
  if (markup === undefined) render(element, view.children);
  else if (markup !== old?.attributes.markup) element.innerHTML = markup;
}

/** @param {Element} parent @param {View | string} view */
function created(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const isSvg = view.tag === "svg" || parent instanceof SVGElement;
  return isSvg ? document.createElementNS("http://www.w3.org/2000/svg", view.tag) : document.createElement(view.tag);
}

/** @param {Node | undefined} node @param {View | string} view */
function canBecome(node, view) {
  if (typeof view === "string") return node instanceof Text;
  const old = node && drawn.get(node);
  return (
    old?.tag === view.tag &&
    old.attributes.key === view.attributes.key &&
    "markup" in old.attributes === "markup" in view.attributes
  );
}

/** @param {Element} parent @param {(View | string)[]} views */
export function render(parent, views) {
  const nodes = [...parent.childNodes];
  for (const extra of nodes.slice(views.length)) extra.remove();
  for (const [place, view] of views.entries()) {
    const old = nodes[place];
    const node = canBecome(old, view) ? old : created(parent, view);
    if (typeof view !== "string") update(/** @type {Element} */ (node), view);
    else if (node.nodeValue !== view) node.nodeValue = view;
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  }
}

/** @param {Child} label @param {Action} tap @param {Attributes} [attributes] */
export const button = (label, tap, attributes = {}) => h("button", { type: "button", tap, ...attributes }, label);

/** It is read out, and takes the focus when nothing else should. @param {string} text @param {Attributes} [attributes] */
export const viewHeading = (text, attributes = {}) => h("h2", { tabindex: -1, "data-say": true, ...attributes }, text);

/** @param {string} notice @param {string} [otherwise] @param {Attributes} [attributes] */
export const noticeLine = (notice, otherwise = "", attributes = {}) =>
  h("p.note", { "data-say": true, class: notice && "notice", ...attributes }, notice || otherwise);

/** A label for a button that shows a picture or a sign, and is heard in words. @param {string} words @param {...Child} shown */
export const heardAs = (words, ...shown) => [
  h("span.unseen", {}, words),
  h("span.shown", { "aria-hidden": "true" }, ...shown),
];

/** @param {string} label @param {NonNullable<Behaviour["load"]>} load @param {boolean} several */
export const fileButton = (label, load, several) =>
  h("button", { type: "button", load, "data-several": several }, label);

/** @param {string} label @param {string} href @param {Action} [tap] */
export const newWindow = (label, href, tap) => h("a.button", { href, target: "_blank", rel: "noopener", tap }, label);

/** @param {string[]} items */
export const list = (items) =>
  h(
    "ul",
    {},
    items.map((item) => h("li", {}, item)),
  );
