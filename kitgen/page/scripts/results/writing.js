// Results files that `kitgen import` and the page both read back as the same machines.
import { beadsText, eatenText, gameOf, ruleIn } from "../core/events.js";
import { kit } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { csvText } from "./csv.js";
import { teamNumber } from "./names.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {{name: string, events: Event[]}} Written */
/** @typedef {Record<string, string | number | undefined>} Cells */

/** In the `team` column, for what is no team's. They are part of the file's format, so they are never translated. */
export const CALLED_OUT = "Called out";
export const FINALE = "Whole class (projector)";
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
 * @param {Written[]} teams @returns {(Written | undefined)[]}
 */
function classPlaces(teams) {
  const numbers = teams.map(({ name }) => teamNumber(name));
  const named = teams.filter((_, at) => numbers[at] < 1);
  return upTo(Math.max(teams.length, ...numbers)).map((at) => teams[numbers.indexOf(at + 1)] ?? named.shift());
}

/** @param {string} className @param {Written[]} teams @param {string[]} called Such as `A2 red`. @param {Event[]} finale */
export function classCsv(className, teams, called, finale, edition = "") {
  const own = [
    { name: CALLED_OUT, events: called.map((call) => ({ count: `${call}=0` })) },
    { name: FINALE, events: finale },
  ];
  const rows = [...classPlaces(teams), ...own.filter(({ events }) => events.length)].flatMap((team, at) =>
    team ? rowsOf(team, edition) : [{ team: at + 1 }],
  );
  return table(
    ["rule", "removed", "class", "was"],
    rows.map((row) => ({ ...row, class: className })),
    edition,
  );
}
