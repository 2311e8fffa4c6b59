import { Refusal } from "../core/kit.js";
import { tr } from "../core/words.js";
import { pooledChanges } from "./pool.js";
import { openClass, withClass } from "./state.js";
import { changed, undone } from "./undo.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Action} Action */
/** @typedef {import("./saves.js").SavedClass} SavedClass */

/** @param {(state: State, saved: SavedClass, typed: Record<string, string>) => State} action @returns {Action} */
export const inClass = (action) => (state, typed) => {
  const saved = openClass(state);
  return saved ? action(state, saved, typed) : state;
};

/** @param {State} state @param {SavedClass} saved @param {string} notice @returns {State} */
function moved(state, saved, notice) {
  const next = withClass({ ...state, dialog: null, notice }, saved);
  return { ...next, changed: pooledChanges(state, next) };
}

/**
 * Changes the class, as one step that Undo can take back.
 * @param {State} state @param {SavedClass} saved @param {Partial<SavedClass>} changes @param {string} undoSays
 * @param {string} [notice]
 */
export const step = (state, saved, changes, undoSays, notice = "") =>
  moved(state, changed(saved, changes, undoSays), notice);

export const undoInClass = inClass((state, saved) => {
  const back = undone(saved);
  if (!back) throw new Refusal(tr("There is nothing to undo."));
  return moved(state, back.record, back.says);
});
