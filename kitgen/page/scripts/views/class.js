// The teacher's view of a class: its teams, their score sheets, and the pooled machine's figures.
import { resultsOf, scoredIn } from "../core/events.js";
import { LOST } from "../core/kit.js";
import { machineOf, ORIGIN } from "../core/machine.js";
import { canPool, drawCalled, slipsOf } from "../core/pooling.js";
import { allOf, beadGaps, teamTitle, tr, trCount } from "../core/words.js";
import { undoInClass } from "../state/class-steps.js";
import { addSavedTeam, choosePool, downloadClass, loadIntoClass } from "../state/classes.js";
import { callsOf, classResults, pooledMachine } from "../state/pool.js";
import { classNotDownloaded } from "../state/saves.js";
import { addTeam, enterGame, removeTeam, renameTeam, teamOnSheet } from "../state/sheets.js";
import { askToRename, goTo, set } from "../state/state.js";
import { classesOf } from "../state/teams.js";
import { bar } from "./bar.js";
import { button, fileButton, h, list, noticeLine, viewHeading } from "./dom.js";
import { outlook } from "./inside.js";
import { character } from "./pictures.js";
import { finaleInWords, learningChart, whenUnbeatable } from "./progress.js";
import { scoreSheet } from "./sheet.js";
import { scoreInWords } from "./story.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/saves.js").SavedClass} SavedClass */
/** @typedef {import("../results/teams.js").Team} Team */

/** @param {string} call */
const callInWords = (call) => tr("{id} {colour}", beadGaps(drawCalled(call)));

/** What only the teacher should see: a slip, or why a team can't be pooled. @param {SavedClass} saved @param {Team} team */
export function warningFor(saved, team) {
  const [machine, name] = [machineOf(team[saved.pool]), teamTitle(team.name)];
  if (!canPool(machine, pooledMachine(saved).rule))
    return tr("{name} is not pooled: it learns by another rule.", { name });
  if (!machine.tracked && ORIGIN.tracked)
    return tr(
      "{name} has games with only a winner. They count in the score, but the pooled machine can't learn from them. Tap the team, and fill in the marked entries.",
      { name },
    );
  const moves = allOf(slipsOf(machine).map((draw) => tr("{id} {colour}", beadGaps(draw))));
  return (
    moves &&
    tr("{name} has removed a good move by mistake: {moves}. The pooled machine keeps that move.", { name, moves })
  );
}

/** @param {import("../core/events.js").Event[]} events */
export function gamesInWords(events) {
  const results = resultsOf(scoredIn(events));
  const gaps = { lost: results.filter((result) => result === LOST).length };
  return trCount("{count} game, machine lost {lost}", "{count} games, machine lost {lost}", results.length, gaps);
}

/** A team in the list, which opens its sheet. @param {State} state @param {{sheet: string, name: string, lines: string[], flag: string}} team */
export function teamRow(state, { sheet, name, lines, flag }) {
  const face = [
    h("b.name", {}, teamTitle(name)),
    ...lines.map((line) => h("span.soft", {}, line)),
    flag && h("span.flag", {}, flag),
  ];
  return h(
    "li",
    {},
    button(face, set({ sheet }), {
      class: flag ? "team flagged" : "team",
      "aria-pressed": String(sheet === state.sheet),
    }),
  );
}

/** @param {SavedClass} saved */
function poolSwitch({ pool, teams }) {
  if (pool === "real" && !teams.some(({ screen }) => screen.length)) return null;
  /** @param {import("../state/saves.js").Kind} kind @param {string} label */
  const choice = (kind, label) => button(label, choosePool(kind), { "aria-pressed": String(kind === pool) });
  return h("div.row", {}, choice("real", tr("Real games")), choice("screen", tr("Games on screen")));
}

/** @param {State} state @param {import("../state/saves.js").SavedTeam} team */
function savedTeamRow(state, team) {
  const face = [
    h("span.name", {}, tr("From this browser: {name}", { name: teamTitle(team.name) })),
    classesOf(state, team) && h("span.soft", {}, tr("Has games in {classes}", { classes: classesOf(state, team) })),
  ];
  return h("li", {}, button(face, addSavedTeam(team), { class: "continue" }));
}

/** @param {State} state @param {SavedClass} saved */
function teamList(state, saved) {
  const first = saved.teams[0];
  return h(
    "section.teams",
    {},
    h(
      "div.row",
      {},
      button(tr("Score sheets"), first ? set({ sheet: first.name }) : addTeam),
      fileButton(tr("Load files"), loadIntoClass, true),
    ),
    poolSwitch(saved),
    h(
      "ul.scrolls",
      {},
      saved.teams.map((team) =>
        teamRow(state, {
          sheet: team.name,
          name: team.name,
          lines: [gamesInWords(team[saved.pool])],
          flag: warningFor(saved, team) && tr("Check"),
        }),
      ),
      first && h("li", {}, button(tr("Add a team"), addTeam)),
      Object.values(state.teams)
        .filter(({ real, screen }) => real.events.length || screen.events.length)
        .map((team) => savedTeamRow(state, team)),
    ),
  );
}

/** @param {SavedClass} saved */
function summary(saved) {
  const machine = pooledMachine(saved);
  const results = classResults(saved);
  const problems = saved.teams.map((team) => warningFor(saved, team)).filter(Boolean);
  const ways = [
    tr("On paper: choose “Score sheets”, and tap in each team's games."),
    tr("On tablets: each team chooses “Download results” and sends you its file. Choose “Load files”."),
    ...(machine.rule.lastOnly ? [tr("Out loud: choose “Projector”, and tap each move as a team calls it out.")] : []),
  ];
  const parts =
    results.length || callsOf(saved).length || saved.screen.events.length
      ? [
          h(
            "h3",
            {},
            saved.pool === "real" ? tr("The pooled machine") : tr("The pooled machine, from simulated games"),
          ),
          h("p", {}, tr("Whatever one team's machine has learnt, this one has too.")),
          problems.length > 0 && h("div.warning", {}, list(problems)),
          outlook(machine),
          h("p", { id: "moment" }, whenUnbeatable(saved)),
          learningChart(saved),
          callsOf(saved).length > 0 &&
            h("p", {}, tr("Called out: {moves}.", { moves: allOf(callsOf(saved).map(callInWords)) })),
          saved.screen.events.length > 0 && h("p", {}, finaleInWords(saved.screen.events.length)),
        ]
      : [character("thinking"), h("h3", {}, tr("How did the teams keep score?")), list(ways)];
  return h("section.summary.scrolls", { tabindex: 0, "aria-label": tr("The pooled machine") }, parts);
}

/** @param {SavedClass} saved @param {Team} team */
function sheetFor(saved, team) {
  const following = saved.teams[saved.teams.indexOf(team) + 1];
  const tools = [button(tr("Rename team"), askToRename(team.name, renameTeam)), button(tr("Remove team"), removeTeam)];
  const next = following ? set({ sheet: following.name }) : addTeam;
  return scoreSheet({ name: team.name, events: team.real, enterGame, next, tools });
}

/** @param {SavedClass} saved @param {import("./dom.js").Child} aside */
export function classStatus(saved, aside) {
  const score = h("span", { id: "score" }, scoreInWords(classResults(saved)));
  return h("div.status", {}, viewHeading(saved.name, { class: "name" }), score, aside);
}

/** @param {State} state @param {SavedClass} saved */
export function classView(state, saved) {
  const team = teamOnSheet(state, saved);
  return h(
    "main.desk.class",
    { key: "class" },
    classStatus(
      saved,
      classNotDownloaded(saved) && button(tr("Changes not downloaded"), downloadClass, { class: "unkept" }),
    ),
    h(
      "div.panes",
      { class: team && "with-sheet" },
      teamList(state, saved),
      team ? sheetFor(saved, team) : summary(saved),
    ),
    noticeLine(state.notice),
    bar(
      undoInClass,
      saved.undo.length > 0,
      button(tr("Show the pooled {boxes}"), goTo("projector"), { class: "main" }),
    ),
  );
}
