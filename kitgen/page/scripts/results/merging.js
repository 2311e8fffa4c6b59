// A file's rows into one machine's record, by the rules of kitgen/results/matching.py and placing.py.
// tests/fixtures/merge-cases.json holds both to them.
import { newId } from "../core/events.js";
import { kit } from "../core/kit.js";
import { hasClock, isAfter, isStamp, momentOf, onOtherDays, sameTime } from "./times.js";
import { agree, corrected, reconciled } from "./versions.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {Event & {isByPlace?: boolean}} Row A game may have no number, or only its place for one. */
/** @typedef {"" | "update" | "append"} Choice Where there is doubt: the rows are the same games, or new ones. */

/** A row may or may not be a game that is here already, so somebody has to choose. */
export class Doubt extends Error {
  /** @param {Event} here @param {Row} row */
  constructor(here, row) {
    super("Two readings are possible.");
    this.games = [here, { number: here.number, ...row }];
  }
}

/** @param {Event} event */
const isChange = ({ count, rule }) => Boolean(count || rule);

/** Whether a row may not be the game with its number, however well they agree. @param {Row} row @param {Event} old */
function areApart({ time, isByPlace, simulated }, old) {
  if (Boolean(simulated) !== Boolean(old.simulated)) return true;
  // A stamp and a sheet's time differ even for one game. Two stamps, or two sheets' times, should not.
  const areAlike = hasClock(time) && hasClock(old.time) && isStamp(time) === isStamp(old.time);
  return isByPlace ? Boolean(old.time) : !sameTime(time, old.time) && (areAlike || onOtherDays(time, old.time));
}

/** Whether a row with no number could be a game whose time of play is not known as exactly. @param {Row} row @param {Event} old */
function couldBe({ time }, old) {
  const [ours, theirs] = [momentOf(old.time), momentOf(time)];
  if (!old.winner || old.simulated) return false;
  if (isStamp(old.time)) return (theirs?.date ?? 0) <= (ours?.date ?? 0);
  return !ours || (hasClock(time) !== hasClock(old.time) && !onOtherDays(time, old.time));
}

/** Which known event each row is, and which new games keep their numbers. @param {Event[]} known @param {Row[]} rows @param {Choice} choice */
function matched(known, rows, choice) {
  /** @type {Map<Row, Event>} */
  const pairs = new Map();
  const free = new Set(known);
  /** @param {Row[]} some @param {(row: Row) => Event | undefined} find @param {(row: Row, old: Event) => boolean} [isUnsure] */
  function pair(some, find, isUnsure) {
    for (const row of some) {
      const old = pairs.has(row) ? undefined : find(row);
      if (old && (!free.has(old) || isUnsure?.(row, old)) && !choice) throw new Doubt(old, row);
      if (old && free.delete(old)) pairs.set(row, old);
    }
  }
  /** @param {Row[]} some @param {(row: Row, old: Event) => unknown} fits @param {() => boolean} [isUnsure] */
  const pairWithFirst = (some, fits, isUnsure) =>
    pair(some, (row) => known.find((old) => free.has(old) && old.number && fits(row, old)), isUnsure);
  const [byId, byNumber] = [new Map(known.map((old) => [old.id, old])), new Map(known.map((old) => [old.number, old]))];
  pair(rows, ({ id }) => (id ? byId.get(id) : undefined));
  // Once a file's games are in the record under other numbers, its later ones follow them.
  const isRenumbered = [...pairs].some(([row, old]) => row.number && row.number !== old.number);
  const numbered = rows.filter(({ number, id }) => number && choice !== "append" && !(isRenumbered && id));
  const clashing = numbered.filter(({ number }) => byNumber.has(number));
  const loose = rows.filter((row) => !row.id && !isChange(row) && (!row.number || choice === "append"));
  const atOneTime = clashing.filter((row) => sameTime(row.time, byNumber.get(row.number)?.time));
  pair(atOneTime, (row) => byNumber.get(row.number));
  const appendedForms = rows.filter(({ id, time }) => id && choice === "append" && !isStamp(time));
  const timed = [...clashing, ...loose, ...appendedForms].filter(({ time }) => hasClock(time));
  pairWithFirst(timed, (row, old) => sameTime(row.time, old.time) && reconciled(old, row));
  pair(clashing, (row) => byNumber.get(row.number), areApart);
  if (choice === "append") {
    // The file that was added last may have grown.
    const last = known
      .slice(known.map(({ startsFile }) => startsFile).lastIndexOf(true))
      .filter(({ number }) => number);
    if (last[0]?.startsFile && last.every((old, at) => !old.time && loose[at] && reconciled(old, loose[at])))
      pair(loose, (row) => last[loose.indexOf(row)]);
  } else {
    pairWithFirst(loose, ({ time }, old) => sameTime(time, old.time));
    const dated = loose.filter(({ time }) => !hasClock(time));
    pairWithFirst(dated, ({ time }, old) => !isStamp(old.time) && momentOf(time)?.date === momentOf(old.time)?.date);
    pairWithFirst(loose, couldBe, () => true);
  }
  // A count with no ID is known by what it says, and by the game before it.
  /** @param {Row[]} record @param {Row} change */
  const gameBefore = (record, change) =>
    record.slice(0, record.indexOf(change)).reduce((last, one) => (pairs.get(one) ?? one).number ?? last, 0);
  pair(rows.filter(isChange), (row) =>
    known.find(
      (old) => free.has(old) && !old.number && agree(old, row) && gameBefore(known, old) === gameBefore(rows, row),
    ),
  );
  return { pairs, keepNumbers: new Set(numbered.filter(({ number }) => !byNumber.has(number))) };
}

/** The record with a file's rows worked in. If they add nothing, it is the same object. @param {Event[]} known @param {Row[]} rows @param {Choice} choice */
export function mergedRecord(known, rows, choice) {
  const { pairs, keepNumbers } = matched(known, rows, choice);
  const places = new Map(known.map((old, at) => [old, at]));
  const placed = known.map((event, at) => ({ event, at }));
  let lastNumber = [...known, ...keepNumbers].reduce(
    (most, one) => Math.max(most, one.number ?? 0),
    kit.origin.lastNumber,
  );
  const tally = { added: 0, changed: 0, stale: 0 };
  // A game goes before the first later one, and a count with the game above it. Neither goes past a known row below it.
  let [above, later] = [-1, known.length];
  const below = [known.length];
  for (const row of [...rows].reverse()) below.push(places.get(pairs.get(row) ?? row) ?? below[below.length - 1]);
  for (const [index, row] of rows.entries()) {
    const old = pairs.get(row);
    const { isByPlace: _, ...event } = row;
    const number = old?.number ?? (keepNumbers.has(row) ? row.number : 0);
    const isLater = (/** @type {Event} */ one) =>
      number ? (one.number ?? 0) > number : !isStamp(one.time) && isAfter(one.time, row.time);
    if (!isChange(row)) {
      later = above + 1;
      while (later < known.length && !isLater(known[later])) later++;
    }
    if (!old) {
      const made = { ...event, id: row.id ?? newId(), ...(!isChange(row) && { number: number || ++lastNumber }) };
      if (choice === "append" && !index) made.startsFile = true;
      placed.push({ event: made, at: Math.min(later, below[rows.length - index]) - 0.5 });
      tally.added += Number(Boolean(row.winner));
      continue;
    }
    above = places.get(old) ?? 0;
    const mine = reconciled(old, row);
    if (!mine && !choice) throw new Doubt(old, row);
    const now = mine ?? (isChange(row) ? { ...event, id: old.id } : corrected(old, row));
    const time = (choice === "update" && !sameTime(row.time, old.time) ? row.time : old.time) || old.time || row.time;
    placed[above].event = (time || "") === (old.time || "") ? now : { ...now, time };
    tally.changed += Number(now.was !== old.was);
    tally.stale += Number(!agree(now, row));
  }
  const record = placed.sort((one, other) => one.at - other.at).map(({ event }) => event);
  return { record: record.every((event, at) => event === known[at]) ? known : record, ...tally };
}
