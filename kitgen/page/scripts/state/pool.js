// A class's pooled machine, and how it has come to be as it is.
import { eatenIn, gameOf, gamesIn, resultsOf, scoredIn } from "../core/events.js";
import { remembered, upTo } from "../core/lists.js";
import { after, machineAfterGames, machineOf } from "../core/machine.js";
import { isUnbeatable } from "../core/odds.js";
import { afterCall, drawCalled, pooled } from "../core/pooling.js";
import { boxesChanged, openClass, openClassKey } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./saves.js").SavedClass} SavedClass */
/** @typedef {import("../core/machine.js").Machine} Machine */

const MOST_ROUNDS_CHARTED = 30;

/** Beads are called out from real machines only. @param {SavedClass} saved */
export const callsOf = ({ called, pool }) => (pool === "real" ? called : []);

/** @param {SavedClass} saved */
const recordsOf = ({ teams, pool }) => teams.map((team) => team[pool]);

/** @param {SavedClass} saved */
export const classResults = (saved) => recordsOf(saved).map(scoredIn).flatMap(resultsOf);

/** @type {{parts: unknown[], machine: Machine} | undefined} */
let lastPooled;

/**
 * The teams' machines and the calls, pooled. The same object is returned while those are unchanged, so that the games
 * played against it need not be replayed.
 * @param {SavedClass} saved
 */
export function teamsPooled(saved) {
  const parts = [saved.teams, saved.called, saved.pool];
  if (lastPooled?.parts.every((part, place) => part === parts[place])) return lastPooled.machine;
  const teams = recordsOf(saved).map((events) => machineOf(events));
  lastPooled = { parts, machine: callsOf(saved).reduce(afterCall, pooled(teams)) };
  return lastPooled.machine;
}

/** The class's machine: the teams' and the calls, and then the finale. @param {SavedClass} saved */
export const pooledMachine = (saved) => machineOf(saved.screen.events, teamsPooled(saved));

/** The open class's pooled boxes that differ between two states. @param {State} before @param {State} after */
export function pooledChanges(before, after) {
  const [old, now] = [before, after].map(openClass);
  const isSameClass = openClassKey(before) === openClassKey(after);
  return old && now && isSameClass ? boxesChanged(pooledMachine(old).contents, pooledMachine(now).contents) : [];
}

/** The first number from `low` to `high` that passes, given that `high` does. @param {number} low @param {number} high @param {(number: number) => boolean} passes */
function firstThat(low, high, passes) {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @param {import("../core/events.js").Event[][]} records */
function roundsOf(records) {
  const most = Math.max(0, ...records.map((events) => gamesIn(events).length));
  /** @param {number} games */
  const at = (games) => pooled(records.map((events) => machineAfterGames(events, games)));
  const steps = Math.min(most, MOST_ROUNDS_CHARTED);
  const moments = upTo(steps + 1).map((step) => Math.round((step * most) / (steps || 1)));
  /** @type {[number, Machine][]} */
  const rounds = moments.map((games) => [games, at(games)]);
  const unbeatableAt = isUnbeatable(rounds[steps][1]) ? firstThat(0, most, (games) => isUnbeatable(at(games))) : -1;
  return { rounds, unbeatableAt };
}

/** Cached by the list of teams, so that calling out a bead doesn't work out every round again. */
const ROUNDS = {
  real: remembered((/** @type {SavedClass["teams"]} */ teams) => roundsOf(teams.map(({ real }) => real))),
  screen: remembered((/** @type {SavedClass["teams"]} */ teams) => roundsOf(teams.map(({ screen }) => screen))),
};

/**
 * The pooled machine after so many games each; and then `together`, after each call and each game of the finale.
 * `unbeatableAt` is a number of games each. If those were not enough, `lastMistake` is the bead whose going was.
 * @type {(saved: SavedClass) => {rounds: [number, Machine][], together: Machine[], unbeatableAt: number, lastMistake?: import("../core/game.js").Draw}}
 */
export const historyOf = remembered((saved) => {
  const { rounds, unbeatableAt } = ROUNDS[saved.pool](saved.teams);
  const [calls, finale] = [callsOf(saved), gamesIn(saved.screen.events)];
  let machine = rounds[rounds.length - 1][1];
  const together = [...calls, ...finale].map((lesson) => {
    machine = typeof lesson === "string" ? afterCall(machine, lesson) : after(machine, lesson);
    return machine;
  });
  const gone = [...calls.map(drawCalled), ...finale.map((game) => eatenIn(gameOf(game)))];
  const lastMistake = unbeatableAt < 0 && machine.rule.lastOnly ? gone[together.findIndex(isUnbeatable)] : undefined;
  return { rounds, together, unbeatableAt, lastMistake };
});
