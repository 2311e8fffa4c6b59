// Starting, choosing, loading, downloading and deleting a team.
import { areSimulated, newId } from "../core/events.js";
import { kit, Refusal } from "../core/kit.js";
import { allOf, teamTitle, tr, trLater } from "../core/words.js";
import { teamKey } from "../results/names.js";
import { teamFor } from "../results/teams.js";
import { teamCsv } from "../results/writing.js";
import { checkedTeamName, fileName, reported } from "./files.js";
import { accountsIn, classesWith, notesOn, readAll, withAccounts } from "./loading.js";
import { isInMidGame } from "./playing.js";
import { classNotDownloaded, digestsOf, keyForTeam, newTeam, notDownloaded, UNPLAYED } from "./saves.js";
import { AT_REST, set, show } from "./state.js";
import { kindOf, tableIn } from "./table.js";
import { changed } from "./undo.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Action} Action */
/** @typedef {import("./saves.js").SavedTeam} SavedTeam */

/** @param {string} key */
export const chooseTeam = (key) => set({ ...AT_REST, team: key, changed: [] });

/** @param {State} state @param {string} key @param {SavedTeam} saved @returns {State} */
const withTeam = (state, key, saved) => ({ ...state, teams: { ...state.teams, [key]: saved } });

/** The names of the classes that have games of this team, or "". @param {State} state @param {SavedTeam} team */
export const classesOf = ({ classes }, { real, screen }) =>
  allOf(classesWith(classes, [...real.events, ...screen.events]).map(({ name }) => name));

/** Two classes may each have a team of one name. @param {State} state @param {string} name */
function freeKey(state, name) {
  const key = keyForTeam(name);
  return key in state.teams || key in state.unreadable ? `${key}/${newId()}` : key;
}

/** @param {string} name @returns {Action} */
const startNew = (name) => (state, typed) => {
  const key = freeKey(state, name);
  return chooseTeam(key)(withTeam(state, key, newTeam(name)), typed);
};

/** @type {Action} */
export function startTeam(state, typed) {
  if (!typed.name.trim()) throw new Refusal(tr("Type a name or a number for your team first."));
  const name = checkedTeamName(typed.name);
  const twins = Object.entries(state.teams).filter(([, team]) => teamKey(team.name) === teamKey(name));
  if (keyForTeam(name) in state.unreadable || twins.some(([, team]) => !classesOf(state, team)))
    throw new Refusal(tr("“{name}” is already saved here. Continue it, or type another name.", { name }));
  if (!twins.length) return startNew(name)(state, typed);
  const gaps = { name: teamTitle(name) };
  /** @type {[string, string, Action][]} */
  const choices = twins.map(([key, team]) => [
    tr("Continue {name}", gaps),
    tr("Has games in {classes}", { classes: classesOf(state, team) }),
    chooseTeam(key),
  ]);
  choices.unshift([
    tr("Start a new {name}", gaps),
    tr("For another class. The old team keeps its games."),
    startNew(name),
  ]);
  const text = tr("Is that your team, or are you in another class?");
  return { ...state, dialog: { kind: "choose", title: tr("{name} has games here already", gaps), text, choices } };
}

/** @param {import("./saves.js").Played} played @param {import("./saves.js").Played["events"]} events @param {string} file */
const withLoaded = (played, events, file) =>
  events === played.events || !events.length
    ? played
    : changed(
        played,
        { ...UNPLAYED, undo: played.undo, events },
        trLater("Took back the loading of {file}.", { file }),
      );

/** @param {ReturnType<typeof readAll>["files"][0]} file @param {import("./loading.js").Answers} answers @returns {Action} */
const loaded = (file, answers) => (state, typed) => {
  const known = Object.entries(state.teams).map(([key, { name, real, screen }]) => ({
    key,
    name,
    real: real.events,
    screen: screen.events,
  }));
  const [account] = accountsIn([file]);
  const done = withAccounts(known, [account], {}, answers, (more) => loaded(file, more));
  if ("question" in done) return { ...state, dialog: done.question };
  const team = done.teams.find((one) => !known.some((old) => old === one)) ?? teamFor(account, known);
  if (!team || answers[0]?.answer === "skip") return reported(state, tr("Nothing was loaded"), done.lines);
  const key = "key" in team ? String(team.key) : freeKey(state, team.name);
  const old = state.teams[key] ?? newTeam(team.name);
  const [real, screen] = [
    withLoaded(old.real, team.real, file.fileName),
    withLoaded(old.screen, team.screen, file.fileName),
  ];
  const clearsTable = [old.real, old.screen].some(
    (was) => ![real, screen].includes(was) && isInMidGame({ played: was }),
  );
  const dropped = clearsTable ? [tr("The unfinished game on the board was dropped. Undo brings it back.")] : [];
  const isReal = account.rows.length > 0 && !areSimulated(account.rows);
  const downloaded = isReal && account.rows.length === real.events.length ? digestsOf(real.events) : old.downloaded;
  const next = chooseTeam(key)(withTeam(state, key, { ...old, real, screen, downloaded }), typed);
  const view = isReal ? "referee" : account.rows.length ? "play" : state.view;
  return reported({ ...next, view }, tr("Loaded {file}", { file: file.fileName }), [
    ...done.lines,
    ...notesOn([file]),
    ...dropped,
  ]);
};

/** @param {import("./state.js").Upload[]} uploads @returns {Action} */
export const loadTeam = (uploads) => (state, typed) => {
  const {
    files: [file],
    refused,
  } = readAll(uploads);
  if (file?.teams.length === 1 && !file.called.length && !file.finale.length) return loaded(file, {})(state, typed);
  const lines = file ? [tr("{file} is not one team's file. Load it under Class.", { file: file.fileName })] : [];
  return reported(state, tr("Nothing was loaded"), lines, refused);
};

/** @type {Action} */
export function downloadTeam(state) {
  const table = tableIn(state);
  if (!table?.played.events.length) throw new Refusal(tr("There are no finished games to download yet."));
  const { name, onScreen, played } = table;
  const key = state.team;
  /** @type {Action} */
  const kept = (later) =>
    kindOf(state) === "real" && key in later.teams
      ? withTeam(later, key, { ...later.teams[key], downloaded: digestsOf(played.events) })
      : later;
  const notes = isInMidGame(table) ? [tr("The game on the board is not finished, so it is not in the file.")] : [];
  const file = fileName(onScreen ? tr("{name} (simulated)", { name }) : name);
  const text = teamCsv(state.teams[key].name, played.events);
  return { ...state, dialog: { kind: "download", name: file, text, notes, kept } };
}

/** A record that can't be opened is handed over as it is. @param {string} key @returns {Action} */
export const downloadUnreadable = (key) => (state) => {
  const { text } = state.unreadable[key];
  return { ...state, dialog: { kind: "download", name: fileName(key, "json"), text, notes: [], kept: set({}) } };
};

/** A team, a class or an unreadable record. @param {string} key @returns {Action} */
const forget = (key) => (state) => {
  /** @template T @param {Record<string, T>} records */
  const without = (records) => Object.fromEntries(Object.entries(records).filter(([other]) => other !== key));
  const [teams, classes, unreadable] = [without(state.teams), without(state.classes), without(state.unreadable)];
  return { ...state, teams, classes, unreadable, dialog: null };
};

/** @param {string} key @param {string} name @returns {Action} */
export const askToDelete = (key, name) => (state, typed) => {
  const [team, group] = [state.teams[key], state.classes[key]];
  const text =
    (team && notDownloaded(team).games) || (group && classNotDownloaded(group))
      ? tr("Some of its games have not been downloaded. They will be gone for good.")
      : tr("All that this browser has of it will be gone for good. Files that you have downloaded stay.");
  const title = tr("Delete “{name}”?", { name });
  return show({ kind: "ask", title, text, yes: tr("Delete"), action: forget(key) })(state, typed);
};

/** With `web --from`, the first team is offered the machine's own name. @param {State} state */
export const suggestedName = (state) => (keyForTeam(kit.origin.name) in state.teams ? "" : kit.origin.name);
