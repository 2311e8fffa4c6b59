// The page's one state. It never changes: an action gives the next one, and the screen is a function of it.
import { tr } from "../core/words.js";

/** @typedef {import("./saves.js").SavedTeam} SavedTeam */
/** @typedef {import("./saves.js").SavedClass} SavedClass */
/** @typedef {(state: State, typed: Record<string, string>) => State} Action `typed` has the text fields, by name. */
/** @typedef {{name: string, bytes: Uint8Array | null}} Upload A file that is too big has no bytes. */
/** @typedef {(cells: {winner?: string, eaten?: string, moves?: string}) => Action} SaveGame */
/**
 * @typedef {{kind: "ask", title: string, text: string, yes: string, action: Action}
 *   | {kind: "choose", title: string, compared?: string[][], text: string, choices: [string, string, Action][]}
 *   | {kind: "report", title: string, lines: string[], refused?: string[], offers?: [string, Action][]}
 *   | {kind: "steps", title: string, steps: import("../core/steps.js").Step[], mayBeRight?: boolean}
 *   | {kind: "download", name: string, text: string, notes: string[], kept: Action}
 *   | {kind: "copy", text: string}
 *   | {kind: "name", title: string, label: string, action: Action}
 *   | {kind: "recount" | "call", box: number}
 *   | {kind: "crossed out", number: number, save: SaveGame}
 *   | {kind: "moves", number: number, entries: string[], save: SaveGame}
 *   | {kind: "menu" | "rules" | "language"}} Dialog
 */
/**
 * What every window of the page shares.
 * @typedef {object} Shared
 * @property {Record<string, SavedTeam>} teams By key.
 * @property {Record<string, SavedClass>} classes
 * @property {Record<string, import("./saves.js").Unreadable>} unreadable
 * @property {{team: string, kind: import("./saves.js").Kind, group: string}} latest What the second screens follow.
 */
/**
 * What is this window's own.
 * @typedef {object} Own
 * @property {string} view Its address, without the #.
 * @property {string} team The key of the open team.
 * @property {string} group The key of the open class.
 * @property {string} sheet The name of the team whose score sheet is open.
 * @property {boolean} coach
 * @property {import("../core/odds.js").Opponent} opponent
 * @property {string} picked The first square of a two-square move.
 * @property {string} doubt An entry that contradicts the record, until it is confirmed.
 * @property {string} notice Shown until the next action.
 * @property {Dialog | null} dialog
 * @property {number[]} changed The boxes that the last change touched.
 * @property {string} turn Of a large kit's boxes, the letter of those shown; "" for those just changed.
 * @property {number} leaf Which screenful of a large kit's boxes the projector shows.
 * @property {SavedClass | undefined} projected The class as it was when this window last left the projector.
 * @property {import("../live/api.js").Link} link In a live class: what the server has said.
 * @property {import("./editions.js").OtherSave[]} otherSaves What other pages for this kit have saved.
 * @property {boolean} saving False while the browser refuses to save.
 * @property {number} shape The window's width over its height.
 */
/** @typedef {Shared & Own} State */

/** @type {State} */
export const NEW_STATE = {
  teams: {},
  classes: {},
  unreadable: {},
  latest: { team: "", kind: "real", group: "" },
  view: "referee",
  team: "",
  group: "",
  sheet: "",
  coach: false,
  opponent: "random",
  picked: "",
  doubt: "",
  notice: "",
  dialog: null,
  changed: [],
  turn: "",
  leaf: 0,
  projected: undefined,
  link: { feed: null, online: true, hasEnded: false, request: null, latest: null, undo: [], earlier: [] },
  otherSaves: [],
  saving: true,
  shape: 1,
};

/** Spread into a state to drop whatever is half done: a picked piece, an unconfirmed entry or a dialog. */
export const AT_REST = { picked: "", doubt: "", dialog: null };

/** `referee`, `play`, `class`, `projector` or `crowd`. @param {State} state */
export const sectionOf = ({ view }) => view.split("/")[0];

/** @param {Partial<State>} changes @returns {Action} */
export const set = (changes) => (state) => ({ ...state, ...changes });

/** @param {Dialog | null} dialog */
export const show = (dialog) => set({ dialog });

/** The typed name is the action's `typed["new name"]`. @param {string} name @param {Action} action */
export const askToRename = (name, action) =>
  show({ kind: "name", title: tr("Rename “{name}”", { name }), label: tr("New name"), action });

/** @param {string} view @returns {Action} */
export const goTo = (view) => (state) => {
  const showsPool = ["projector", "projector/graph"].includes(state.view);
  const projected = showsPool ? openClass(state) : state.projected;
  // On leaving the class view, point the projector at this window's class, even if another window opened one since.
  const latest = state.view === "class" && openClass(state) ? { ...state.latest, group: state.group } : state.latest;
  const next = { ...state, ...AT_REST, projected, latest, view };
  return sectionOf(next) === sectionOf(state) ? next : { ...next, changed: [] };
};

/** The boxes whose contents differ. @param {number[][]} before @param {number[][]} after */
export const boxesChanged = (before, after) =>
  after.flatMap((counts, box) => (counts === before[box] || counts.join() === before[box].join() ? [] : [box]));

/** @param {State} state @returns {SavedTeam | undefined} */
export const openTeam = (state) => state.teams[state.view === "crowd" ? state.latest.team : state.team];

/** The projector follows the class that the teacher's window has open. @param {State} state */
export const openClassKey = (state) => (sectionOf(state) === "projector" ? state.latest.group : state.group);

/** @param {State} state @returns {SavedClass | undefined} */
export const openClass = (state) => state.classes[openClassKey(state)];

/** @param {State} state @param {SavedClass} saved @returns {State} */
export const withClass = (state, saved) => ({ ...state, classes: { ...state.classes, [openClassKey(state)]: saved } });

/** After each action, the second screens are pointed at what this window has open. @param {State} state @returns {State} */
export function followed(state) {
  const section = sectionOf(state);
  if (section === "projector") return { ...state, group: state.latest.group };
  let latest = state.latest;
  if (section === "class" && openClass(state)) latest = { ...latest, group: state.group };
  if ((section === "referee" || section === "play") && openTeam(state))
    latest = { ...latest, team: state.team, kind: section === "play" ? "screen" : "real" };
  return JSON.stringify(latest) === JSON.stringify(state.latest) ? state : { ...state, latest };
}
