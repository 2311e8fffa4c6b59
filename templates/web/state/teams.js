// Starting, choosing, loading, downloading and deleting a team.
import { kit, Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";
import { merged } from "../results/merging.js";
import { teamCsv } from "../results/writing.js";
import { checkedTeamName, fileName, readAll, reported } from "./files.js";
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

/** @type {Action} */
export function startTeam(state, typed) {
  if (!typed.name.trim()) throw new Refusal(tr("Type a name or a number for your team first."));
  const name = checkedTeamName(typed.name);
  const key = keyForTeam(name);
  if (key in state.teams || key in state.unreadable)
    throw new Refusal(tr("“{name}” is already saved here. Continue it, or type another name.", { name }));
  return chooseTeam(key)(withTeam(state, key, newTeam(name)), typed);
}

/** @param {import("./state.js").Upload[]} uploads @returns {Action} */
export const loadTeam = (uploads) => (state, typed) => {
  const names = Object.values(state.teams).map(({ name }) => name);
  const { files, refused } = readAll(uploads, names);
  const nothing = tr("Nothing was loaded");
  if (!files.length) return reported(state, nothing, refused);
  const [file] = files;
  if (file.teams.length !== 1 || file.className)
    return reported(state, nothing, [
      tr("{file} is not one team's file. Load it under Class.", { file: file.fileName }),
    ]);
  const { name } = file.teams[0];
  const key = keyForTeam(name);
  if (key in state.unreadable)
    return reported(state, nothing, [tr("“{name}” is saved here but can't be opened. Delete it first.", { name })]);
  const old = state.teams[key] ?? newTeam(name);
  const known =
    key in state.teams ? [{ name: old.name, real: old.real.happenings, screen: old.screen.happenings }] : [];
  const { teams, lines } = merged(known, files);
  const [real, screen] = /** @type {const} */ (["real", "screen"]).map((kind) => {
    const happenings = teams[0]?.[kind] ?? old[kind].happenings;
    if (happenings === old[kind].happenings || !happenings.length) return old[kind];
    const says = tr("Took back the loading of {file}.", { file: file.fileName });
    return changed(old[kind], { ...UNPLAYED, undo: old[kind].undo, happenings }, says);
  });
  const clearsTable = [
    [old.real, real],
    [old.screen, screen],
  ].some(([was, now]) => was !== now && isInMidGame({ played: was }));
  const dropped = clearsTable ? [tr("The unfinished game on the board was dropped. Undo brings it back.")] : [];
  const inTheFile = file.teams[0].real.length;
  const downloaded = inTheFile && inTheFile === real.happenings.length ? digestsOf(real.happenings) : old.downloaded;
  const next = chooseTeam(key)(withTeam(state, key, { ...old, real, screen, downloaded }), typed);
  const view = inTheFile ? "referee" : file.teams[0].screen.length ? "play" : state.view;
  return reported({ ...next, view }, tr("Loaded {file}", { file: file.fileName }), [
    ...lines,
    ...file.notes,
    ...dropped,
  ]);
};

/** @type {Action} */
export function downloadTeam(state) {
  const table = tableIn(state);
  if (!table?.played.happenings.length) throw new Refusal(tr("There are no finished games to download yet."));
  const { name, onScreen, played } = table;
  const key = state.team;
  /** @type {Action} */
  const kept = (later) =>
    kindOf(state) === "real" && key in later.teams
      ? withTeam(later, key, { ...later.teams[key], downloaded: digestsOf(played.happenings) })
      : later;
  const notes = isInMidGame(table) ? [tr("The game on the board is not finished, so it is not in the file.")] : [];
  const file = fileName(onScreen ? tr("{name} (simulated)", { name }) : name);
  return { ...state, dialog: { kind: "download", name: file, text: teamCsv(name, played.happenings), notes, kept } };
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
