// Talking to `kitgen serve`. Every path is relative to the page's own address, which holds its secret.
import { refusalText, tr } from "../core/words.js";
import { receive } from "../loop.js";

/** @typedef {import("../state/state.js").State} State */
/**
 * What the server wrote into this page. Each role gets only what it may know.
 * @typedef {object} Served
 * @property {string} name
 * @property {boolean} isClass Or else one machine, at an exhibit.
 * @property {string} join The address to join at.
 * @property {[number, string]} qr That address's QR code: its width and its SVG path.
 * @property {boolean} isOnANetwork
 * @property {string[]} otherAddresses
 * @property {string} projector
 * @property {string} finale The secret that lets a projector's games count.
 * @property {boolean} hasDice The kit has a machine on paper.
 * @property {string[]} dice A die's faces, as SVG.
 * @property {{cards: Record<number, string>[], hands: number[][], gamesACard: number}} printed The team sheets'
 *   challenges: each card's move for each board, and each set's cards.
 */
/**
 * @typedef {object} TeamNews
 * @property {number} team
 * @property {string} name Its number, if it has no name or names are not shown.
 * @property {boolean} [joined]
 * @property {number} [version]
 * @property {import("../core/events.js").Event[]} [events] Left out if they have not changed.
 * @property {number} [silent] Seconds since its device was last heard from.
 * @property {number} [idle] Seconds since its last move.
 * @property {boolean} [isOutOfContact] At an exhibit.
 * @property {Pick<import("../state/saves.js").Played, "entries" | "drawn" | "ended">} [table]
 */
/**
 * @typedef {object} Feed
 * @property {string} name
 * @property {import("../state/saves.js").Kind} kind
 * @property {import("../state/table.js").Plays} plays
 * @property {boolean} joining
 * @property {boolean} showNames
 * @property {Record<string, number[]>} [pool] For a tablet: the pooled boxes that are not as new.
 * @property {number} [teamCount]
 * @property {number} [sitting] It changes when another lesson has been served in between.
 * @property {{team: number, token: string}} [yours] The team that a device's key has joined.
 * @property {import("../core/events.js").Event[]} [own] The class's calls and finale. Left out if they have not changed.
 * @property {number} [version]
 * @property {boolean} [hasTable] The server knows what is on this team's table.
 * @property {TeamNews[]} teams
 */
/** @typedef {{path: string, body: object, token?: string, done?: (state: State, answer: any) => State}} Request */
/**
 * @typedef {object} Link
 * @property {Feed | null} feed
 * @property {boolean} online
 * @property {boolean} hasEnded The server answers, but no longer at this page's address.
 * @property {Request | null} request
 * @property {{name: string, winner?: string} | null} latest The last team to finish a game.
 * @property {TeachersChange[]} undo
 * @property {import("./earlier.js").Earlier[]} earlier
 */
/** @typedef {{team: number, game: number, id: string}} TeachersChange */

const PATIENCE_MS = 8000;
export const NOT_SERVED = 404;
/** The HTTP statuses of a final refusal: sending the same request again would get the same answer. */
export const REFUSALS = [413, 422];

/** A status of 0 means that no answer came. @param {string} path @param {object} [body] @param {string} [token] @returns {Promise<{status: number, answer: any}>} */
export async function ask(path, body, token) {
  const stopper = new AbortController();
  const timer = setTimeout(() => stopper.abort(), PATIENCE_MS);
  const headers = { "Content-Type": "application/json", ...(token ? { Authorization: `Bearer ${token}` } : {}) };
  const sending = body ? { method: "POST", body: JSON.stringify(body) } : {};
  try {
    const response = await fetch(path, { headers, signal: stopper.signal, ...sending });
    return { status: response.status, answer: await response.json() };
  } catch {
    return { status: 0, answer: {} };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {State} state @param {Partial<Link>} changes @returns {State} */
export function withLink(state, changes) {
  const link = { ...state.link, ...changes };
  const isSame = link.request === state.link.request && JSON.stringify(link) === JSON.stringify(state.link);
  return isSame ? state : { ...state, link };
}

/** What a reply's status says of the server. @param {number} status @returns {Partial<Link>} */
export const contactBy = (status) =>
  status && status < 500 ? { online: status !== NOT_SERVED, hasEnded: status === NOT_SERVED } : { online: false };

/** An action that asks the server for something, which is not tried again. @param {Request} request @returns {import("../state/state.js").Action} */
export const requesting = (request) => (state) => withLink(state, { request });

/** Sends what an action has asked for, and shows any refusal. @param {State} before @param {State} after */
export async function sendRequest(before, { link: { request } }) {
  if (!request || request === before.link.request) return;
  const { status, answer } = await ask(request.path, request.body, request.token);
  receive((state) => {
    const next = withLink(state, { request: null });
    if (status >= 200 && status < 300) return request.done?.(next, answer) ?? { ...next, dialog: null };
    return {
      ...next,
      notice: answer.error ? refusalText(answer.error) : tr("No answer came from the teacher's computer. Try again."),
    };
  });
}

/**
 * Runs a round of asking for ever, one at a time. The function that it returns brings the next round forward.
 * @param {() => Promise<void>} round @param {number} everyMs
 */
export function keepAsking(round, everyMs) {
  let timer = 0;
  let isRunning = false;
  let isWantedAgain = false;
  async function run() {
    isWantedAgain = isRunning;
    if (isRunning) return;
    clearTimeout(timer);
    isRunning = true;
    try {
      await round();
    } finally {
      isRunning = false;
      timer = setTimeout(run, isWantedAgain ? 0 : everyMs);
    }
  }
  run();
  return run;
}
