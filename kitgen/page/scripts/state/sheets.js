// A class's teams, and their score sheets.

import { gameOf, newId, slipIn } from "../core/events.js";
import { Refusal } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { machineOf } from "../core/machine.js";
import { beadGaps, tr, trLater } from "../core/words.js";
import { readGame } from "../results/games.js";
import { byName, MOST_TEAMS, teamKey } from "../results/names.js";
import { corrected } from "../results/versions.js";
import { inClass, step } from "./class-steps.js";
import { checkedTeamName } from "./files.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./saves.js").SavedClass} SavedClass */

/** @param {State} state @param {SavedClass} saved */
export const teamOnSheet = (state, saved) => saved.teams.find(({ name }) => name === state.sheet);

/** Adds a team with the first free number, and opens its score sheet. */
export const addTeam = inClass((state, saved) => {
  if (saved.teams.length >= MOST_TEAMS)
    throw new Refusal(tr("A class has {most} teams at most.", { most: MOST_TEAMS }));
  const taken = saved.teams.map(({ name }) => teamKey(name));
  const numbers = upTo(taken.length + 1).map((place) => String(place + 1));
  const name = numbers.find((number) => !taken.includes(teamKey(number))) ?? "";
  const teams = [...saved.teams, { name, real: [], screen: [] }].sort(byName);
  return step({ ...state, sheet: name }, saved, { teams }, trLater("Took back the new team {name}.", { name }));
});

export const removeTeam = inClass((state, saved) => {
  const gaps = { name: state.sheet };
  const teams = saved.teams.filter(({ name }) => name !== state.sheet);
  const notice = tr("Removed team {name}. Undo brings it back.", gaps);
  return step({ ...state, sheet: "" }, saved, { teams }, trLater("Brought back team {name}.", gaps), notice);
});

export const renameTeam = inClass((state, saved, typed) => {
  const [team, name] = [teamOnSheet(state, saved), checkedTeamName(typed["new name"])];
  if (saved.teams.some((other) => other !== team && teamKey(other.name) === teamKey(name)))
    throw new Refusal(tr("The class already has a team “{name}”.", { name }));
  const teams = saved.teams
    .map((other) =>
      other === team ? { ...other, name, formerNames: [...(other.formerNames ?? []), other.name] } : other,
    )
    .sort(byName);
  return step({ ...state, sheet: name }, saved, { teams }, trLater("Took back the new name."));
});

/** What can't be so about the bead that a game on paper says was eaten, or "". @param {Event} game @param {Event[]} before @param {Event[]} after */
function whyCheck(game, before, after) {
  const [eaten] = game.eaten ? gameOf(game).draws : [];
  if (!eaten) return "";
  if (slipIn(game))
    return tr("{id} {colour} is a good move, so the pooled machine keeps it. Check the sheet.", beadGaps(eaten));
  const [was, is] = [before, after].map((events) => machineOf(events).recount.includes(eaten.box));
  return is && !was ? tr("{id} {colour} has gone in another game too. Check the sheet.", beadGaps(eaten)) : "";
}

/**
 * One row of the open score sheet, which is always of real games. With null, the game is removed.
 * @param {number} number @param {Parameters<typeof readGame>[0] | null} cells
 */
export const enterGame = (number, cells) =>
  inClass((state, saved) => {
    const team = teamOnSheet(state, saved);
    if (!team) return state;
    const old = team.real;
    const was = old.find((event) => event.number === number);
    const now = cells ? readGame(cells, machineOf(old).rule) : {};
    // A corrected or removed game says what it was, so that a file from before can't bring that back.
    const game = was ? corrected(was, now) : { ...now, id: newId(), number, simulated: false };
    const later = old.findIndex((event) => (was ? event === was : (event.number ?? 0) > number));
    const place = later < 0 ? old.length : later;
    const real = [...old.slice(0, place), game, ...old.slice(was ? place + 1 : place)];
    const teams = saved.teams.map((other) => (other === team ? { ...team, real } : other));
    const says = trLater("Took back the change to game {number} of team {name}.", { number, name: team.name });
    return step(state, saved, { teams, pool: "real" }, says, whyCheck(game, old, real));
  });
