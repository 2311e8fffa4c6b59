// The machine that is being played, and the game on its table.

import { gameOf, isGame, realGamesIn, resultsOf } from "../core/events.js";
import { replay } from "../core/game.js";
import { boards, kit } from "../core/kit.js";
import { heldIn, machineAt, machineOf, ORIGIN } from "../core/machine.js";
import { teamTitle, tr } from "../core/words.js";
import { withFinale } from "./finale.js";
import { teamsPooled } from "./pool.js";
import { openClass, openTeam, sectionOf, withClass } from "./state.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./saves.js").Played} Played */
/** @typedef {"real" | "dice" | "screen"} Plays With real beads, with a die and a machine on paper, or on screen. */
/** @typedef {NonNullable<ReturnType<typeof tableIn>>} Table */

/** @param {State} state @returns {import("./saves.js").Kind} */
export function kindOf(state) {
  if (state.view === "crowd") return state.latest.kind;
  return openTeam(state)?.seat?.kind ?? (sectionOf(state) === "referee" ? "real" : "screen");
}

/** @param {string} name @param {Played} played @param {Plays} plays @param {boolean} isShared @param {import("../core/machine.js").Machine} start */
function tableFor(name, played, plays, isShared, start) {
  const onScreen = plays === "screen";
  const { events, entries, ended } = played;
  const machine = machineOf(events, start);
  // A recount may come after the game that is still on the table.
  const finishedAt = ended === "finished" ? events.map(isGame).lastIndexOf(true) : -1;
  const game = finishedAt < 0 ? replay(entries) : gameOf(events[finishedAt]);
  const board = boards[game.board];
  const everyResult = start === ORIGIN ? [...kit.origin.results, ...resultsOf(events)] : resultsOf(events);
  const results = onScreen ? everyResult : [...kit.origin.realResults, ...resultsOf(realGamesIn(events))];
  return {
    ...{ name, played, plays, onScreen, start, machine, game, board, finishedAt, isShared },
    /** Simulated training is not offered for a machine that belongs to a class, which learns from pupils alone. */
    mayTrain: onScreen && !isShared,
    /** The machine that the game on the table was played with. */
    before: finishedAt < 0 ? machine : machineAt(events, finishedAt, start),
    /** What the open box holds. */
    counts: board.box < 0 ? [] : heldIn(machine, game, board.box),
    /** For a real machine, only its real games. */
    results,
    /** How many simulated games are left out of those. */
    trained: everyResult.length - results.length,
  };
}

/** Null in a view that has no table, or until a team or class is chosen. @param {State} state */
export function tableIn(state) {
  if (state.view === "projector/play") {
    const saved = openClass(state);
    return saved
      ? tableFor(tr("{name}, pooled", { name: saved.name }), saved.screen, "screen", true, teamsPooled(saved))
      : null;
  }
  const team = ["referee", "play", "crowd"].includes(sectionOf(state)) && openTeam(state);
  const kind = kindOf(state);
  return team ? tableFor(teamTitle(team.name), team[kind], team.seat?.plays ?? kind, Boolean(team.seat), ORIGIN) : null;
}

/** @param {State} state @param {Played} played @returns {State} */
export function withPlayed(state, played) {
  const saved = state.view === "projector/play" && openClass(state);
  if (saved) return withClass(state, withFinale(saved, played));
  return { ...state, teams: { ...state.teams, [state.team]: { ...state.teams[state.team], [kindOf(state)]: played } } };
}
