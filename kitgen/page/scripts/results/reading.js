// kitgen's own downloads and exports, and a plain list under the standard headings: all of a file, or none.
import { beadsCounted, ruleIn, unreadable } from "../core/events.js";
import { kit, OtherKit, Refusal, WINNERS } from "../core/kit.js";
import { tr } from "../core/words.js";
import { csvRows, decoded } from "./csv.js";
import { readGame } from "./games.js";
import { checkedName, folded, oddName, teamKey, tidy } from "./names.js";
import { isStamp, momentOf, secondsAfter } from "./times.js";
import { versionsOf, versionText } from "./versions.js";
import { CALLED_OUT, FINALE } from "./writing.js";

/** @typedef {import("./merging.js").Row} Row */
/** @typedef {Record<string, string>} Cells A row's cells, under kitgen's names for the columns. `row` is its number. */
/** @typedef {{fileName: string, className: string, teams: {name: string, rows: Row[]}[], called: string[], finale: Row[], notes: string[]}} Results */

const RESULTS = ["winner", "moves", "beads", "eaten"];
const HEADINGS = new Map(Object.entries(kit.reading.headings));
const SHORTEST_GAME_SECONDS = 5;

/** @param {Cells} cells */
const isPlayed = (cells) => [...RESULTS, "count", "rule"].some((role) => cells[role]) || cells.removed === "yes";

/** The rows under the headings. A column that is not understood could matter, unless nothing is missing. @param {string[][]} lines @returns {Cells[]} */
function tableIn(lines) {
  const rolesIn = (/** @type {string[]} */ line) =>
    line.map((text) => HEADINGS.get(folded(text).replace(/[?:.]$/, "")) ?? "");
  const top = lines.findIndex((line, at) => at < 30 && rolesIn(line).some((role) => RESULTS.includes(role)));
  const roles = rolesIn(lines[top] ?? []);
  const has = (/** @type {string[]} */ ...some) => some.some((role) => roles.includes(role));
  const isOdd =
    (lines[top] ?? []).some((text, at) => text && !roles[at]) &&
    !(has("team") && has("game") && has("winner") && has("eaten", "moves"));
  const hasTitle = lines.slice(0, top).some((line) => line.some(Boolean)) && !has("team");
  if (top < 0 || isOdd || hasTitle || roles.some((role, at) => role && role !== "notes" && roles.indexOf(role) !== at))
    throw new Refusal(
      tr("This page reads only CSV files with plain headings: team, game, winner, and eaten or moves."),
    );
  return lines.slice(top + 1).flatMap((line, at) => {
    const cells = {
      row: String(top + at + 2),
      ...Object.fromEntries(roles.map((role, place) => [role, line[place] ?? ""])),
    };
    // A row with a stray comma is given an unreadable winner, so that it is refused.
    return line.some(Boolean)
      ? [line.slice(roles.length).some(Boolean) ? { ...cells, winner: line.join() } : cells]
      : [];
  });
}

/** @param {Cells} cells @param {string} problem */
const inRow = ({ row }, problem) => new Refusal(tr("Row {row}: {problem}", { row, problem }));

/** A row as it applies to this page's kit. In other colours, only a game's moves still mean the same. @param {Cells} cells @param {Set<string>} notes @returns {Cells} */
function forThisKit(cells, notes) {
  const [theirs, ours] = [cells.kit ?? "", `${kit.source} edition=${kit.edition}`].map((text) =>
    folded(text).split(/ (?=\w+=)/),
  );
  const differing = theirs.filter((setting) => setting && !ours.includes(setting));
  const [checksum = theirs[0]] = theirs.filter((setting) => /^(labels|edition)=/.test(setting));
  const isBag = (/** @type {string} */ setting) => setting.startsWith("bag=");
  // Earlier releases wrote no checksum, and had no bags.
  const hasOtherBag = cells.kit && checksum === theirs[0] && theirs.find(isBag) !== ours.find(isBag);
  if (!differing.includes(checksum) && !hasOtherBag) {
    const others = differing.filter((setting) => !isBag(setting));
    const gaps = { theirs: others.join(" ").slice(0, 80) };
    if (others.length) notes.add(tr("Its machine has {theirs}, so the {beads} may come out differently here.", gaps));
    return cells;
  }
  const namesABox = /\d/.test([cells.count, ...(cells.moves ? [] : [cells.beads, cells.eaten])].join());
  const names = { theirs: theirs[0].slice(0, 60), ours: ours[0] };
  if (differing.includes(theirs[0]))
    throw new OtherKit(tr("It is for “{theirs}”, and this page is for “{ours}”. Use the other kit's page.", names));
  if (namesABox) throw new Refusal(tr("Its labels have other colours. Use the page that came with them."));
  notes.add(tr("It is from a machine with other colours, so it was read by its moves."));
  return {
    ...cells,
    ...(cells.moves && { beads: "", eaten: "" }),
    was: cells.was?.replace(/ (beads|eaten) [^;]*/g, ""),
  };
}

/** @param {Cells} cells @param {import("../core/kit.js").Rule} rule @returns {Row} */
function rowIn(cells, rule) {
  const id = /^k[0-9a-f]{12}$/.test(cells.id) ? { id: cells.id } : {};
  if (cells.count || cells.rule) {
    if (RESULTS.some((role) => cells[role]))
      throw new Refusal(tr("A count or a change of rule needs a row of its own."));
    if (!/^(done|reset)$/.test(cells.count)) (cells.count ? beadsCounted : ruleIn)(cells.count || cells.rule);
    return { ...id, ...(cells.count ? { count: cells.count } : { rule: cells.rule }) };
  }
  if (!/^([1-9]\d{0,6}([.,]0+)?)?$/.test(cells.game ?? "")) throw unreadable(cells.game);
  if (!/^(yes|no|true|false|)$/i.test(cells.simulated ?? "")) throw unreadable(cells.simulated);
  const number = Number.parseInt(cells.game, 10);
  let time = tidy(cells.time ?? "").slice(0, 40);
  if (!number && !id.id && isStamp(time)) time = time.replace("T", " "); // It must not pass for kitgen's own stamp.
  const earlier = versionsOf({ was: cells.was || undefined }).slice(0, -1);
  const was = earlier.map((one) => versionText(one.winner ? readGame(one, rule) : one)).join("; ");
  const game = cells.removed === "yes" && !cells.winner ? { removed: true } : readGame(cells, rule);
  const simulated = /^(yes|true)$/i.test(cells.simulated ?? "");
  return { ...id, ...(number && { number }), ...game, ...(time && { time }), simulated, ...(was && { was }) };
}

/** By number, else by time, else as written. An export with counts is in order already. @param {Row[]} rows @param {boolean} isExport */
function inOrderOfPlay(rows, isExport) {
  const games = rows.filter(({ count, rule }) => !count && !rule);
  const byTime = (/** @type {Row} */ one, /** @type {Row} */ other) => secondsAfter(one.time, other.time);
  if (games.every(({ number }) => number)) {
    const stepsBack = games.flatMap((game, at) => (Number(game.number) < Number(games[at - 1]?.number) ? [at] : []));
    const isLate = stepsBack.every((at) => games[at].time && !(byTime(games[at], games[at - 1]) <= 0));
    const hasCounts = games.length < rows.length;
    if (isExport && hasCounts && !isLate && stepsBack.length === games.length - 1)
      throw new Refusal(tr("Its rows are out of order. Undo the sorting."));
    if (isExport && (isLate || hasCounts)) return rows;
    // A count goes after the highest game above it.
    const places = new Map();
    let highest = 0;
    for (const row of rows) {
      highest = Math.max(highest, row.number ?? 0);
      places.set(row, row.number ?? highest + 0.5);
    }
    return [...rows].sort((one, other) => places.get(one) - places.get(other));
  }
  const steps = rows.slice(1).map((row, at) => byTime(row, rows[at]));
  const [rises, falls] = [steps.some((step) => step > 0), steps.some((step) => step < 0)];
  // Clock times alone that go up and down may be from several days.
  if (!rows.every(({ time, number }) => !number && (rises && falls ? momentOf(time)?.date : momentOf(time))))
    throw new Refusal(tr("Give each game a number, or else a time like 2026-11-30 10:05."));
  return falls && !rises ? [...rows].reverse() : [...rows].sort(byTime);
}

/** One team's rows, less any that the page's starting machine has had already. @param {Cells[]} table @param {Set<string>} notes */
function rowsIn(table, notes) {
  const { name, lastNumber, results } = kit.origin;
  const isByPlace = table.every((cells) => !cells.game && !cells.time);
  /** For each ID or number so far, its row. @type {Map<unknown, Cells>} */
  const seen = new Map();
  let [rule, place] = [kit.rule, lastNumber];
  const rows = table.flatMap((cells, at) => {
    place += Number(!cells.count && !cells.rule);
    const isLike = (/** @type {Cells | undefined} */ other, /** @type {string[]} */ roles) =>
      roles.every((role) => other?.[role] === cells[role]);
    if (!isPlayed(cells) || isLike(seen.get(cells.id), [...RESULTS, "game", "count", "rule", "id"])) return [];
    try {
      const row = rowIn(forThisKit(seen.has(cells.id) ? { ...cells, id: "" } : cells, notes), rule);
      const above = table[at - 1];
      const isSentTwice =
        !row.number &&
        /:\d\d:\d\d/.test(cells.time) &&
        Math.abs(secondsAfter(cells.time, above?.time)) < SHORTEST_GAME_SECONDS;
      const twin = isSentTwice && isLike(above, RESULTS) ? above : seen.get(row.number);
      if (twin)
        throw new Refusal(tr("It may be the same game as row {row}. Delete one, or give each its own number.", twin));
      for (const key of [row.id, row.number].filter(Boolean)) seen.set(key, cells);
      if (row.rule) rule = ruleIn(row.rule);
      return [isByPlace && row.winner ? { ...row, number: place, isByPlace } : row];
    } catch (error) {
      throw error instanceof Refusal && !(error instanceof OtherKit) ? inRow(cells, error.message) : error;
    }
  });
  const ordered = inOrderOfPlay(rows, "rule" in table[0]);
  const old = ordered.slice(0, ordered.map(({ number = Infinity }) => number <= lastNumber).lastIndexOf(true) + 1);
  const winners = old.flatMap(({ winner }) => (winner ? [WINNERS.indexOf(winner)] : []));
  const gaps = { name, number: lastNumber };
  if (winners.join() !== results.slice(results.length - winners.length).join())
    throw new Refusal(tr("It is from another machine: its games up to number {number} are not those of {name}.", gaps));
  if (old.length) notes.add(tr("Skipped the games up to number {number}, which {name} had played already.", gaps));
  return ordered.slice(old.length);
}

/** Throws a Refusal for the first problem. @param {string} fileName @param {Uint8Array} bytes @returns {Results} */
export function readResults(fileName, bytes) {
  const { text, isGuess } = decoded(bytes);
  const table = tableIn(csvRows(text));
  const notes = new Set(isGuess ? [tr("It is not UTF-8. If a name is spelt wrongly, save it as CSV UTF-8.")] : []);
  /** @type {Map<string, Cells[]>} */
  const teams = new Map();
  // In a download, a numbered row with no result is a team that has not played.
  for (const cells of table.filter((one) => isPlayed(one) || (one.kit && one.game))) {
    cells.team = cells.team ?? fileName.replace(/ ?(\(\d+\))?(\.\w{1,4})?$/, "").slice(0, 60);
    if (!cells.team) throw inRow(cells, tr("It does not say which team played."));
    const key = "simulated" in cells ? folded(cells.team) : teamKey(cells.team);
    (teams.get(key) ?? teams.set(key, []).get(key))?.push(cells);
  }
  const classes = new Set(table.map((cells) => cells.class).filter(Boolean));
  if (classes.size > 1) throw new Refusal(tr("It has more than one class. Give each class a file of its own."));
  const found = [...teams.values()].map((own) => ({ name: checkedName(own[0].team), rows: rowsIn(own, notes) }));
  if (!found.length) throw new Refusal(tr("It has no games in it."));
  const odd = "simulated" in table[0] ? undefined : oddName(found.map(({ name }) => name));
  if (odd)
    throw new Refusal(tr("The team “{name}” looks like a slip. Write each team's name the same way.", { name: odd }));
  const calls = found.find(
    ({ name, rows }) => name === CALLED_OUT && rows.every(({ count = "" }) => /^\S+ \S+=0$/.test(count)),
  );
  const called = calls?.rows.map(({ count = "" }) => count.split("=")[0]) ?? [];
  const finale = found.find(({ name, rows }) => name === FINALE && rows.every(({ id, moves }) => id && moves));
  return {
    fileName,
    className: [...classes].join(),
    teams: found.filter((team) => team !== calls && team !== finale),
    called,
    finale: finale?.rows ?? [],
    notes: [...notes],
  };
}
