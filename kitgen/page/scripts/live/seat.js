// A team's record on its tablet, and how it stands to the server's. What is to be sent is the difference.
import { gamesIn, numberedAfter } from "../core/events.js";
import { last, sharedStart } from "../core/lists.js";
import { trLater } from "../core/words.js";
import { digestOf, digestsOf, UNPLAYED } from "../state/saves.js";

/** @typedef {import("../core/events.js").Event} Event */
/**
 * @typedef {object} Seat
 * @property {string} token "" once the teacher has freed the team.
 * @property {import("../state/saves.js").Kind} kind
 * @property {import("../state/table.js").Plays} [plays]
 * @property {string} [lesson] The class's name.
 * @property {number} [teams] How many the class has.
 * @property {number} [sitting] The feed's, when it was last heard.
 * @property {"in doubt" | "kept"} [unsent] Changes that were waiting when the lesson ended may be the next class's. They
 *   are in doubt, and are not sent, until somebody says whose they are.
 * @property {string[]} held The IDs that the server is known to have.
 * @property {string[]} offered The IDs in `held`, and any sent with no answer, which the server may also have.
 * @property {{event: Event, why: string}[]} refused With the reason, in English.
 */
/** @typedef {import("../state/saves.js").SavedTeam & {seat: Seat}} Seated */
/** @typedef {{id: string, event?: Event}} Parcel Something to add; or, with no event, to undo. */

/** @param {Seated} team */
const eventsOf = (team) => team[team.seat.kind].events;

/** @param {Event[]} events */
const idsOf = (events) => events.map(({ id }) => id ?? "");

/** @param {Seated} team @param {Partial<Seat>} changes @returns {Seated} */
export const withSeat = (team, changes) => ({ ...team, seat: { ...team.seat, ...changes } });

/** Everything that the server is still to be told, in order: undos first, the latest first. @param {Seated} team @returns {Parcel[]} */
export function outbox(team) {
  const [here, held] = [new Set(idsOf(eventsOf(team))), new Set(team.seat.held)];
  const undone = team.seat.offered.filter((id) => !here.has(id)).reverse();
  const added = eventsOf(team).filter(({ id = "" }) => !held.has(id));
  return [...undone.map((id) => ({ id })), ...added.map((event) => ({ id: event.id ?? "", event }))];
}

/** What the server lacks. @param {Seated} team */
export const unsentBy = (team) => outbox(team).flatMap(({ event }) => event ?? []);

/**
 * Notes a parcel's ID before it is sent. If no answer comes and it is then undone here, the undo must still be sent.
 * @param {Seated} team @param {Parcel} parcel
 */
export const offered = (team, { id }) =>
  team.seat.offered.includes(id) ? team : withSeat(team, { offered: [...team.seat.offered, id] });

/** @param {Seated} team @param {string} id */
const forgotten = (team, id) =>
  withSeat(team, {
    held: team.seat.held.filter((other) => other !== id),
    offered: team.seat.offered.filter((other) => other !== id),
  });

/** @param {Seated} team @param {Parcel} parcel */
export const accepted = (team, { id, event }) =>
  event ? withSeat(team, { held: [...team.seat.held, id] }) : forgotten(team, id);

/** A refused event leaves the record, and is kept aside. A refused undo comes back with the next news. @param {Seated} team @param {Parcel} parcel @param {string} why */
export function refused(team, { id, event }, why) {
  const next = forgotten(team, id);
  if (!event || team.seat.refused.some((other) => other.event.id === id)) return next;
  const others = eventsOf(team).filter((other) => other.id !== id);
  return withSeat(withRecord(next, others), { refused: [...team.seat.refused, { event, why }] });
}

/**
 * Replaces the team's events. Undo's steps refer to places in that list, so they are dropped if anything has come,
 * gone or been corrected.
 * @param {Seated} team @param {Event[]} events @returns {Seated}
 */
export function withRecord(team, events) {
  const played = team[team.seat.kind];
  const old = played.events;
  if (old.length === events.length && sharedStart(old, events) === old.length) return team;
  const [was, now] = [old, events].map((some) => [...idsOf(some), ...digestsOf(some)].join());
  const undo = was === now ? played.undo : [];
  const isOffTheTable = played.ended === "finished" && last(gamesIn(old)) !== last(gamesIn(events));
  return { ...team, [team.seat.kind]: { ...played, events, undo, ended: isOffTheTable ? "" : played.ended } };
}

/** The server's record, less what has been undone here, and then what is still to be sent. @param {Seated} team @param {Event[]} theirs */
export function merged(team, theirs) {
  const parcels = outbox(team);
  const held = new Set(idsOf(theirs));
  const ours = new Map(eventsOf(team).map((event) => [event.id, event]));
  const undone = new Set(parcels.filter(({ event }) => !event).map(({ id }) => id));
  const agreed = theirs
    .filter(({ id = "" }) => !undone.has(id))
    .map((event) => {
      const own = ours.get(event.id);
      return own && own.number === event.number && digestOf(own) === digestOf(event) ? own : event;
    });
  const unsent = numberedAfter(
    agreed,
    unsentBy(team).filter(({ id = "" }) => !held.has(id)),
  );
  const unanswered = team.seat.offered.filter((id) => !held.has(id) && parcels.some((parcel) => parcel.id === id));
  return withSeat(withRecord(team, [...agreed, ...unsent]), { held: [...held], offered: [...held, ...unanswered] });
}

const OTHER_KIND = trLater("It was not played in the way that the teacher has chosen.").says;

/** The teacher has changed between real machines and the screen. Games of the other kind must not become the class's. @param {Seated} team @param {Seat["kind"]} kind @returns {Seated} */
export function switched(team, kind) {
  const strays = gamesIn([...unsentBy(team), ...team[kind].events]).map((event) => ({ event, why: OTHER_KIND }));
  const seat = { kind, held: [], offered: [], refused: [...team.seat.refused, ...strays] };
  return withSeat({ ...team, real: UNPLAYED, screen: UNPLAYED }, seat);
}
