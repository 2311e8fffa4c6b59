// Comparing two accounts of one game, as in kitgen/logbook/versions.py. `was` lists a game's earlier versions.

import { eatenText, gameOf } from "../core/events.js";
import { drawsText } from "../core/game.js";
import { last } from "../core/lists.js";

/** @typedef {import("../core/events.js").Event} Event */

const FORMS = /** @type {const} */ (["winner", "eaten", "beads", "moves"]);

/** From 0, for only a result, to 3. @param {Event} game */
const detailOf = (game) => Math.max(0, FORMS.map((form) => Boolean(game[form])).lastIndexOf(true));

/** What a game comes to at each level of detail. @type {((game: Event) => string | undefined)[]} */
const AT_DETAIL = [
  ({ count, rule }) => count ?? rule,
  (game) => eatenText(gameOf(game)),
  (game) => drawsText(gameOf(game).draws),
  (game) => game.moves?.replaceAll("empty ", ""),
];

/** Whether both could be true, compared in as much detail as both have. @param {Event} one @param {Event} other */
export function agree(one, other) {
  const account = AT_DETAIL[Math.min(detailOf(one), detailOf(other))];
  return one.winner === other.winner && account(one) === account(other);
}

/** `removed`, `human`, or `human eaten B3 green`. @param {Event} game */
export const versionText = (game) =>
  detailOf(game)
    ? `${game.winner} ${FORMS[detailOf(game)]} ${game[FORMS[detailOf(game)]]}`
    : (game.winner ?? "removed");

/** Oldest first. @param {Event} game @returns {Event[]} */
export function versionsOf(game) {
  const earlier = (game.was?.split(/; ?/) ?? []).map((text) => text.split(" "));
  const read = earlier.map(([winner, form, ...rest]) =>
    winner === "removed" ? {} : { winner, [form ?? "winner"]: rest.join(" ") || winner },
  );
  return [.../** @type {Event[]} */ (read), game];
}

/** A person's correction of a game. It keeps its ID, its number and its time. @param {Event} old @param {Event} now @returns {Event} */
export function corrected({ winner, moves, beads, eaten, removed: _, was: earlier, ...kept }, now) {
  const old = { winner, moves, beads, eaten };
  const onlyAdds = agree(old, now) && detailOf(now) >= detailOf(old);
  const was = [earlier, !onlyAdds && versionText(old)].filter(Boolean).join("; ");
  const account = now.winner
    ? { [FORMS[detailOf(now)]]: now[FORMS[detailOf(now)]], winner: now.winner }
    : { removed: true };
  return { ...kept, ...account, ...(was && { was }) };
}

/** What `theirs` has become since it was as `ours` is now. @param {Event[]} ours @param {Event[]} theirs */
function versionsSince(ours, theirs) {
  const passed = ours.reduce(
    (from, own) => theirs.findIndex((one, at) => at >= from && agree(one, own)) + 1 || Infinity,
    0,
  );
  return theirs.slice(passed);
}

/** The game with another account worked in: itself if that adds nothing, or null if they contradict each other. @param {Event} own @param {Event} other */
export function reconciled(own, other) {
  const [ours, theirs] = [own, other].map(versionsOf);
  const newer = versionsSince(ours, theirs);
  if (last(newer)) return newer.reduce(corrected, own);
  const wasTakenOut = ours.some((old) => agree(old, other) && detailOf(old) > detailOf(own));
  if (agree(own, other)) return detailOf(other) > detailOf(own) && !wasTakenOut ? corrected(own, other) : own;
  // An older export says that a game was removed, but not what it had been.
  if (last(versionsSince(theirs, ours)) || (own.removed && !own.was)) return own;
  return other.removed && !other.was ? corrected(own, other) : null;
}
