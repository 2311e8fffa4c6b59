// A results file with the standard headings, read as `kitgen import` reads it: all of it, or none.
import { gamesIn, isGame } from "../core/happenings.js";
import { Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";
import { valuesUnder } from "./cells.js";
import { readLines } from "./csv.js";
import { listsIn } from "./layout.js";
import { folded, isName, singleSpaced } from "./names.js";
import { Report } from "./problems.js";
import { happeningsIn } from "./records.js";
import { rowsIn } from "./rows.js";
import { rowsByTeam } from "./teams.js";
import { most } from "./vocabulary.js";
import { CALLED_OUT } from "./writing.js";

/** @typedef {import("../core/happenings.js").Happening} Happening */
/** @typedef {import("./merging.js").Team} Team */
/** @typedef {{fileName: string, className: string, teams: Team[], called: string[], notes: string[]}} Results */

export const MOST_BYTES = most.bytes;
export const MOST_TEAMS = most.teams;

/** Real and simulated games never teach one machine. @param {string} name @param {Happening[]} happenings @returns {Team} */
function teamOf(name, happenings) {
  const games = gamesIn(happenings);
  if (games.length && games.every(({ simulated }) => simulated)) return { name, real: [], screen: happenings };
  const real = happenings.filter((happening) => !(isGame(happening) && happening.simulated));
  return { name, real, screen: games.filter(({ simulated }) => simulated) };
}

/** @param {Team} team */
const isCalledOut = ({ name, real, screen }) =>
  folded(name) === folded(CALLED_OUT) &&
  !screen.length &&
  real.length > 0 &&
  real.every(({ count = "" }) => /^\S+ \S+=0$/.test(count));

/** @param {import("./layout.js").List} list */
function classIn({ heading, body }) {
  const names = new Set(valuesUnder(heading.cells.map(folded).indexOf("class"), body).map(singleSpaced));
  return names.size === 1 ? ([...names].find(isName) ?? "") : "";
}

/** Whether rows with no game numbers seem to have the newest first. @param {import("./cells.js").Row[]} rows */
function runsBackwards(rows) {
  if (!rows.length || "game" in rows[0].cells) return false;
  const sortable = (/** @type {string} */ time) => (time.match(/\d{1,9}/g) ?? []).map((part) => part.padStart(9, "0"));
  const times = rows.flatMap(({ cells }) => (cells.time ? sortable(cells.time).join() : []));
  return times.length > 2 && new Set(times).size > 1 && times.every((time, at) => !at || times[at - 1] >= time);
}

/**
 * Throws a Refusal with a line for each problem.
 * @param {string} fileName @param {Uint8Array} bytes @param {string[]} knownNames
 * @returns {Results}
 */
export function readResults(fileName, bytes, knownNames) {
  if (bytes.length > MOST_BYTES) {
    throw new Refusal(tr("{file} is over {most} MB, which is the limit.", { file: fileName, most: MOST_BYTES / 1e6 }));
  }
  const report = new Report(fileName);
  const lists = listsIn(readLines(bytes, knownNames, report), report);
  const rows = lists.flatMap((list) => rowsIn(list, report));
  const teams = [...rowsByTeam(rows, knownNames, report)].map(([name, own]) =>
    teamOf(name, happeningsIn(name, own, report)),
  );
  if (runsBackwards(rows)) {
    report.note(
      tr("The times run backwards, but the top row counts as the first game. Sort it with the oldest first."),
    );
  }
  if (!teams.length) report.note(tr("It has no games in it."));
  const calls = teams.filter(isCalledOut).flatMap(({ real }) => real.map(({ count = "" }) => count.split("=")[0]));
  return {
    fileName,
    className: classIn(lists[0]),
    teams: teams.filter((team) => !isCalledOut(team)),
    called: [...new Set(calls)],
    notes: report.finish(),
  };
}
