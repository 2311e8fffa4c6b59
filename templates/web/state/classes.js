// What a teacher can do with a class: its name, its teams, their files and score sheets, and beads called out.
import { drawsText } from "../core/game.js";
import { gamesIn, newId } from "../core/happenings.js";
import { kit, Refusal } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { machineOf } from "../core/machine.js";
import { boxesInUse, oddsOf } from "../core/odds.js";
import { slipIn } from "../core/pooling.js";
import { beadGaps, tr, trCount } from "../core/words.js";
import { readGame } from "../results/games.js";
import { merged } from "../results/merging.js";
import { byName, checkedName, folded, teamKey } from "../results/names.js";
import { MOST_TEAMS } from "../results/reading.js";
import { classCsv } from "../results/writing.js";
import { checkedTeamName, fileName, readAll, reported } from "./files.js";
import { callsOf, pooledChanges, pooledMachine } from "./pool.js";
import { digestOfClass, newClass } from "./saves.js";
import { AT_REST, openClass, openClassKey, withClass } from "./state.js";
import { changed, undone } from "./undo.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Action} Action */
/** @typedef {import("./saves.js").SavedClass} SavedClass */

/** @param {(state: State, saved: SavedClass, typed: Record<string, string>) => State} action @returns {Action} */
const inClass = (action) => (state, typed) => {
  const saved = openClass(state);
  return saved ? action(state, saved, typed) : state;
};

/** @param {State} state @param {SavedClass} saved @param {string} notice @returns {State} */
function moved(state, saved, notice) {
  const next = withClass({ ...state, dialog: null, notice }, saved);
  return { ...next, changed: pooledChanges(state, next) };
}

/** One step on the stack. @param {State} state @param {SavedClass} saved @param {Partial<SavedClass>} changes @param {string} undoSays @param {string} [notice] */
const step = (state, saved, changes, undoSays, notice = "") => moved(state, changed(saved, changes, undoSays), notice);

export const undoInClass = inClass((state, saved) => {
  const back = undone(saved);
  if (!back) throw new Refusal(tr("There is nothing to undo."));
  return moved(state, back.record, back.says);
});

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
  return step(state, saved, { name }, tr("Took back the new name."));
});

/** @param {import("./saves.js").Kind} pool */
export const choosePool = (pool) =>
  inClass((state, saved) =>
    saved.pool === pool ? state : step(state, saved, { pool }, tr("Took back the choice of games to pool.")),
  );

/** @param {State} state @param {SavedClass} saved @param {ReturnType<typeof readAll>} read @returns {State} */
function loaded(state, saved, { files, refused }) {
  const ours = files.filter(({ className }) => !className || folded(className) === folded(saved.name));
  const others = files
    .filter((file) => !ours.includes(file))
    .map(({ fileName: file, className: name }) =>
      tr("{file} is another class, “{name}”. Choose Change class in the menu, and load it there.", { file, name }),
    );
  const { teams, lines } = merged(saved.teams, ours);
  if (teams.length > MOST_TEAMS)
    return reported(state, tr("Nothing was loaded"), [tr("A class has {most} teams at most.", { most: MOST_TEAMS })]);
  const called = [...new Set([...saved.called, ...ours.flatMap((file) => file.called)])];
  const newCalls = called.length - saved.called.length;
  const hasGames = (/** @type {import("./saves.js").Kind} */ kind) => teams.some((team) => gamesIn(team[kind]).length);
  const onlySimulated = hasGames("screen") && !hasGames("real") && !called.length;
  const bringsReal = ours.some((file) => file.teams.some(({ real }) => real.length));
  const pool = onlySimulated ? "screen" : bringsReal ? "real" : saved.pool;
  const report = [
    ...lines,
    ...(newCalls ? [trCount("Added {count} {bead} called out.", "Added {count} {beads} called out.", newCalls)] : []),
    ...ours.flatMap(({ notes }) => notes),
  ];
  const notLoaded = [...refused, ...others];
  if (teams === saved.teams && !newCalls) return reported(state, tr("Nothing new was loaded"), report, notLoaded);
  const next = step(state, saved, { teams, called, pool }, tr("Took back the loading of files."));
  return reported(next, tr("Loaded into {name}", { name: saved.name }), report, notLoaded);
}

/** @param {import("./state.js").Upload[]} uploads */
export const loadIntoClass = (uploads) =>
  inClass((state, saved) => {
    const names = saved.teams.map(({ name }) => name);
    return loaded(state, saved, readAll(uploads, names));
  });

/** A team that was refereed in this browser needs no file. @param {import("./saves.js").SavedTeam} team */
export const addSavedTeam = ({ name, real, screen }) =>
  inClass((state, saved) => {
    const teams = [{ name, real: real.happenings, screen: screen.happenings }];
    return loaded(state, saved, {
      files: [{ fileName: name, className: "", teams, called: [], notes: [] }],
      refused: [],
    });
  });

/** @param {State} state @param {SavedClass} saved */
const markDownloaded = (state, saved) => withClass(state, { ...saved, downloaded: digestOfClass(saved) });

/** A file goes into the class that it names, which is made if need be. @param {import("./state.js").Upload[]} uploads @returns {Action} */
export const loadClass = (uploads) => (state, typed) => {
  const read = readAll(uploads, []);
  if (!read.files.length) return reported(state, tr("Nothing was loaded"), read.refused);
  const { className, fileName: file } = read.files[0];
  const name = className || typed.name.trim() || file.replace(/\.\w+$/, "").slice(0, 60);
  const key = keyOfClass(state, name);
  const next = key ? chooseClass(key)(state, typed) : startClass(state, { name });
  const filled = inClass((chosen, saved) => loaded(chosen, saved, read))(next, typed);
  const isRestored = className && !key && uploads.length === 1;
  return isRestored ? inClass(markDownloaded)(filled, typed) : filled;
};

export const downloadClass = inClass((state, saved) => {
  const { name, pool } = saved;
  if (!saved.teams.length && !saved.called.length) throw new Refusal(tr("There is nothing to download yet."));
  const teams = saved.teams.map((team) => ({ name: team.name, happenings: team[pool] }));
  const hasOthers = saved.teams.some((team) => team[pool === "real" ? "screen" : "real"].length);
  const notes = hasOthers ? [tr("Real and simulated games have a file each. This one has those that are shown.")] : [];
  if (callsOf(saved).length) notes.push(tr("It has the teams' games, and the moves that were called out."));
  if (saved.screen.happenings.length) notes.push(tr("The class's own games against the pooled machine are not in it."));
  const kept = inClass((later, now) =>
    pool === "real" ? withClass(later, { ...now, downloaded: digestOfClass(saved) }) : later,
  );
  const file = fileName(pool === "real" ? name : tr("{name} simulated", { name }));
  return {
    ...state,
    dialog: { kind: "download", name: file, text: classCsv(name, teams, callsOf(saved)), notes, kept },
  };
});

/** @param {State} state @param {SavedClass} saved */
export const teamOnSheet = (state, saved) => saved.teams.find(({ name }) => name === state.sheet);

/** It gets the first free number, and its score sheet opens. */
export const addTeam = inClass((state, saved) => {
  if (saved.teams.length >= MOST_TEAMS)
    throw new Refusal(tr("A class has {most} teams at most.", { most: MOST_TEAMS }));
  const taken = saved.teams.map(({ name }) => teamKey(name));
  const numbers = upTo(taken.length + 1).map((place) => String(place + 1));
  const name = numbers.find((number) => !taken.includes(teamKey(number))) ?? "";
  const teams = [...saved.teams, { name, real: [], screen: [] }].sort(byName);
  return step({ ...state, sheet: name }, saved, { teams }, tr("Took back the new team {name}.", { name }));
});

export const removeTeam = inClass((state, saved) => {
  const gaps = { name: state.sheet };
  const teams = saved.teams.filter(({ name }) => name !== state.sheet);
  const notice = tr("Removed team {name}. Undo brings it back.", gaps);
  return step({ ...state, sheet: "" }, saved, { teams }, tr("Brought back team {name}.", gaps), notice);
});

export const renameTeam = inClass((state, saved, typed) => {
  const [team, name] = [teamOnSheet(state, saved), checkedTeamName(typed["new name"])];
  if (saved.teams.some((other) => other !== team && teamKey(other.name) === teamKey(name)))
    throw new Refusal(tr("The class already has a team “{name}”.", { name }));
  const teams = saved.teams.map((other) => (other === team ? { ...other, name } : other)).sort(byName);
  return step({ ...state, sheet: name }, saved, { teams }, tr("Took back the new name."));
});

/**
 * One row of the open score sheet, which is always of real games. With null, the row is cleared.
 * @param {number} number @param {Parameters<typeof readGame>[0] | null} cells
 */
export const enterGame = (number, cells) =>
  inClass((state, saved) => {
    const team = teamOnSheet(state, saved);
    if (!team) return state;
    const old = team.real;
    const later = old.findIndex((happening) => (happening.number ?? 0) >= number);
    const place = later < 0 ? old.length : later;
    const was = old[place]?.number === number ? old[place] : undefined;
    const known = { id: was?.id ?? newId(), number, simulated: false };
    const games = cells ? [{ ...readGame(cells, machineOf(old).rule), ...known }] : [];
    const happenings = [...old.slice(0, place), ...games, ...old.slice(was ? place + 1 : place)];
    const teams = saved.teams.map((other) => (other === team ? { ...team, real: happenings } : other));
    const says = tr("Took back the change to game {number} of team {name}.", { number, name: team.name });
    const slip = games[0]?.eaten && slipIn(games[0]);
    const changes = { teams, pool: /** @type {const} */ ("real") };
    if (!slip) return step(state, saved, changes, says);
    return step(
      state,
      saved,
      changes,
      says,
      tr("{id} {colour} is a good move, so the pooled machine keeps it. Check the sheet.", beadGaps(slip)),
    );
  });

/** A team calls out a bead that it has taken away. @param {import("../core/game.js").Draw} draw */
export const call = (draw) =>
  inClass((state, saved) => {
    const gaps = beadGaps(draw);
    const before = pooledMachine(saved);
    if (!before.contents[draw.box][draw.slot])
      return {
        ...state,
        dialog: null,
        changed: [],
        notice: tr("{Colour} in {box} {id} has gone already, and stays gone.", gaps),
      };
    if (!kit.boxes[draw.box].losing[draw.slot]) {
      const why = tr(
        "Even a perfect player can't beat that move, so the machine keeps it. Was it another {box} or colour?",
      );
      return reported(state, tr("{Colour} stays in {box} {id}", gaps), [why]);
    }
    const called = [...saved.called, drawsText([draw])];
    let notice = tr("{Colour} has gone from {box} {id}.", gaps);
    if (!boxesInUse(before).has(draw.box))
      notice = tr("{Colour} has gone from {box} {id}, which it had stopped using anyway.", gaps);
    else if (oddsOf(pooledMachine({ ...saved, called })).ways[0] >= oddsOf(before).ways[0])
      notice = tr("{Colour} has gone from {box} {id}, but it still loses there, by giving up.", gaps);
    return step(state, saved, { called }, tr("{Colour} is back in {box} {id}.", gaps), notice);
  });

/** @param {import("../core/game.js").Draw} draw */
export const takeBackCall = (draw) =>
  inClass((state, saved) => {
    const gaps = beadGaps(draw);
    const called = saved.called.filter((other) => other !== drawsText([draw]));
    const notice = pooledMachine({ ...saved, called }).contents[draw.box][draw.slot]
      ? tr("{Colour} is back in {box} {id}.", gaps)
      : tr("{Colour} in {box} {id} is on a team's sheet too, so it stays gone.", gaps);
    return step(state, saved, { called }, tr("{Colour} has gone from {box} {id}.", gaps), notice);
  });
