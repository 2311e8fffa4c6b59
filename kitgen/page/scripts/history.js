// The browser's Back and Forward. Each view, team, class and sheet is a place, and Back closes a dialog.
import { attempt } from "./core/attempt.js";
import { goTo, sectionOf } from "./state/state.js";

/** @typedef {import("./state/state.js").State} State */

/** The projector shows whichever class was opened last, so that is no part of its place. @param {State} state */
function placeOf(state) {
  const { view, team, group, sheet } = state;
  return sectionOf(state) === "projector" ? { view } : { view, team, group, sheet };
}

/** @param {State} one @param {State} other */
const isSamePlace = (one, other) => JSON.stringify(placeOf(one)) === JSON.stringify(placeOf(other));

/** A dialog has an entry of its own. Once it has closed, the next place takes that entry over, or Back passes it. */
let isOnExtraEntry = false;

/** @param {State} state @param {boolean} isNew */
function record(state, isNew) {
  // A sandboxed frame may have no address of its own.
  attempt(() => history[isNew ? "pushState" : "replaceState"](placeOf(state), "", `#${state.view}`), undefined);
}

/** After something that the user has done. @param {State} before @param {State} after */
export function recordStep(before, after) {
  const hasMoved = !isSamePlace(before, after);
  if (!hasMoved && (before.dialog || !after.dialog)) return;
  record(after, !isOnExtraEntry);
  isOnExtraEntry = !hasMoved;
}

/** After a change that the user did not make, which Back should not take back. @param {State} state */
export function recordPlace(state) {
  if (JSON.stringify(history.state) !== JSON.stringify(placeOf(state))) record(state, false);
}

/** An action that goes to where the browser is now. @param {string[]} views The first is the default. @returns {import("./state/state.js").Action} */
export function arrive(views) {
  const [wanted, place] = [location.hash.slice(1).toLowerCase(), history.state];
  return (state, typed) => {
    const next = goTo(views.includes(wanted) ? wanted : views[0])(state, typed);
    return { ...next, ...place, view: next.view };
  };
}

/** After Back, Forward or a typed address. @param {State} before @param {State} after */
export function arrived(before, after) {
  if (isOnExtraEntry && !before.dialog && isSamePlace(before, after)) history.back();
  isOnExtraEntry = false;
}
