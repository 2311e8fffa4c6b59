// Starting, choosing, naming, loading and downloading a class.

import { areSimulated, gamesIn, newId, numberedAfter } from "../core/events.js";
import { Refusal } from "../core/kit.js";
import { tr, trCount, trLater } from "../core/words.js";
import { checkedName, folded, MOST_TEAMS } from "../results/names.js";
import { classCsv } from "../results/writing.js";
import { inClass, step } from "./class-steps.js";
import { fileName, reported } from "./files.js";
import { withFinaleGames } from "./finale.js";
import { accountsIn, classesWith, notesOn, readAll, withAccounts } from "./loading.js";
import { callsOf } from "./pool.js";
import { digestOfClass, newClass } from "./saves.js";
import { AT_REST, openClassKey, withClass } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Action} Action */
/** @typedef {import("./saves.js").SavedClass} SavedClass */

/** With "", no class is open. @param {string} key @returns {Action} */
export const chooseClass = (key) => (state) => ({
  ...{ ...state, ...AT_REST },
  ...{ group: key, latest: { ...state.latest, group: key }, sheet: "", changed: [] },
});

/** @param {State} state @param {string} name */
const keyOfClass = (state, name) =>
  Object.keys(state.classes).find((key) => folded(state.classes[key].name) === folded(name));

/** @param {State} state @param {string} typed @param {string} [ownKey] */
function freeClassName(state, typed, ownKey) {
  if (!typed.trim()) throw new Refusal(tr("Type a name for the class first, such as 7B."));
  const name = checkedName(typed);
  if (![undefined, ownKey].includes(keyOfClass(state, name)))
    throw new Refusal(tr("“{name}” is already saved here. Continue it, or type another name.", { name }));
  return name;
}

/** @type {Action} */
export function startClass(state, typed) {
  const saved = newClass(freeClassName(state, typed.name));
  return withClass(chooseClass(`class/${newId()}`)(state, typed), saved);
}

export const renameClass = inClass((state, saved, typed) => {
  const name = freeClassName(state, typed["new name"], openClassKey(state));
  return step(state, saved, { name }, trLater("Took back the new name."));
});

/** @param {import("./saves.js").Kind} pool */
export const choosePool = (pool) =>
  inClass((state, saved) =>
    saved.pool === pool ? state : step(state, saved, { pool }, trLater("Took back the choice of games to pool.")),
  );

/** A class with no games yet may be a copy under another name, so it takes any file. @param {State} state @param {SavedClass} saved @param {ReturnType<typeof readAll>["files"][0]} file */
function isForClass(state, saved, { className, teams }) {
  if (!className || folded(className) === folded(saved.name)) return true;
  if (
    classesWith(
      { saved },
      teams.flatMap(({ rows }) => rows),
    ).length
  )
    return true;
  return !saved.teams.length && !keyOfClass(state, className);
}

/** The finale's games, and then those in the files that it lacks. @param {SavedClass} saved @param {ReturnType<typeof readAll>["files"]} files */
function finaleWith({ screen: { events } }, files) {
  const games = new Map(files.flatMap(({ finale }) => finale).map((game) => [game.id, game]));
  for (const { id } of events) games.delete(id);
  return [...events, ...numberedAfter(events, [...games.values()])];
}

/** @param {ReturnType<typeof readAll>} read @param {import("./loading.js").Answers} answers @returns {Action} */
const loaded = (read, answers = {}) =>
  inClass((state, saved) => {
    const ours = read.files.filter((file) => isForClass(state, saved, file));
    const others = read.files
      .filter((file) => !ours.includes(file))
      .map(({ fileName: file, className: name }) =>
        tr("{file} is another class, “{name}”. Choose Change class in the menu, and load it there.", { file, name }),
      );
    const { [openClassKey(state)]: _, ...otherClasses } = state.classes;
    const done = withAccounts(saved.teams, accountsIn(ours), otherClasses, answers, (more) => loaded(read, more));
    if ("question" in done) return { ...state, dialog: done.question };
    const { teams, lines } = done;
    if (teams.length > MOST_TEAMS)
      return reported(state, tr("Nothing was loaded"), [tr("A class has {most} teams at most.", { most: MOST_TEAMS })]);
    const called = [...new Set([...saved.called, ...ours.flatMap((file) => file.called)])];
    const newCalls = called.length - saved.called.length;
    const events = finaleWith(saved, ours);
    const newGames = events.length - saved.screen.events.length;
    const hasGames = (/** @type {import("./saves.js").Kind} */ kind) =>
      teams.some((team) => gamesIn(team[kind]).length);
    const onlySimulated = hasGames("screen") && !hasGames("real") && !called.length;
    const bringsReal = accountsIn(ours).some(({ rows }) => rows.length > 0 && !areSimulated(rows));
    const pool = onlySimulated ? "screen" : bringsReal ? "real" : saved.pool;
    const report = [
      ...lines,
      ...(newCalls ? [trCount("Added {count} {bead} called out.", "Added {count} {beads} called out.", newCalls)] : []),
      ...(newGames
        ? [trCount("Added {count} game from the projector.", "Added {count} games from the projector.", newGames)]
        : []),
      ...notesOn(ours),
    ];
    const notLoaded = [...others, ...read.refused];
    if (teams === saved.teams && !newCalls && !newGames)
      return reported(state, tr("Nothing new was loaded"), report, notLoaded);
    const cleared = newGames ? withFinaleGames(saved, saved.screen.events) : saved;
    const screen = newGames ? { ...cleared.screen, events } : saved.screen;
    const next = step(state, cleared, { teams, called, pool, screen }, trLater("Took back the loading of files."));
    return reported(next, tr("Loaded into {name}", { name: saved.name }), report, notLoaded);
  });

/** @param {import("./state.js").Upload[]} uploads */
export const loadIntoClass = (uploads) => loaded(readAll(uploads));

/**
 * Adds a team that was refereed in this browser to the class, as if its files had been loaded.
 * @param {import("./saves.js").SavedTeam} team @returns {Action}
 */
export const addSavedTeam =
  ({ name, real, screen }) =>
  (state, typed) => {
    const teams = [real, screen].filter(({ events }) => events.length).map(({ events }) => ({ name, rows: events }));
    const file = { fileName: tr("this browser"), className: "", teams, called: [], finale: [], notes: [] };
    return loaded({ files: [file], refused: [] })(state, typed);
  };

/** @param {State} state @param {SavedClass} saved */
const markDownloaded = (state, saved) => withClass(state, { ...saved, downloaded: digestOfClass(saved) });

/** @param {ReturnType<typeof readAll>} read @param {string} name @returns {Action} */
const loadedAs = (read, name) => (state, typed) => {
  const key = keyOfClass(state, name);
  const next = loaded(read)(key ? chooseClass(key)(state, typed) : startClass(state, { name }), typed);
  const isRestored = read.files[0].className && !key && read.files.length === 1 && next.dialog?.kind === "report";
  return isRestored ? inClass(markDownloaded)(next, typed) : next;
};

/** A file goes into the class that it names, which is made if need be. @param {import("./state.js").Upload[]} uploads @returns {Action} */
export const loadClass = (uploads) => (state, typed) => {
  const read = readAll(uploads);
  if (!read.files.length) return reported(state, tr("Nothing was loaded"), [], read.refused);
  const name = read.files.map(({ className }) => className).find(Boolean) ?? typed.name.trim();
  if (name) return loadedAs(read, name)(state, typed);
  /** @type {Action} */
  const action = (later, named) => loadedAs(read, named["new name"])(later, named);
  return {
    ...state,
    dialog: { kind: "name", title: tr("Which class are these games from?"), label: tr("Class name"), action },
  };
};

export const downloadClass = inClass((state, saved) => {
  const { name, pool, screen } = saved;
  if (!saved.teams.length && !saved.called.length && !screen.events.length)
    throw new Refusal(tr("There is nothing to download yet."));
  const teams = saved.teams.map((team) => ({ name: team.name, events: team[pool] }));
  const hasOthers = saved.teams.some((team) => team[pool === "real" ? "screen" : "real"].length);
  const notes = hasOthers ? [tr("Real and simulated games have a file each. This one has those that are shown.")] : [];
  if (callsOf(saved).length) notes.push(tr("It has the teams' games, and the moves that were called out."));
  if (saved.screen.events.length) notes.push(tr("The class's games on the projector are in it too."));
  const holdsAll = pool === "real" || !(hasOthers || saved.called.length);
  const kept = inClass((later, now) =>
    holdsAll ? withClass(later, { ...now, downloaded: digestOfClass(saved) }) : later,
  );
  const file = fileName(pool === "real" ? name : tr("{name} (simulated)", { name }));
  return {
    ...state,
    dialog: { kind: "download", name: file, text: classCsv(name, teams, callsOf(saved), screen.events), notes, kept },
  };
});
