// What can be done at the table. Touch, keys and the scanner all come here.

import { countOf, finishedGame, thinningOf } from "../core/events.js";
import { enter, moveFor } from "../core/game.js";
import { kit, Refusal, squaresOf } from "../core/kit.js";
import { last, replaced, sum } from "../core/lists.js";
import { after, machineOf } from "../core/machine.js";
import { machinesEntry, simulatedGame } from "../core/odds.js";
import { refillStep } from "../core/steps.js";
import { thinningsDue } from "../core/thinning.js";
import { beadGaps, colourWord, tr, trCount, trLater } from "../core/words.js";
import { putBack, withBoxesChecked } from "./boxes.js";
import { UNPLAYED } from "./saves.js";
import { AT_REST, boxesChanged } from "./state.js";
import { tableIn, withPlayed } from "./table.js";
import { changed, undone } from "./undo.js";

/** @typedef {import("./state.js").State} State */
/** @typedef {import("./state.js").Action} Action */
/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./saves.js").Played} Played */

const MOST_COUNTED = 1e6;
const CLEAR_TABLE = { entries: [], ended: UNPLAYED.ended, again: false, drawn: "" };

/** @param {(state: State, table: Table, typed: Record<string, string>) => State} action @returns {Action} */
const atTable = (action) => (state, typed) => {
  const table = tableIn(state);
  return table ? action(state, table, typed) : state;
};

/** @param {State} state @param {Table} table @param {Played} played @param {string} notice @returns {State} */
function onTable(state, table, played, notice) {
  const touched = boxesChanged(table.machine.contents, machineOf(played.events, table.start).contents);
  const changedBoxes = played.events === table.played.events ? state.changed : touched;
  return withPlayed({ ...state, ...AT_REST, notice, changed: changedBoxes }, played);
}

/**
 * Changes the machine's record or table, as one step that Undo can take back.
 * @param {State} state @param {Table} table @param {Partial<Played>} changes
 * @param {import("./undo.js").Saying} undoSays @param {string} [notice]
 */
const step = (state, table, changes, undoSays, notice = "") =>
  onTable(state, table, changed(table.played, changes, undoSays), notice);

/** @param {Table} table @param {string} move */
function sayingForUndo({ board }, move) {
  if (move === "resign") return trLater("Took back that the machine gave up.");
  return board.humansTurn
    ? trLater("Took back the human's move: {move}.", { move })
    : trLater("Took back the machine's move: {move}.", { move });
}

/** @param {State} state @param {Table} table @param {string} entry @param {Played["events"]} [events] */
function entered(state, table, entry, events = table.played.events) {
  const game = enter(table.game, entry);
  const says = sayingForUndo(table, entry);
  if (!game.winner) return step(state, table, { events, entries: game.entries, drawn: "" }, says);
  const finished = finishedGame(game, table.machine.lastNumber + 1, table.onScreen);
  return step(state, table, { ...CLEAR_TABLE, events: [...events, finished], ended: "finished" }, says);
}

/** A move by either side. A bead that the record says is not there has to be confirmed, and is then counted. @param {string} move */
export const play = (move) =>
  atTable((state, table) => {
    const { box, slotOfMove, moves } = table.board;
    const slot = slotOfMove[moves.indexOf(move)];
    if (table.onScreen || slot === undefined || table.counts[slot]) return entered(state, table, move);
    if (state.doubt !== move) return { ...state, doubt: move };
    const next = entered(state, table, move, [...table.played.events, countOf(box, replaced(table.counts, slot, 1))]);
    const notice = tr("That {bead} is counted now. Recount {box} {id} after this game.", beadGaps({ box, slot }));
    return table.plays === "dice" ? next : { ...next, notice };
  });

/** No to “Are you sure?” */
export const goBack = atTable((state, table) => {
  const wasDrawn = state.doubt !== "empty" && !isAskingWhose(state, table);
  return { ...state, doubt: "", notice: putBack(table, wasDrawn ? table.board.box : -1) };
});

/** Whether the doubt is only about whose move a scanned square was. @param {State} state @param {Table} table */
export const isAskingWhose = ({ doubt }, { board, counts }) => counts[board.slotOfMove[board.moves.indexOf(doubt)]] > 0;

/** @param {number} slot */
export const playColour = (slot) => atTable((state, { game }) => play(moveFor(game, slot))(state, {}));

/** A colour that is not one of the box's own, but whose square is a twin of one. @param {Table["board"]["twins"][0]} twin */
export const playTwin = (twin) =>
  atTable((state, { board }) => {
    const next = play(board.moves[twin[1]])(state, {});
    const gaps = { ...beadGaps({ box: board.box, slot: board.slotOfMove[twin[1]] }), twin: colourWord(twin[0]) };
    const notice = tr("Swap {twin} for {colour}: in this {box}, they make the same move.", gaps);
    return next.doubt ? next : { ...next, notice };
  });

/** The open box is found empty. A refill, or a confirmed surprise, is saved as a count, so it outlasts the game. */
export const findEmpty = atTable((state, table) => {
  const { box } = table.board;
  const { events } = table.played;
  const isSurprise = table.machine.contents[box].some(Boolean);
  if (isSurprise && state.doubt !== "empty") return { ...state, doubt: "empty" };
  if (table.machine.rule.empty === "refill") {
    const refilled = [...events, countOf(box, kit.boxes[box].start)];
    const says = trLater("Took back the refill of {box} {id}.", { id: kit.boxes[box].id });
    const next = step(state, table, { events: refilled }, says);
    return { ...next, dialog: { kind: "steps", title: tr("Refill it"), steps: [refillStep(box)] } };
  }
  const zeros = table.counts.map(() => 0);
  return entered(state, table, "resign", isSurprise ? [...events, countOf(box, zeros)] : events);
});

/** On screen, the page draws the bead. It is shown before its move is made. */
export const drawBead = atTable((state, table) => {
  const drawn = machinesEntry(table.machine, table.game);
  if (drawn === "resign") return entered(state, table, drawn);
  return step(state, table, { drawn }, trLater("Put the {bead} back: it is still to be drawn."));
});

/** The move that tapping a square would finish, or "" if it would start one; null if neither. @param {Table} table @param {string} picked @param {string} square */
export function moveAt({ board }, picked, square) {
  const paths = board.moves.map((move) => squaresOf(move));
  const finished = paths.findIndex((path) => path.join() === (picked ? `${picked},${square}` : square));
  if (finished >= 0) return board.moves[finished];
  return paths.some((path) => path[0] === square) ? "" : null;
}

/** @param {Table} table @param {string} picked @param {string} square */
function whyNot({ board }, picked, square) {
  const isLeftOut = board.leftOut.some((move) => move.startsWith(square) || move === `${picked}-${square}`);
  if (isLeftOut) return tr("This machine has no {boxes} for that move, so it is not allowed. Choose another.");
  if (kit.moveSquares === 1) return tr("That square is taken. Choose an empty one.");
  if (picked) return tr("It can't go there. Choose a square with a ring.");
  return tr("Nothing can move from there. Choose a piece with a ring.");
}

/** @param {string} square */
export const tapSquare = (square) =>
  atTable((state, table) => {
    const move = moveAt(table, state.picked, square);
    if (move === null) throw new Refusal(whyNot(table, state.picked, square));
    return move ? play(move)(state, {}) : { ...state, picked: square };
  });

/** @type {Action} */
export function switchCoach(state) {
  const notice = state.coach ? "" : tr("The coach is on. At each of the human's turns, it marks a good move.");
  return { ...state, coach: !state.coach, dialog: null, notice };
}

/** A real box that the last game has left nearly full is thinned first. */
export const nextGame = atTable((state, table) => {
  const { machine, game, played, plays } = table;
  const due = plays === "real" && played.ended === "finished" ? thinningsDue(machine, game) : [];
  const events = due.length ? [...played.events, ...due.map(thinningOf)] : played.events;
  const next = step(
    state,
    table,
    { ...CLEAR_TABLE, events },
    trLater("Took back “Next game”. This is the game before."),
  );
  const steps = due.flatMap(({ box, out }) =>
    out.flatMap((count, slot) => (count ? [{ kind: /** @type {const} */ ("thin"), box, slot, count }] : [])),
  );
  const title = tr("Getting full! First take these {beads} out.");
  return due.length ? { ...next, dialog: { kind: "steps", title, steps } } : next;
});

/** @param {{played: Played}} table */
export const isInMidGame = ({ played }) => !played.ended && (played.entries.length > 0 || played.drawn !== "");

export const abandon = atTable((state, table) => {
  if (!isInMidGame(table)) throw new Refusal(tr("There is no game to abandon."));
  // Earlier releases kept a refill only in the game's entries.
  const refills = table.game.refilled.map((box) => countOf(box, kit.boxes[box].start));
  const events = refills.length ? [...table.played.events, ...refills] : table.played.events;
  const says = trLater("Took back “Abandon”. The game goes on.");
  return step(state, table, { events, ended: "abandoned", again: false, drawn: "" }, says);
});

/**
 * What Undo does when its stack is empty: it takes back the last entry, or else the last event. A class's
 * event is never taken back this way, as somebody else may have added it.
 * @param {Table} table
 */
function undoneWithoutStack({ played, isShared }) {
  const { entries, events, ended } = played;
  const says = tr("Took back the last move.");
  if (entries.length) {
    const record = { ...played, ...CLEAR_TABLE, entries: ended ? entries : entries.slice(0, -1) };
    return { record, says: ended ? tr("Took back “Abandon”. The game goes on.") : says };
  }
  const event = last(events);
  if (!event || isShared) return null;
  if (event.moves && !ended)
    return {
      record: { ...played, ended: /** @type {const} */ ("finished") },
      says: tr("Took back “Next game”. This is the game before."),
    };
  const reopened = event.moves?.split(" ").slice(0, -1) ?? [];
  const record = { ...played, ...CLEAR_TABLE, events: events.slice(0, -1), entries: reopened };
  if (event.moves) return { record, says };
  return {
    record,
    says: event.number
      ? tr("Took back game {number}.", { number: event.number })
      : tr("Took back a count or a change of rule."),
  };
}

/** @param {State} state @param {Table} table */
export const canUndo = ({ picked, doubt }, table) =>
  Boolean(picked || doubt || table.played.undo.length || undoneWithoutStack(table));

export const undo = atTable((state, table) => {
  if (state.picked) return { ...state, ...AT_REST, notice: tr("Put the piece down again.") };
  if (state.doubt) return goBack(state, {});
  const back = undone(table.played) ?? undoneWithoutStack(table);
  if (!back) throw new Refusal(tr("There is nothing to undo."));
  const next = onTable(state, table, back.record, back.says);
  const isOneEntry =
    !table.played.ended && !back.record.ended && back.record.events.length === table.played.events.length;
  if (!isOneEntry) {
    const says = `${back.says} ${putBack(table, table.played.ended ? -1 : table.board.box)}`.trim();
    return withBoxesChecked(table, { ...next, notice: says }, says);
  }
  const openBox = Math.max(table.board.box, tableIn(next)?.board.box ?? -1);
  return { ...next, notice: `${back.says} ${putBack(table, openBox)}`.trim() };
});

/** Records the counts that were typed for a box. A colour that is left blank stays as recorded. @param {number} box */
export const recount = (box) =>
  atTable((state, table, typed) => {
    const texts = kit.boxes[box].colours.map((colour) => (typed[colour] ?? "").normalize("NFKC").trim());
    if (texts.some((text) => !/^\d*$/.test(text) || Number(text) > MOST_COUNTED))
      throw new Refusal(tr("Type whole numbers, such as 0 or 2."));
    const counts = texts.map((text, slot) => (text ? Number(text) : table.machine.contents[box][slot]));
    const gaps = { id: kit.boxes[box].id };
    const events = [...table.played.events, countOf(box, counts)];
    const notice = trCount(
      "{Box} {id} now holds {count} {bead}.",
      "{Box} {id} now holds {count} {beads}.",
      sum(counts),
      gaps,
    );
    // The form asks for the steps after the game to be done first.
    const again = table.played.again || table.game.draws.some((draw) => draw.box === box);
    return step(state, table, { events, again }, trLater("Took back the recount of {box} {id}.", gaps), notice);
  });

/** @param {number} games */
const trainNow = (games) =>
  atTable((state, table) => {
    const events = [...table.played.events];
    let { machine } = table;
    for (let played = 0; played < games; played++) {
      events.push(finishedGame(simulatedGame(machine, state.opponent), machine.lastNumber + 1, true));
      machine = after(machine, events[events.length - 1]);
    }
    const lost = events.slice(-games).filter(({ winner }) => winner === "human").length;
    const notice = tr("It played {games} simulated games, and lost {lost}.", { games, lost });
    const says = trLater("Took back {games} simulated games.", { games });
    return step(state, table, { ...CLEAR_TABLE, events }, says, notice);
  });

/** @param {number} games */
export const train = (games) =>
  atTable((state, table) => {
    if (!isInMidGame(table)) return trainNow(games)(state, {});
    const [title, text] = [tr("Drop the game on the board?"), tr("It is not finished, so it won't count.")];
    return { ...state, dialog: { kind: "ask", title, text, yes: tr("Drop it"), action: trainNow(games) } };
  });

export const startAfresh = atTable((state, table) => {
  const notice = tr("The machine is as it was at the start. Undo brings its games back.");
  return step(state, table, { ...CLEAR_TABLE, events: [] }, trLater("Took back “Start afresh”."), notice);
});
