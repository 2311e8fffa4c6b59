// The finale in a live class. The projector's address can change nothing, so its games go by a secret of their own,
// which only the teacher's browser has.
import { attempt } from "../core/attempt.js";
import { kit } from "../core/kit.js";
import { currentState, receive } from "../loop.js";
import { ask, NOT_SERVED, REFUSALS } from "./api.js";
import { CLASS, finaleIn, liveClass, withFinaleIn } from "./following.js";
import { accepted, offered, outbox, refused } from "./seat.js";

/** @typedef {import("../state/state.js").State} State */

const [SECRET, UNSENT] = ["secret", "games"].map((part) => `kitgen-finale/${kit.key}/${part}`);

/** For a browser that can't save. */
let lastGiven = "";
let refusedSecret = "";

/** Lets every projector window of this browser teach the machine. @param {string} secret */
export function keepSecret(secret) {
  lastGiven = secret;
  attempt(() => localStorage.setItem(SECRET, secret), undefined);
}

/** "" if this browser has none, or has one from before the server was last started. */
export function finaleSecret() {
  const secret = attempt(() => localStorage.getItem(SECRET), null) ?? lastGiven;
  return secret === refusedSecret ? "" : secret;
}

/** @param {() => Storage} storage */
const keptIn = (storage) => attempt(() => JSON.parse(storage().getItem(UNSENT) ?? ""), null);

/**
 * Keeps the finale's table through a reload. While it has a game to send, it is kept for the next window too.
 * @type {import("../state/store.js").Store}
 */
export const FINALE_STORE = {
  read: (state) => state,
  write(before, after) {
    const [old, { screen, seat, undo }] = [before, after].map(liveClass);
    if (screen === old.screen && seat === old.seat) return true;
    const [had, has] = [before, after].map((state) => outbox(finaleIn(state)).length > 0);
    const text = JSON.stringify({ screen, seat, undo });
    attempt(() => sessionStorage.setItem(UNSENT, text), undefined);
    if (had || has)
      attempt(() => (has ? localStorage.setItem(UNSENT, text) : localStorage.removeItem(UNSENT)), undefined);
    return true;
  },
  place: () => ({ classes: { [CLASS]: keptIn(() => localStorage) ?? keptIn(() => sessionStorage) ?? {} } }),
};

/** @param {(finale: import("./seat.js").Seated) => import("./seat.js").Seated} change */
const changeFinale = (change) => receive((state) => withFinaleIn(state, change(finaleIn(state))));

export async function sendFinale() {
  for (;;) {
    const [[parcel], secret] = [outbox(finaleIn(currentState())), finaleSecret()];
    if (!parcel || !secret) return;
    changeFinale((finale) => offered(finale, parcel));
    const { status, answer } = await ask(`/${secret}/${parcel.event ? "games" : "undo"}`, {
      ...parcel.event,
      id: parcel.id,
    });
    if (status === NOT_SERVED) {
      refusedSecret = secret;
      changeFinale((finale) => finale);
    }
    if (status !== 200 && !REFUSALS.includes(status)) return;
    changeFinale((finale) => (answer.error ? refused(finale, parcel, answer.error) : accepted(finale, parcel)));
  }
}
