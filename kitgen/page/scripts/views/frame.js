// What goes round every view: the title, the tabs, any warning, and any dialog.
import { wording } from "../core/language.js";
import { sum } from "../core/lists.js";
import { tr } from "../core/words.js";
import { goTo, sectionOf } from "../state/state.js";
import { dialogView } from "./dialogs.js";
import { button, h } from "./dom.js";
import { languageButton } from "./languages.js";

/** @typedef {import("../state/state.js").State} State */
/**
 * @typedef {object} Frame
 * @property {Record<string, string>} tabs Each address's label.
 * @property {() => import("./dom.js").Child} [menu] What the Menu button offers.
 * @property {string} [warning]
 * @property {string} [who] The class and the team.
 */

/** @param {State} state @param {Frame} frame */
function header(state, { tabs, warning, who }) {
  const buttons = Object.entries(tabs).map(([view, label]) =>
    button(label, goTo(view), { "aria-current": view === sectionOf(state) && "page" }),
  );
  // A tab's label may take two lines. On a phone the type gets smaller until its longest word fits.
  const letters = sum(Object.values(tabs).map((label) => Math.max(...label.split(" ").map(({ length }) => length))));
  const unsaved = tr("This browser can't save. Keep this tab open, and download from the menu before you close it.");
  const isCrowd = state.view === "crowd";
  const alert = warning || (!state.saving && !isCrowd && unsaved);
  return h(
    "header",
    { class: isCrowd && "bare" },
    h("h1", { class: who && "who" }, who || wording().title),
    !isCrowd && buttons.length > 0 && h("nav", { style: `--letters: ${letters}` }, buttons),
    !isCrowd && languageButton(),
    alert && h("p.unsaved", { role: "alert" }, alert),
  );
}

/** @param {State} state @param {import("./dom.js").View} main @param {Frame} frame */
export function framed(state, main, frame) {
  const dialog = dialogView(state, frame.menu);
  // Under a dialog the view is hidden, and not removed, so that it keeps how far it was scrolled.
  const page = h(
    "div.frame",
    { class: [dialog && "covered", frame.who && "seated"].filter(Boolean).join(" ") },
    header(state, frame),
    main,
  );
  return dialog ? [page, dialog] : [page];
}
