// Building the page. Users' text only ever goes in as text; markup comes from the kit's drawings alone.
import { boards, kit, Refusal } from "./data.js";

/** @typedef {Node | string | false | null | undefined} Child */

export const page = {
  /** Draws the current view again. */
  redraw: () => {},
  /** A refusal or a notice, shown until the next action. */
  message: "",
  /** Throws a Refusal if nothing may be changed now. */
  checkWritable: () => {},
};

/** @param {string} tag @param {Record<string, string | number | boolean>} attributes @param {...Child} children */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value !== false) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Do something, show any refusal, and draw the result. @param {() => unknown} action */
export function act(action) {
  /** @param {unknown} error */
  const refused = (error) => {
    if (!(error instanceof Refusal)) throw error;
    page.message = error.message;
  };
  page.message = "";
  try {
    const outcome = action();
    if (outcome instanceof Promise) outcome.catch(refused).finally(page.redraw);
  } catch (error) {
    refused(error);
  }
  page.redraw();
}

/** @param {Child | Child[]} label @param {() => unknown} action @param {Record<string, string | number | boolean>} [attributes] */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", () => act(action));
  return element;
}

/** @param {string} label @param {boolean} multiple @param {(files: File[]) => Promise<void>} action */
export function fileButton(label, multiple, action) {
  const input = /** @type {HTMLInputElement} */ (
    el("input", { type: "file", accept: ".csv,text/csv", multiple, hidden: true })
  );
  input.addEventListener("change", () => act(() => action([...(input.files ?? [])])));
  const opener = el("button", { type: "button" }, label);
  opener.addEventListener("click", () => input.click());
  return el("span", {}, opener, input);
}

/** @param {Child[]} fields @param {(values: FormData) => void} action */
export function form(fields, action) {
  const element = /** @type {HTMLFormElement} */ (el("form", {}, ...fields));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    act(() => action(new FormData(element)));
  });
  return element;
}

/** @param {...Child} children */
export const row = (...children) => el("div", { class: "row" }, ...children);

/** @param {string[]} items */
export const list = (items) => items.length > 0 && el("ul", {}, ...items.map((item) => el("li", {}, item)));

/** A colour with its printed mark, so that it never depends on colour alone. @param {string} name */
export function bead(name) {
  const { hex, dark, mark } = kit.colours[name];
  return el(
    "span",
    { class: "bead", style: `background:${hex};color:${dark ? "#fff" : "#111"}`, "aria-hidden": "true" },
    mark,
  );
}

/** @param {string} markup @param {number[]} size @param {string} description */
export function picture(markup, size, description) {
  const holder = el("div", { role: "img", "aria-label": description });
  holder.innerHTML = `<svg viewBox="0 0 ${size.join(" ")}" aria-hidden="true">${markup}</svg>`;
  return holder;
}

/** A board, with its box's colours if it has one. Those with no beads are struck out. @param {number} number @param {number[]} counts */
export function boardPicture(number, counts) {
  const { pieces, marks, position } = boards[number];
  const layers = [0, 1].flatMap((layer) => marks.map((mark, slot) => kit.marks[mark][layer + (counts[slot] ? 0 : 2)]));
  const spoken = position
    .split("/")
    .map((line) => (kit.humanSide ? [...line].join(" ").replaceAll(".", "empty") : line));
  return picture(
    [kit.backdrop, ...pieces.map((piece) => kit.shapes[piece]), ...layers].join(""),
    kit.size,
    `Board: ${spoken.join("; ")}`,
  );
}
