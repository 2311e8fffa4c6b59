// The loop: an action gives the next state, which is saved and drawn. This is the one place where anything changes.
import { Refusal } from "./core/kit.js";
import { wording } from "./core/language.js";
import { tr } from "./core/words.js";
import { arrive, arrived, recordPlace, recordStep } from "./history.js";
import { listenForKeys } from "./keys.js";
import { pooledChanges } from "./state/pool.js";
import { AT_REST, followed, NEW_STATE, openClass, openClassKey, openTeam, set } from "./state/state.js";
import { listenForTaps } from "./touch.js";
import { render } from "./views/dom.js";

/** @typedef {import("./state/state.js").State} State */
/** @typedef {import("./state/state.js").Action} Action */
/**
 * One kind of page: the file on disk, or one of a live class's.
 * @typedef {object} App
 * @property {string[]} views Its addresses. The first is the default.
 * @property {import("./state/store.js").Store} store
 * @property {(state: State) => import("./views/dom.js").View[]} view
 * @property {(state: State) => State} [settled] Puts right what is not the user's to choose.
 * @property {(before: State, after: State) => void} [acted] Called after each of the user's actions.
 */

/** Not every browser tells a page on disk that another window has saved. */
const LOOK_AGAIN_MS = 500;

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const spoken = /** @type {HTMLElement} */ (document.getElementById("spoken"));
const windowShape = () => innerWidth / innerHeight;

/** @type {App} */
let app;
let state = NEW_STATE;

export const currentState = () => state;

/** The dialog if there is one, or else the view. */
const topLayer = () => root.lastElementChild ?? root;

function draw() {
  const { tag, title, rightToLeft } = wording();
  if (document.documentElement.lang !== tag) document.documentElement.lang = tag;
  if (document.title !== title) document.title = title;
  document.body.classList.toggle("right-to-left", rightToLeft);
  render(root, app.view(state));
  const parts = [...topLayer().querySelectorAll("[data-say]")].filter(
    (part) => !part.parentElement?.closest("[data-say]"),
  );
  const words = parts.map(wordsIn).filter(Boolean).join(" ");
  if (spoken.textContent !== words) spoken.textContent = words;
  recordPlace(state);
}

/** @param {Node} node @returns {string} */
function wordsIn(node) {
  if (node instanceof Element && node.getAttribute("aria-hidden")) return "";
  return node instanceof Element ? [...node.childNodes].map(wordsIn).join(" ").trim() : (node.textContent ?? "");
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: name.endsWith(".csv") ? "text/csv" : "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Take in what other windows have saved. True if that changed what this one has open. */
function catchUp() {
  const before = state;
  state = app.store.read(state);
  if (state === before) return false;
  const overtaken = openTeam(state) !== openTeam(before) || openClass(state) !== openClass(before);
  if (overtaken) state = { ...state, picked: "", doubt: "", notice: "", changed: pooledChanges(before, state) };
  // What a dialog was about to change must not go into another class.
  if (openClassKey(state) !== openClassKey(before) && state.dialog === before.dialog)
    state = { ...state, dialog: null };
  draw();
  return overtaken;
}

/** What had the focus when the dialog opened. @type {Element | null} */
let opener = null;

/** The keyboard never rests on a move, where a stray Enter would play it. @param {Element | null} had */
function settleFocus(had) {
  const canKeep = (/** @type {Element | null} */ element) =>
    topLayer().contains(element) && !element?.closest("[data-turn]") && !element?.matches(":disabled");
  const wanted =
    [had, opener].find(canKeep) ?? topLayer().querySelector("[data-first]") ?? topLayer().querySelector("h2");
  if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
  opener = state.dialog ? (opener ?? had) : null;
}

/** @param {Action} action @param {(before: State, after: State) => void} [tellHistory] */
function act(action, tellHistory = recordStep) {
  // A tap that was meant for a screen that another window has changed since could do anything.
  const notice = catchUp() && tr("Another window has changed this. Look again, and then go on.");
  const before = state;
  const typed = Object.fromEntries([...topLayer().querySelectorAll("input")].map(({ name, value }) => [name, value]));
  try {
    state = followed((notice ? set({ ...AT_REST, notice }) : action)({ ...state, notice: "" }, typed));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    state = { ...state, notice: error.message };
  }
  state = app.settled?.(state) ?? state;
  tellHistory(before, state);
  if (state.dialog?.kind === "download" && state.dialog !== before.dialog)
    download(state.dialog.name, state.dialog.text);
  const focused = document.activeElement;
  keepAndDraw(before);
  settleFocus(focused);
  app.acted?.(before, state);
}

/** @param {State} before */
function keepAndDraw(before) {
  state = { ...state, saving: app.store.write(before, state) };
  draw();
}

/** A change that comes from the server. It leaves the notice and the keyboard's place alone. @param {(state: State) => State} change */
export function receive(change) {
  catchUp();
  const before = state;
  state = change(state);
  if (state !== before) keepAndDraw(before);
}

/** False in a browser that is too old, where the page's own notice stays. @param {App} chosen @param {(state: State) => State} [first] */
export function start(chosen, first = (same) => same) {
  // Flexbox gaps came with Safari 14.1, as `inset` did.
  if (!CSS.supports("inset", "0") || !("replaceAll" in String.prototype)) return false;
  app = chosen;
  const saved = app.store.read({ ...state, ...app.store.place(), shape: windowShape() });
  state = first({ ...arrive(app.views)({ ...saved, dialog: null }, {}), dialog: saved.dialog, changed: saved.changed });
  listenForTaps(act);
  listenForKeys(act);
  addEventListener("popstate", () => act(arrive(app.views), arrived));
  addEventListener("storage", catchUp);
  setInterval(catchUp, LOOK_AGAIN_MS);
  addEventListener("resize", () => receive((now) => ({ ...now, shape: windowShape() })));
  addEventListener("beforeunload", (event) => {
    if (state.saving || !Object.keys({ ...state.teams, ...state.classes }).length) return;
    event.preventDefault();
    event.returnValue = true;
  });
  draw();
  return true;
}
