// Results files that `kitgen import` and the page both read back as the same machines.
import { gameOf, ruleIn } from "../core/happenings.js";
import { kit } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { csvText } from "./csv.js";
import { beadsText, eatenText } from "./games.js";
import { teamNumber } from "./names.js";
import { most } from "./vocabulary.js";

/** @typedef {import("../core/happenings.js").Happening} Happening */
/** @typedef {{name: string, happenings: Happening[]}} Written */
/** @typedef {Record<string, string | number | undefined>} Cells */

/** The team that holds the beads called out in class. It is part of the file's format, so it is never translated. */
export const CALLED_OUT = "Called out";
/** New ones go at the end, as users' scripts may count from the left. */
const COLUMNS = ["team", "game", "winner", "moves", "beads", "eaten", "time", "simulated", "count", "id", "kit"];

/** @param {Happening} happening @param {boolean} lastOnly @returns {Cells} */
function cellsOf(happening, lastOnly) {
  const { id, number, winner, moves, beads, eaten, time, count, rule } = happening;
  if (!winner) return { id, game: number, count, rule, removed: happening.removed ? "yes" : "" };
  const cells = { id, game: number, winner, moves, eaten, time, simulated: happening.simulated ? "yes" : "no" };
  if (!moves && !beads) return cells;
  const game = gameOf(happening);
  return { ...cells, beads: beadsText(game), eaten: lastOnly ? eatenText(game) : "" };
}

/** A team with no games has a row too. @param {Written} team @returns {Cells[]} */
function rowsOf({ name, happenings }) {
  let { lastOnly } = kit.rule;
  const rows = happenings.map((happening) => {
    if (happening.rule) lastOnly = ruleIn(happening.rule).lastOnly;
    return { team: name, ...cellsOf(happening, lastOnly) };
  });
  return rows.length ? rows : [{ team: name, game: kit.origin.lastNumber + 1 }];
}

/** @param {string[]} columns @param {Cells[]} rows @param {Cells} everyRow */
const table = (columns, rows, everyRow) =>
  csvText([columns, ...rows.map((row) => columns.map((column) => String(row[column] ?? everyRow[column] ?? "")))]);

/** @param {string} name @param {Happening[]} happenings */
export function teamCsv(name, happenings) {
  const rows = rowsOf({ name, happenings });
  const numbers = happenings.flatMap(({ number }) => number ?? []);
  // Import takes a file with a `rule` column for an export: its first team is team 1, and its rows keep their order.
  const needsRule = rows.some(({ rule }) => rule) || numbers.some((number, at) => number < numbers[at - 1]);
  const extra = [...(needsRule ? ["rule"] : []), ...(rows.some(({ removed }) => removed) ? ["removed"] : [])];
  return table([...COLUMNS, ...extra], rows, { kit: kit.source });
}

/**
 * The teams as import will number them, so its length is the `--teams` that a class needs for the file.
 * A numbered team is in its own place, named teams fill the gaps, and a gap that is left over is undefined.
 * @param {Written[]} teams @param {string[]} called
 */
export function classPlaces(teams, called) {
  const numbers = teams.map(({ name }) => teamNumber(name));
  const named = teams.filter((_, at) => numbers[at] < 1);
  const length = Math.max(teams.length, ...numbers);
  const places = upTo(length).map((at) => teams[numbers.indexOf(at + 1)] ?? named.shift());
  if (called.length) {
    const gap = length < most.teams ? -1 : places.findIndex((team) => !team);
    places[gap < 0 ? length : gap] = { name: CALLED_OUT, happenings: called.map((call) => ({ count: `${call}=0` })) };
  }
  return /** @type {(Written | undefined)[]} */ (places.length ? places : [undefined]);
}

/** @param {string} className @param {Written[]} teams @param {string[]} called Such as `A2 red`. */
export function classCsv(className, teams, called) {
  const rows = classPlaces(teams, called).flatMap((team, at) => (team ? rowsOf(team) : [{ team: at + 1 }]));
  return table([...COLUMNS, "rule", "removed", "class"], rows, { kit: kit.source, class: className });
}
