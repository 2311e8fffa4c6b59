// Files that have been read, into the teams that the page has already.
import { areSimulated, gamesIn, realGamesIn } from "../core/events.js";
import { teamTitle } from "../core/words.js";
import { Doubt, mergedRecord } from "./merging.js";
import { byName, folded, teamKey } from "./names.js";
import { isStamp } from "./times.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {{name: string, real: Event[], screen: Event[], formerNames?: string[]}} Team */
/** @typedef {import("./merging.js").Choice | "apart" | "skip"} Answer With "apart", it is another team of that name. */
/** @typedef {{name: string, rows: Event[], file: string, listed: string[]}} Account What one file says of one team, and whom else it lists. */

/** The games of one list that another has: by ID, or in old downloads by time and moves. @param {Event[]} games @param {Event[]} others */
function gamesShared(games, others) {
  const stamped = (/** @type {Event} */ { time, moves, simulated }) =>
    !simulated && moves && isStamp(time) && time + moves;
  const marks = new Set(others.flatMap((game) => [game.id, stamped(game)]).filter(Boolean));
  return gamesIn(games).filter((game) => marks.has(game.id ?? stamped(game)));
}

/** Those of the games that any of the teams has, real or on screen. @param {Event[]} games @param {Team[]} teams */
export function gamesHeld(games, teams) {
  const theirs = teams.flatMap(({ real, screen }) => [...real, ...screen]);
  return gamesShared(games, theirs);
}

/** The team that has the account's games, as one may go on under a new name; or else the one with its name. @param {Account} account @param {Team[]} teams */
export function teamFor({ name, rows, listed }, teams) {
  const others = teams.filter((team) => folded(team.name) === folded(name) || !listed.includes(folded(team.name)));
  const named = others.filter((team) => teamKey(team.name) === teamKey(name));
  named.push(...others.filter(({ formerNames = [] }) => formerNames.map(teamKey).includes(teamKey(name))));
  return [...named, ...others].find((team) => gamesHeld(rows, [team]).length) ?? named[0];
}

/** Throws a Doubt if it needs an `answer`. @param {Team[]} teams @param {Account} account @param {Answer} answer */
export function withAccount(teams, account, answer) {
  const known = answer === "apart" ? undefined : teamFor(account, teams);
  let { name, rows } = account;
  for (let copy = 2; answer === "apart" && teams.some((team) => teamKey(team.name) === teamKey(name)); copy++)
    name = `${teamTitle(account.name).slice(0, 54)} (${copy})`;
  const team = known ?? { name, real: [], screen: [] };
  // Simulated games before a machine's first real one are its training, and belong with it.
  const kind = areSimulated(rows) && !gamesShared(rows, team.real).length ? "screen" : "real";
  const { record, ...tally } = mergedRecord(team[kind], rows, answer === "update" || answer === "append" ? answer : "");
  const firstReal = realGamesIn(team.real)[0];
  const intruder = record
    .slice(record.findIndex(({ id }) => id === firstReal?.id))
    .find((one) => one.simulated && !team.real.includes(one));
  if (kind === "real" && firstReal && intruder && tally.added && !answer) throw new Doubt(firstReal, intruder);
  const now = record === team[kind] ? team : { ...team, [kind]: record };
  const after = now === known ? teams : [...teams.filter((other) => other !== known), now].sort(byName);
  return {
    teams: after,
    name: team.name,
    isNew: !known,
    onScreen: kind === "screen",
    has: gamesIn(record).length,
    first: record.find(({ number }) => number)?.number ?? 0,
    ...tally,
  };
}
