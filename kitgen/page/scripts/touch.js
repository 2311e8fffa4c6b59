// Taps and clicks, as actions.
import { kit } from "./core/kit.js";
import { controlAt } from "./views/dom.js";

/** @typedef {import("./state/state.js").Action} Action */

/** Systems count two clicks as a double one up to half a second apart. */
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

/** @param {File} file @returns {Promise<import("./state/state.js").Upload>} */
async function upload(file) {
  const data = file.size > kit.reading.most.bytes ? null : await file.arrayBuffer().catch(() => null);
  return { name: file.name, bytes: data && new Uint8Array(data) };
}

/** @param {NonNullable<import("./views/dom.js").Behaviour["load"]>} load @param {boolean} several @param {(action: Action) => void} act */
function askForFiles(load, several, act) {
  document.getElementById("files")?.remove();
  const input = Object.assign(document.createElement("input"), { id: "files", type: "file", hidden: true });
  input.multiple = several;
  input.addEventListener("change", async () => {
    const uploads = await Promise.all([...(input.files ?? [])].map(upload));
    if (uploads.length) act(load(uploads));
  });
  // Safari loses the choice made for an input that is not in the document.
  document.body.append(input);
  input.click();
}

/** @param {(action: Action) => void} act */
export function listenForTaps(act) {
  let previous = { at: -Infinity, x: 0, y: 0, target: /** @type {Element | null} */ (null) };
  document.addEventListener("click", (event) => {
    const control = controlAt(event.target);
    if (!control || !(control.tap || control.load) || control.element.hasAttribute("disabled")) return;
    const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY, target: control.element };
    // A click that comes from a key has no place on the screen.
    const isNear = event.detail
      ? Math.hypot(tap.x - previous.x, tap.y - previous.y) < DOUBLE_TAP_PIXELS
      : tap.target === previous.target;
    if (isNear && tap.at - previous.at < DOUBLE_TAP_MS) {
      event.preventDefault();
      return;
    }
    previous = tap;
    // At the table there may be a scanner, whose stray Enter would press a button that a finger has left in focus.
    if (event.detail && control.element instanceof HTMLElement && control.element.closest(".table"))
      control.element.blur();
    if (control.tap) act(control.tap);
    else if (control.load) askForFiles(control.load, control.element.hasAttribute("data-several"), act);
  });
}
