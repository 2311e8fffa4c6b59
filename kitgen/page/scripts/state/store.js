// Keeping the state in the browser. Every window reads what the others write, so none is ever stale.

import { attempt } from "../core/attempt.js";
import { newId } from "../core/events.js";
import { remembered } from "../core/lists.js";
import { tr } from "../core/words.js";
import { otherSaves } from "./editions.js";
import { reported } from "./files.js";
import { keyForTeam, opened, PREFIX, storedName } from "./saves.js";
import { NEW_STATE } from "./state.js";

/** @typedef {import("./state.js").State} State */
/**
 * @typedef {object} Store
 * @property {(state: State) => State} read The state with whatever other windows have saved since.
 * @property {(before: State, after: State) => boolean} write False if anything is unsaved.
 * @property {() => Partial<State>} place What a window starts from: where it was before a reload, and the like.
 */

const LATEST = "latest";
const PLACE = `${PREFIX}place`;
const GROUPS = /** @type {const} */ (["teams", "classes", "unreadable"]);

/** JSON in ASCII alone, which browsers store in half the room. @param {unknown} value @returns {string} */
export function jsonOf(value) {
  if (typeof value === "object" && value) return jsonOfObject(value);
  const escaped = (/** @type {string} */ letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}

/**
 * An object's JSON, cached: most taps change none of a record's games, so their text is made only once.
 * @type {(value: object) => string}
 */
const jsonOfObject = remembered((value) => {
  if (Array.isArray(value)) return `[${value.map(jsonOf).join()}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  // Adding strings copies none of them, where `join` would copy all the games' text at each level.
  const text = fields.reduce(
    (sofar, [name, field]) => `${sofar}${sofar && ","}${jsonOf(storedName(name))}:${jsonOf(field)}`,
    "",
  );
  return `{${text}}`;
});

/** @param {State} state @returns {Record<string, object>} */
const recordsOf = (state) => ({ ...state.unreadable, ...state.teams, ...state.classes, [LATEST]: state.latest });

/** @param {State} state @param {string} key @param {string | null} text @returns {State} */
function withStored(state, key, text) {
  if (key === LATEST)
    return { ...state, latest: { ...NEW_STATE.latest, ...attempt(() => JSON.parse(text ?? ""), {}) } };
  const record = text === null ? null : opened(key, text);
  const home = record && ("text" in record ? "unreadable" : key.startsWith("team/") ? "teams" : "classes");
  const groups = GROUPS.map((group) => {
    const { [key]: _, ...others } = state[group];
    return [group, group === home ? { ...others, [key]: record } : others];
  });
  return { ...state, ...Object.fromEntries(groups) };
}

/**
 * This window could not save a record that another has saved since. Neither version is lost: ours gets a new name.
 * @param {State} state @param {string} key
 * @returns {{state: State, key: string}}
 */
function keptApart(state, key) {
  const group = key in state.teams ? "teams" : "classes";
  const saved = state[group][key];
  const name = `${saved.name.slice(0, 50)} ${newId().slice(0, 5)}`;
  const newKey = group === "teams" ? keyForTeam(name) : `class/${newId()}`;
  const line = tr("Another window saved it while this one could not. This window's version is kept as “{name}”.", {
    name,
  });
  const kept = { ...state, [group]: { ...state[group], [newKey]: { ...saved, name } } };
  return { state: reported(kept, tr("There are two versions of “{name}”", { name: saved.name }), [line]), key: newKey };
}

/** @returns {Store} */
export function browserStore() {
  /** Each record's text, as last read or written. @type {Map<string, string | null>} */
  const seen = new Map();
  /** @type {Set<string>} */
  const unsaved = new Set();
  const works = attempt(() => {
    localStorage.setItem(PLACE, "");
    localStorage.removeItem(PLACE);
    return true;
  }, false);

  /** @param {string} key @param {object | undefined} record */
  function put(key, record) {
    const text = record ? jsonOf(record) : null;
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    seen.set(key, text);
    unsaved.delete(key);
  }

  return {
    read(state) {
      const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
      const keys = new Set([...seen.keys(), ...stored.map((key) => key.slice(PREFIX.length))]);
      let next = state;
      for (const key of keys) {
        const text = attempt(() => localStorage.getItem(PREFIX + key), seen.get(key) ?? null);
        if (text === (seen.get(key) ?? null) || !/^(team\/|class($|\/)|latest$)/.test(key)) continue;
        if (unsaved.delete(key) && (key in next.teams || key in next.classes)) {
          const copy = keptApart(next, key);
          unsaved.add(copy.key);
          next = copy.state;
        }
        seen.set(key, text);
        next = withStored(next, key, text);
      }
      return next;
    },

    write(before, after) {
      const [old, records] = [recordsOf(before), recordsOf(after)];
      for (const key of Object.keys({ ...old, ...records })) if (old[key] !== records[key]) unsaved.add(key);
      const hadToWrite = unsaved.size > 0;
      for (const key of unsaved) attempt(() => put(key, records[key]), undefined);
      const { team, group, sheet, coach, changed } = after;
      // Steps for real beads must outlast a reload, or the boxes would be left wrong.
      const dialog = after.dialog?.kind === "steps" ? after.dialog : null;
      const place = { team, group, sheet, coach, changed, dialog };
      attempt(() => sessionStorage.setItem(PLACE, JSON.stringify(place)), undefined);
      return hadToWrite ? unsaved.size === 0 : after.saving;
    },

    place: () => ({
      ...attempt(() => JSON.parse(sessionStorage.getItem(PLACE) ?? ""), {}),
      otherSaves: attempt(otherSaves, []),
      saving: works,
    }),
  };
}

/** For a screen whose state is all the server's. @type {Store} */
export const NO_STORE = { read: (state) => state, write: () => true, place: () => ({}) };
