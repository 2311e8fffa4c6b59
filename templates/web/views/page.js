// The whole screen, as a function of the state.
import { kit } from "../core/kit.js";
import { tr } from "../core/words.js";
import { goTo, openClass, sectionOf } from "../state/state.js";
import { tableIn } from "../state/table.js";
import { classView } from "./class.js";
import { crowdView } from "./crowd.js";
import { dialogView } from "./dialogs.js";
import { button, h } from "./dom.js";
import { insideView } from "./inside.js";
import { projectorView } from "./projector.js";
import { classChooser, teamChooser } from "./start.js";
import { tableView } from "./table.js";

/** @typedef {import("../state/state.js").State} State */

/** @param {State} state */
function mainView(state) {
  const [table, saved, section] = [tableIn(state), openClass(state), sectionOf(state)];
  if (section === "crowd") return crowdView(state, table);
  if (table) return state.view.endsWith("/inside") ? insideView(state, table) : tableView(state, table);
  if (section === "referee" || section === "play") return teamChooser(state);
  if (!saved) return classChooser(state);
  return section === "class" ? classView(state, saved) : projectorView(state, saved);
}

/** @param {State} state */
function header(state) {
  const sections = { referee: tr("Referee"), play: tr("On screen"), class: tr("Class"), projector: tr("Projector") };
  const tabs = Object.entries(sections).map(([view, label]) =>
    button(label, goTo(view), { "aria-current": view === sectionOf(state) && "page" }),
  );
  const unsaved = tr("This browser can't save. Keep this tab open, and download from the menu before you close it.");
  const isCrowd = state.view === "crowd";
  return h(
    "header",
    { class: isCrowd && "unseen" },
    h("h1", {}, kit.title),
    !isCrowd && h("nav", {}, tabs),
    !state.saving && !isCrowd && h("p.unsaved", { role: "alert" }, unsaved),
  );
}

/** @param {State} state */
export function pageView(state) {
  const dialog = dialogView(state);
  // Under a dialog the view is hidden, and not removed, so that it keeps how far it was scrolled.
  const frame = h("div.frame", { class: dialog && "covered" }, header(state), mainView(state));
  return dialog ? [frame, dialog] : [frame];
}
