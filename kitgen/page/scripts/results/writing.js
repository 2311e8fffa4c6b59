// Results files that `kitgen import` and the page both read back as the same machines.
import { beadsText, eatenText, gameOf, ruleIn } from "../core/events.js";
import { kit } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { csvText } from "./csv.js";
import { MOST_TEAMS, teamNumber } from "./names.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {{name: string, events: Event[]}} Written */
/** @typedef {Record<string, string | number | undefined>} Cells */

/** The team that holds the beads called out in class. It is part of the file's format, so it is never translated. */
export const CALLED_OUT = "Called out";
/** New ones go at the end, as users' scripts may count from the left. */
const COLUMNS = ["team", "game", "winner", "moves", "beads", "eaten", "time", "simulated", "count", "id", "kit"];

/** A team with no games has a row too. Another `edition`'s games are written as they are. @param {Written} team @param {string} edition @returns {Cells[]} */
function rowsOf({ name, events }, edition) {
  let { lastOnly } = kit.rule;
  const rows = events.map((event) => {
    const { number, simulated, removed, startsFile: _, ...cells } = event;
    if (cells.rule) lastOnly = ruleIn(cells.rule).lastOnly;
    const game = !edition && (cells.moves || cells.beads) && gameOf(event);
    const beads = game && { beads: beadsText(game), eaten: lastOnly ? eatenText(game) : "" };
    const kind = cells.count || cells.rule ? "" : simulated ? "yes" : "no";
    return { ...cells, ...beads, team: name, game: number, simulated: kind, removed: removed ? "yes" : "" };
  });
  return rows.length ? rows : [{ team: name, game: kit.origin.lastNumber + 1 }];
}

/** @param {string[]} more Columns after the usual ones. @param {Cells[]} rows @param {string} edition */
function table(more, rows, edition) {
  const [columns, source] = [[...COLUMNS, ...more], edition ? `${kit.name} edition=${edition}` : kit.source];
  return csvText([
    columns,
    ...rows.map((row) => columns.map((name) => (name === "kit" ? source : String(row[name] ?? "")))),
  ]);
}

/** @param {string} name @param {Event[]} events */
export function teamCsv(name, events, edition = "") {
  const rows = rowsOf({ name, events }, edition);
  const numbers = events.flatMap(({ number }) => number ?? []);
  // Import takes a file with a `rule` column for an export: its first team is team 1, and its rows keep their order.
  const isOutOfOrder = numbers.some((number, at) => number < numbers[at - 1]);
  const more = ["rule", "removed", "was"].filter(
    (name) => rows.some((row) => row[name]) || (name === "rule" && isOutOfOrder),
  );
  return table(more, rows, edition);
}

/**
 * The teams as import will number them, so its length is the `--teams` that a class needs for the file.
 * A numbered team is in its own place, named teams fill the gaps, and a gap that is left over is undefined.
 * @param {Written[]} teams @param {string[]} called
 */
function classPlaces(teams, called) {
  const numbers = teams.map(({ name }) => teamNumber(name));
  const named = teams.filter((_, at) => numbers[at] < 1);
  const length = Math.max(teams.length, ...numbers);
  const places = upTo(length).map((at) => teams[numbers.indexOf(at + 1)] ?? named.shift());
  if (called.length) {
    const gap = length < MOST_TEAMS ? -1 : places.findIndex((team) => !team);
    places[gap < 0 ? length : gap] = { name: CALLED_OUT, events: called.map((call) => ({ count: `${call}=0` })) };
  }
  return /** @type {(Written | undefined)[]} */ (places.length ? places : [undefined]);
}

/** @param {string} className @param {Written[]} teams @param {string[]} called Such as `A2 red`. */
export function classCsv(className, teams, called, edition = "") {
  const rows = classPlaces(teams, called).flatMap((team, at) => (team ? rowsOf(team, edition) : [{ team: at + 1 }]));
  return table(
    ["rule", "removed", "class", "was"],
    rows.map((row) => ({ ...row, class: className })),
    edition,
  );
}
