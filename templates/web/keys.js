// The keyboard, and the scanner, which is a keyboard that types a code and then Enter or Tab.
import { isCode, scan } from "./state/scanning.js";
import { show } from "./state/state.js";
import { controlAt } from "./views/dom.js";

/** @typedef {import("./state/state.js").Action} Action */

const TYPING_PAUSE_MS = 1500;
/** A scanner's extra Enter or Tab, or a second reading of one code, comes within this time. */
const ECHO_MS = 1000;
const NOTHING_TYPED = { letters: "", keys: "", at: -Infinity };

/** @param {(action: Action) => void} act */
export function listenForKeys(act) {
  /** `keys` is what a US keyboard would have typed, which is what a scanner means, whatever the layout. */
  let typed = NOTHING_TYPED;
  let lastScan = { text: "", at: -Infinity };

  /** @param {KeyboardEvent} event @param {string} text */
  function scanned(event, text) {
    event.preventDefault();
    const isEcho = text === lastScan.text && isCode(text) && event.timeStamp - lastScan.at < ECHO_MS;
    lastScan = { text, at: event.timeStamp };
    if (!isEcho) act(scan(text));
  }

  /** Enter or Tab. @param {KeyboardEvent} event @param {typeof typed} before */
  function ended(event, { letters, keys }) {
    const field = event.target instanceof HTMLInputElement ? event.target : null;
    const code = [keys, letters].find(isCode);
    if (code && field) field.value = field.value.slice(0, -Math.min(code.length, field.value.length));
    if (code || (letters && !field)) scanned(event, code ?? letters);
    else if (event.timeStamp - lastScan.at < ECHO_MS) event.preventDefault();
    else if (event.key === "Enter") pressed(event);
  }

  /** Buttons press themselves, but fields and the squares of a picture don't. @param {KeyboardEvent} event */
  function pressed(event) {
    const control = controlAt(event.target);
    const action = control?.element instanceof SVGElement ? control.tap : event.key === "Enter" && control?.enter;
    if (!action) return;
    event.preventDefault();
    act(action);
  }

  addEventListener("keydown", (event) => {
    const { key, code, repeat, timeStamp } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !key) return;
    if (key === "Shift" || key === "CapsLock") return;
    const before = timeStamp - typed.at < TYPING_PAUSE_MS ? typed : NOTHING_TYPED;
    typed = NOTHING_TYPED;
    if (key === "Enter" && repeat) event.preventDefault();
    else if (key === "Enter" || key === "Tab") ended(event, before);
    else if (key === "Escape") act(show(null));
    else if (key === " " && before.letters && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      typed = { letters: `${before.letters} `, keys: `${before.keys} `, at: timeStamp };
    } else if (key === " ") pressed(event);
    else if (key.length === 1 || /^Key.$/.test(code))
      typed = { letters: before.letters + key, keys: before.keys + (/^Key(.)$/.exec(code)?.[1] ?? key), at: timeStamp };
  });
}
