// The stack that Undo pops. Each step holds only what differs, so that it can be saved with its record.
import { last, sharedStart } from "../core/lists.js";
import { said, trLater } from "../core/words.js";

/** @typedef {{to?: unknown, fields?: Record<string, Patch>, splice?: [number, number, unknown[]]}} Patch */
/** @typedef {import("../core/words.js").Saying} Saying */
/** @typedef {Saying & {back: Patch, game?: string}} UndoStep It says what was taken back. `game`: see finale.js. */

const MOST_STEPS = 100;

/** @param {unknown} value @returns {boolean} */
const hasFields = (value) => typeof value === "object" && value !== null;

/** What turns one value into another. Parts that are the same object are not looked into. @param {any} from @param {any} to @returns {Patch} */
function difference(from, to) {
  if (!hasFields(from) || !hasFields(to)) return { to };
  if (Array.isArray(from) && from.length !== to.length) {
    const start = sharedStart(from, to);
    const end = sharedStart(from.slice(start).reverse(), to.slice(start).reverse());
    return { splice: [start, from.length - start - end, to.slice(start, to.length - end)] };
  }
  const changed = Object.keys({ ...from, ...to }).filter((name) => from[name] !== to[name]);
  return { fields: Object.fromEntries(changed.map((name) => [name, difference(from[name], to[name])])) };
}

/** @param {any} value @param {Patch} patch @returns {any} */
function patched(value, { to, fields, splice }) {
  if (splice) return [...value.slice(0, splice[0]), ...splice[2], ...value.slice(splice[0] + splice[1])];
  if (!fields) return to;
  const changes = Object.entries(fields).map(([name, patch]) => [name, patched(value[name], patch)]);
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, Object.fromEntries(changes));
}

/**
 * A record with some changes, as one step.
 * @template {{undo: UndoStep[]}} Record
 * @param {Record} record @param {Partial<Record>} changes @param {Saying} says
 * @returns {Record}
 */
export function changed(record, changes, says) {
  const after = { ...record, ...changes };
  return { ...after, undo: [...record.undo.slice(1 - MOST_STEPS), { ...says, back: difference(after, record) }] };
}

/**
 * The record as it was before its last step, and what that step was; null if it has none.
 * @template {{undo: UndoStep[]}} Record
 * @param {Record} record
 * @returns {{record: Record, says: string} | null}
 */
export function undone(record) {
  const step = last(record.undo);
  return step ? { record: { ...patched(record, step.back), undo: record.undo.slice(0, -1) }, says: said(step) } : null;
}

/** A class's step for a game against its pooled machine. @param {string | undefined} game Its ID. @returns {UndoStep} */
export const finaleStep = (game) => ({
  ...trLater("Took back the class's last game against this machine."),
  back: { fields: {} },
  game,
});
