// Choosing a team or a class: carry on with a saved one, start a new one, or load a file.
import { gamesIn } from "../core/events.js";
import { teamTitle, tr, trCount } from "../core/words.js";
import { byName } from "../results/names.js";
import { chooseClass, loadClass, startClass } from "../state/classes.js";
import { downloadOther } from "../state/editions.js";
import { isInMidGame } from "../state/playing.js";
import { show } from "../state/state.js";
import { kindOf } from "../state/table.js";
import {
  askToDelete,
  chooseTeam,
  classesOf,
  downloadUnreadable,
  loadTeam,
  startTeam,
  suggestedName,
} from "../state/teams.js";
import { button, fileButton, h, noticeLine, viewHeading } from "./dom.js";
import { labelCheck } from "./label-check.js";
import { character } from "./pictures.js";
import { finaleInWords } from "./progress.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/state.js").Action} Action */

/** @param {string} key @param {string} name */
const deleteButton = (key, name) =>
  button(tr("Delete"), askToDelete(key, name), { "aria-label": tr("Delete {name}", { name }) });

/** @param {string} key @param {string} name @param {string} about @param {Action} open */
const savedRow = (key, name, about, open) =>
  h(
    "li",
    { key },
    button([h("b", {}, tr("Continue {name}", { name })), h("span.soft", {}, about)], open, { class: "continue" }),
    deleteButton(key, name),
  );

/** @param {State} state @param {string} prefix */
function unreadableRows(state, prefix) {
  const keys = Object.keys(state.unreadable).filter((key) => key.startsWith(prefix));
  return keys.map((key) => {
    const name = prefix === "class" ? tr("A class") : key.slice(prefix.length);
    const why = state.unreadable[key].newer
      ? tr("“{name}” was saved by a newer page. Open it with that one.", { name })
      : tr("“{name}” is damaged in this browser, and has been left as it is.", { name });
    return h("li", { key }, h("p", {}, why), button(tr("Download"), downloadUnreadable(key)), deleteButton(key, name));
  });
}

/** @param {State} state */
function otherSavesView({ otherSaves }) {
  const rows = otherSaves.map((save) => {
    const title = save.isClass ? save.name : teamTitle(save.name);
    const name = save.onScreen ? tr("{name}, on screen", { name: title }) : title;
    const about = trCount("{name}: {count} game", "{name}: {count} games", save.games, { name });
    const download = button(tr("Download"), downloadOther(save), { "aria-label": tr("Download {name}", { name }) });
    return h("li", {}, h("p", {}, about), download);
  });
  const why = tr(
    "They are for other colours or another machine, so they don't open here. To play on, open the page that you used then. To keep them, download them.",
  );
  return (
    rows.length > 0 && [
      h("h3", {}, tr("Games from another version of this page")),
      h("p", {}, why),
      h("ul.saved", {}, rows),
    ]
  );
}

/**
 * @param {State} state
 * @param {{heading: string, about: string, field: string, value: string, start: Action, extras: import("./dom.js").Child}} words
 * @param {import("./dom.js").View[]} saved
 * @param {boolean} hasLabels Whether it is for real machines.
 */
function chooser(state, { heading, about, field, value, start, extras }, saved, hasLabels) {
  const input = { id: "name", name: "name", value, maxlength: 60, autocomplete: "off", enter: start };
  return h(
    "main.start",
    { key: field },
    h("div.prompt", {}, character("happy"), h("div", {}, viewHeading(heading), h("p", {}, about))),
    h("label", { for: "name" }, field),
    h("div.field", {}, h("input", input), button(tr("Start"), start, { class: "main" })),
    noticeLine(state.notice),
    h("div.row", {}, extras),
    saved.length > 0 && h("ul.saved", {}, saved),
    hasLabels && labelCheck(tr("If the colours differ, use the page that came with your labels.")),
    otherSavesView(state),
    h(
      "p.soft",
      {},
      tr(
        "Games are kept only in this browser. It can forget them when you sign out, after a week away, or if this page is moved. To be safe, download them from the menu.",
      ),
    ),
  );
}

/** @template {{name: string}} T @param {Record<string, T>} records */
const inOrder = (records) => Object.entries(records).sort(([, one], [, other]) => byName(one, other));

/** @param {State} state */
export function teamChooser(state) {
  const kind = kindOf(state);
  const rows = inOrder(state.teams).map(([key, team]) => {
    const [real, screen] = [team.real, team.screen].map(({ events }) => gamesIn(events).length);
    const about = tr("Games: {real} refereed, {screen} on screen", { real, screen });
    const unfinished = isInMidGame({ played: team[kind] }) && tr("A game is not finished");
    const parts = [classesOf(state, team), about, unfinished].filter(Boolean);
    return savedRow(key, teamTitle(team.name), parts.join(" · "), chooseTeam(key));
  });
  const [heading, about] =
    kind === "real"
      ? [
          tr("Referee a real machine"),
          tr("Tap each move. The page says which {box} to open, and what to do with the {beads}."),
        ]
      : [tr("Play the machine on screen"), tr("You need no {boxes}. Play it, and watch it learn from its mistakes.")];
  const extras = [fileButton(tr("Load a results file"), loadTeam, false), button(tr("Rules"), show({ kind: "rules" }))];
  const words = {
    heading,
    about,
    field: tr("Team name or number"),
    value: suggestedName(state),
    start: startTeam,
    extras,
  };
  return chooser(state, words, [...rows, ...unreadableRows(state, "team/")], kind === "real");
}

/** @param {State} state */
export function classChooser(state) {
  const rows = inOrder(state.classes).map(([key, { name, teams, called, screen }]) => {
    const parts = [
      teams.length && trCount("{count} team", "{count} teams", teams.length),
      called.length && trCount("{count} move called out", "{count} moves called out", called.length),
      screen.events.length && finaleInWords(screen.events.length),
    ];
    return savedRow(key, name, parts.filter(Boolean).join(" · ") || tr("No games yet"), chooseClass(key));
  });
  const words = {
    heading: tr("Pool a class"),
    about: tr("For the teacher. Put together what all the teams' machines have learnt, and show it on the projector."),
    field: tr("Class name"),
    value: "",
    start: startClass,
    extras: fileButton(tr("Load a class file"), loadClass, true),
  };
  return chooser(state, words, [...rows, ...unreadableRows(state, "class")], true);
}
