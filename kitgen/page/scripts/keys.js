// The keyboard, and the scanner, which is a keyboard that types a code and then Enter or Tab.
import { isCode, looksLikeCode, scan } from "./state/scanning.js";
import { show } from "./state/state.js";
import { controlAt } from "./views/dom.js";

/** @typedef {import("./state/state.js").Action} Action */

/** What was typed is dropped after this long. A scanner never pauses, so a stray key before its code goes sooner. */
const TYPING_PAUSE_MS = 4000;
const SCANNER_PAUSE_MS = 1500;
/** A scanner's extra Enter or Tab, or a second reading of one code, comes within this time. */
const ECHO_MS = 1000;
/** Nobody types a name this fast, so a name such as Detectives is not taken for another kit's code. */
const SCANNER_MS_A_LETTER = 50;
const NOTHING_TYPED = { letters: "", keys: "", from: 0, at: -Infinity };

const echo = /** @type {HTMLElement} */ (document.getElementById("typed"));
let echoTimer = 0;

/** Shows what is being typed at the table, which has no field for it. @param {string} letters */
function showTyped(letters) {
  echo.textContent = document.querySelector(".frame:not(.covered) .table") ? letters : "";
  clearTimeout(echoTimer);
  if (letters) echoTimer = setTimeout(() => showTyped(""), TYPING_PAUSE_MS);
}

/** @param {(action: Action) => void} act */
export function listenForKeys(act) {
  /** `keys` is what a US keyboard would have typed, which is what a scanner means, whatever the layout. */
  let typed = NOTHING_TYPED;
  let taken = { text: "", at: -Infinity };
  let lastScanAt = -Infinity;

  /** @param {KeyboardEvent} event @param {string} text */
  function scanned(event, text) {
    event.preventDefault();
    lastScanAt = event.timeStamp;
    if (text === taken.text && isCode(text) && event.timeStamp - taken.at < ECHO_MS) return;
    taken = { text, at: event.timeStamp };
    act(scan(text));
  }

  /** Enter or Tab. @param {KeyboardEvent} event @param {typeof typed} before */
  function ended(event, { letters, keys, from }) {
    const field = event.target instanceof HTMLInputElement ? event.target : null;
    const isFast = event.timeStamp - from < SCANNER_MS_A_LETTER * keys.length;
    const code = [keys, letters].find(isCode) ?? (isFast && looksLikeCode(keys) ? keys : "");
    if (code && field) field.value = field.value.slice(0, -code.length);
    if (code || (letters && !field)) scanned(event, code || letters);
    else if (event.timeStamp - lastScanAt < ECHO_MS) event.preventDefault();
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
    else if (key === " " && !before.letters) pressed(event);
    else if (key === "Backspace") typed = { ...NOTHING_TYPED, letters: before.letters.slice(0, -1), at: timeStamp };
    else if (key.length === 1 || /^Key.$/.test(code)) {
      // A space in the middle of something typed must not press the button in focus.
      if (key === " " && !(event.target instanceof HTMLInputElement)) event.preventDefault();
      const burst = before.keys && timeStamp - before.at < SCANNER_PAUSE_MS ? before : { keys: "", from: timeStamp };
      const keys = burst.keys + (/^Key(.)$/.exec(code)?.[1] ?? key);
      typed = { letters: before.letters + key, keys, from: burst.from, at: timeStamp };
    }
    showTyped(typed.letters);
  });
}
