// Times written with the year first, or as a clock time alone. `kitgen import` reads all others (results/times.py).

const TIME =
  /^(?:(\d{4})[-/](\d\d?)[-/](\d\d?)[ T]?)?(?:(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? ?([ap]m)?(?: ?(z|gmt|utc|)(?:([+-]\d\d?):?(\d\d)?)?)?)?$/i;
/** @type {Map<string, ReturnType<typeof read>>} */
const MOMENTS = new Map();

/** `start` is in seconds, and `leeway` is how much later it could be: 0 for a date alone. Null if it can't be read. */
export const momentOf = (text = "") => (MOMENTS.has(text) ? MOMENTS : MOMENTS.set(text, read(text))).get(text);

/** @param {string} text */
function read(text) {
  const [, year, month, day, hour, minute, second, half, zone, east, eastMinutes = 0] = TIME.exec(text) ?? [];
  if (!year && !hour) return null;
  // With no date, AM or PM, 1:04 comes after 12:59 in a school.
  const isAfternoon = half ? /p/i.test(half) : /^[1-6]:/.test(text);
  const hours = (half ? Number(hour) % 12 : Number(hour ?? 0)) + (isAfternoon ? 12 : 0);
  const date = year ? Date.UTC(Number(year), Number(month) - 1, Number(day)) / 1000 : 0;
  const offset = east ? 3600 * Number(east) + 60 * Number(east[0] + eastMinutes) : zone ? 0 : null;
  const start = date + 3600 * hours + 60 * Number(minute ?? 0) + Number(second ?? 0);
  return { date, start, offset, leeway: second ? 1 : hour ? 60 : 0 };
}

/** Whether kitgen wrote it. It then says when the game was recorded, which may be long after it was played. */
export const isStamp = (text = "") => /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d)$/.test(text);

export const hasClock = (text = "") => /\d:\d\d/.test(text);

/** How long after `other` it is, or NaN. Zones count only if both have one, and so do dates. */
export function secondsAfter(one = "", other = "") {
  const [first, second] = [one, other].map(momentOf);
  if (!first || !second) return Number.NaN;
  if (!first.date || !second.date) return first.start - first.date - (second.start - second.date);
  return (
    first.start - second.start - (first.offset === null || second.offset === null ? 0 : first.offset - second.offset)
  );
}

/** Clock times alone that are hours apart may be from different days, so neither is after the other. */
export const isAfter = (one = "", other = "") =>
  secondsAfter(one, other) > 0 && Boolean(momentOf(one)?.date || secondsAfter(one, other) <= 7200);

/** Whether two clock times are the same, at the coarser precision of the two. A date alone never is. */
export function sameTime(one = "", other = "") {
  if (one === other) return hasClock(one);
  const [first, second] = [one, other].map((text) => momentOf(text)?.leeway ?? 0);
  return first * second > 0 && secondsAfter(one, other) < second && secondsAfter(other, one) < first;
}

/** Whether both say when, and can't mean one day. Text that can't be read is compared as it is. */
export function onOtherDays(one = "", other = "") {
  const [first, second] = [one, other].map(momentOf);
  if (!first || !second) return Boolean(one && other) && one !== other;
  return first.date * second.date > 0 && first.date !== second.date;
}
