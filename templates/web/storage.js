// Saving in the browser. Every later version must open what this writes; docs/browser.md has the format.
import { kit, Refusal } from "./data.js";

/** @typedef {import("./machine.js").Happening} Happening */
/** @typedef {{happenings: Happening[], entries: string[]}} Played A machine's record, and its unfinished game. */
/** @typedef {{format: number, name: string, real: Played, screen: Played, notDownloaded: number}} SavedTeam */
/** @typedef {{format: number, teams: {name: string, happenings: Happening[]}[], called: string[]}} SavedClass */

export const FORMAT = 1;
const TEAM_PREFIX = `kitgen/${kit.key}/team/`;
export const CLASS_KEY = `kitgen/${kit.key}/class`;
const THIS_TAB = `${Date.now()}-${Math.random()}`;

/** @param {string} name */
export const teamKey = (name) => TEAM_PREFIX + name.normalize("NFC").toLowerCase();

export const storage = {
  /** False once the browser has refused to save. */
  works: true,
  /** Called when another tab opens a record that this one had, or turns out to have had it. */
  onOtherTab: (/** @type {string} */ _key, /** @type {boolean} */ _lost) => {},
};

/** @template T @param {() => T} action @param {T} otherwise */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    storage.works = false;
    return otherwise;
  }
}

export const teamKeys = () =>
  attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(TEAM_PREFIX))
    .sort();

/** A saved record, or null if there is none. One that can't be read is refused, and left as it is. @param {string} key */
export function load(key) {
  const text = attempt(() => localStorage.getItem(key), null);
  if (text === null) return null;
  const name = key === CLASS_KEY ? "The class" : `“${key.slice(TEAM_PREFIX.length)}”`;
  let saved;
  try {
    saved = JSON.parse(text);
  } catch {
    saved = null;
  }
  if (saved?.format > FORMAT) throw new Refusal(`${name} was saved by a newer page. Open it with that one.`);
  const lists =
    key === CLASS_KEY
      ? [saved?.teams, saved?.called]
      : [saved?.real?.happenings, saved?.real?.entries, saved?.screen?.happenings];
  if (!lists.every(Array.isArray))
    throw new Refusal(
      `${name} is damaged in this browser, and was left as it is. Load its results file under another name.`,
    );
  return saved;
}

/** @param {string} key @param {SavedTeam | SavedClass} saved */
export function save(key, saved) {
  storage.works = attempt(() => {
    localStorage.setItem(key, JSON.stringify(saved));
    return true;
  }, false);
}

/** @param {string} key */
export const forget = (key) => attempt(() => localStorage.removeItem(key), undefined);

/** The records that this tab has opened. @type {Set<string>} */
const claimed = new Set();

/** Only the tab that last claimed a record may change it, so two tabs never overwrite each other. @param {string} key */
export function claim(key) {
  claimed.add(key);
  attempt(() => localStorage.setItem(`kitgen-open/${key}`, THIS_TAB), undefined);
}

/** @param {string} key */
export const release = (key) => claimed.delete(key);

/** @param {string} key */
export const isOurs = (key) =>
  !storage.works || attempt(() => (localStorage.getItem(`kitgen-open/${key}`) ?? THIS_TAB) === THIS_TAB, true);

addEventListener("storage", (event) => {
  for (const key of claimed) {
    if (event.key === `kitgen-open/${key}` && event.newValue) {
      attempt(() => localStorage.setItem(`kitgen-left/${key}`, `${event.newValue}-${Date.now()}`), undefined);
      storage.onOtherTab(key, true);
    }
    if (event.key === `kitgen-left/${key}` && event.newValue?.startsWith(THIS_TAB)) storage.onOtherTab(key, false);
  }
});

attempt(() => localStorage.setItem("kitgen-open/", THIS_TAB), undefined);
