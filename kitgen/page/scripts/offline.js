// The page that stands alone: one file, with everything kept in the browser.
import { tr } from "./core/words.js";
import { start } from "./loop.js";
import { chooseClass, downloadClass, renameClass } from "./state/classes.js";
import { startAfresh } from "./state/playing.js";
import { askToRename, openClass, sectionOf, show } from "./state/state.js";
import { browserStore } from "./state/store.js";
import { tableIn } from "./state/table.js";
import { chooseTeam, downloadTeam } from "./state/teams.js";
import { classView } from "./views/class.js";
import { crowdView } from "./views/crowd.js";
import { button, newWindow } from "./views/dom.js";
import { framed } from "./views/frame.js";
import { insideView } from "./views/inside.js";
import { projectorView } from "./views/projector.js";
import { classChooser, teamChooser } from "./views/start.js";
import { notDownloadedButton, tableTools, tableView } from "./views/table.js";

/** @typedef {import("./state/state.js").State} State */

/** @param {State} state */
function mainView(state) {
  const [table, saved, section] = [tableIn(state), openClass(state), sectionOf(state)];
  if (section === "crowd") return crowdView(state, table);
  if (table) {
    const keeping = !table.onScreen && notDownloadedButton(state);
    return (state.view.endsWith("/inside") ? insideView : tableView)(state, table, keeping);
  }
  if (section === "referee" || section === "play") return teamChooser(state);
  if (!saved) return classChooser(state);
  return section === "class" ? classView(state, saved) : projectorView(state, saved);
}

/** @param {State} state @param {import("./state/table.js").Table} table */
function tableMenu(state, table) {
  const forTeam = [
    button(tr("Download results"), downloadTeam),
    button(tr("Change team"), chooseTeam("")),
    newWindow(tr("Open a screen for the crowd"), "#crowd", show(null)),
  ];
  return [
    ...tableTools(state, table),
    ...(sectionOf(state) === "projector" ? [] : forTeam),
    table.mayTrain && button(tr("Start afresh"), startAfresh, { disabled: !table.played.events.length }),
  ];
}

/** @param {string} name */
const classMenu = (name) => [
  button(tr("Download the class"), downloadClass),
  newWindow(tr("Open the projector in a new window"), "#projector", show(null)),
  button(tr("Rename the class"), askToRename(name, renameClass)),
  button(tr("Change class, or start a new one"), chooseClass("")),
];

/** @param {State} state */
function view(state) {
  const [table, saved] = [tableIn(state), openClass(state)];
  const tabs = { referee: tr("Referee"), play: tr("On screen"), class: tr("Class"), projector: tr("Projector") };
  const menu = () => (table ? tableMenu(state, table) : saved && classMenu(saved.name));
  return framed(state, mainView(state), { tabs, menu });
}

start({
  views: [
    "referee",
    "referee/inside",
    "play",
    "play/inside",
    "class",
    "projector",
    "projector/graph",
    "projector/play",
    "crowd",
  ],
  store: browserStore(),
  view,
});
