// Changes to a class, each as one step that Undo can take back.
import { Refusal } from "../core/kit.js";
import { last } from "../core/lists.js";
import { tr } from "../core/words.js";
import { withFinaleGames } from "./finale.js";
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
 * @param {State} state @param {SavedClass} saved @param {Partial<SavedClass>} changes
 * @param {import("./undo.js").Saying} undoSays @param {string} [notice]
 */
export const step = (state, saved, changes, undoSays, notice = "") =>
  moved(state, changed(saved, changes, undoSays), notice);

export const undoInClass = inClass((state, saved) => {
  const back = undone(saved);
  if (!back) throw new Refusal(tr("There is nothing to undo."));
  const [game, { events }] = [last(saved.undo)?.game, back.record.screen];
  if (!game && events === saved.screen.events) return moved(state, back.record, back.says);
  const others = events.filter(({ id }) => !game || id !== game);
  return moved(state, withFinaleGames(back.record, others), back.says);
});
