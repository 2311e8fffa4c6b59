// The table: one thing to do at a time. Every part has its own fixed place, whatever the turn.
import { replay } from "../core/game.js";
import { eatenIn } from "../core/happenings.js";
import { aboutMove, boards, kit } from "../core/kit.js";
import { upTo } from "../core/lists.js";
import { heldIn } from "../core/machine.js";
import { coachMoves, oddsOf } from "../core/odds.js";
import { gameSteps, stepsToAbandon } from "../core/steps.js";
import { beadGaps, capital, number, tr, trCount } from "../core/words.js";
import {
  abandon,
  canUndo,
  drawBead,
  findEmpty,
  isInMidGame,
  moveAt,
  nextGame,
  play,
  playColour,
  switchCoach,
  tapSquare,
  undo,
} from "../state/playing.js";
import { notDownloaded } from "../state/saves.js";
import { goTo, openTeam, sectionOf, set, show } from "../state/state.js";
import { downloadTeam } from "../state/teams.js";
import {
  bigBoard,
  colourAloud,
  markShapes,
  moveAloud,
  movedShape,
  positionShape,
  squareTargets,
  starsOn,
} from "./board.js";
import { button, h, heardAs } from "./dom.js";
import { bead, character, openBox, picture } from "./pictures.js";
import { stepCards } from "./steps.js";
import {
  drawnSlot,
  HUMAN_SIDE,
  isUnbeatableNow,
  justDrawn,
  lastMove,
  lastMoveAloud,
  lessonOf,
  promptFor,
  scoreInWords,
} from "./story.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/table.js").Table} Table */

const MOST_COLOURS = Math.max(...kit.boxes.map(({ colours }) => colours.length));

/** Where there is only ever one bead of a colour, it is enough to see whether it has gone. */
const COUNTS_MATTER = !kit.rule.lastOnly || kit.boxes.some(({ start }) => start.some((count) => count > 1));

/** The pieces as they stand, with the last move being made. @param {Table} table */
export function piecesOn({ game }) {
  const made = lastMove(game);
  return made ? movedShape(made.from.board, made.move) : positionShape(game.board);
}

/** @param {State} state @param {Table} table @param {string} square */
function squareTarget({ picked }, table, square) {
  const [move, tap] = [moveAt(table, picked, square), tapSquare(square)];
  if (move === null) return { tap };
  if (move) return { tap, label: tr("Play {move}", { move: moveAloud(move) }), look: picked ? "target" : "free" };
  const look = picked ? (picked === square ? "picked" : "") : "movable";
  return { tap, label: tr("Move from {square}", { square }), look };
}

/** @param {State} state @param {Table} table */
function tappableBoard(state, table) {
  const { game, board, played, counts, onScreen } = table;
  /** @type {import("./dom.js").Child} */
  let over = null;
  if (played.ended) over = null;
  else if (board.humansTurn) over = squareTargets((square) => squareTarget(state, table, square));
  else if (board.box < 0) over = squareTargets((square) => forcedTarget(board.moves[0], square));
  else if (played.drawn)
    over = markShapes(game.board, counts, { only: drawnSlot(table), tap: () => play(played.drawn) });
  else over = markShapes(game.board, counts, onScreen || state.doubt ? {} : { tap: playColour });
  const advises = state.coach && board.humansTurn && !played.ended && oddsOf(table.machine).worst[game.board] > 0;
  return bigBoard(game.board, piecesOn(table), advises && starsOn(coachMoves(table.machine, game.board)[0]), over);
}

/** @param {string} move @param {string} square */
const forcedTarget = (move, square) =>
  aboutMove(move).squares.includes(square) ? { tap: play(move), look: "target" } : { tap: set({}) };

/** The open box's colours: to tap for a real machine, and to look at on screen. @param {Table} table */
function colourChoices(table) {
  const { board, game, counts, onScreen } = table;
  const choices = kit.boxes[board.box].colours.map((colour, slot) => {
    const face = [
      bead(colour, !counts[slot]),
      h("span.word", {}, kit.colours[colour].word),
      COUNTS_MATTER && h("span.count", {}, `×${number(counts[slot])}`),
    ];
    const label = heardAs(colourAloud(game.board, slot, counts[slot]), face);
    if (!onScreen) return button(label, playColour(slot), { class: "colour" });
    return h("div.colour", { class: slot === drawnSlot(table) && "chosen" }, label);
  });
  return h("div.choices", { class: MOST_COLOURS > 4 && "many" }, choices);
}

/** @param {State} state @param {Table} table */
function doubtChoices({ doubt }, { board }) {
  const slot = board.slotOfMove[board.moves.indexOf(doubt)];
  const really =
    doubt === "empty"
      ? button(tr("Yes, it really is empty"), findEmpty)
      : button(tr("Yes, it really was {colour}", beadGaps({ box: board.box, slot })), play(doubt));
  return h("div.answers", {}, button(tr("No, go back"), set({ doubt: "" }), { class: "main" }), really);
}

/** @param {Table} table */
function afterMachinesMove(table) {
  const { board, machine, game } = table;
  const draw = justDrawn(table);
  const box = draw && openBox(draw.box, heldIn(machine, game, draw.box), draw.slot);
  if (!kit.moveSquares) {
    const moves = board.moves.map((move) => button(capital(aboutMove(move).words), play(move)));
    return [box ?? h("div.open-box", {}), h("div.answers", {}, moves)];
  }
  if (!draw) {
    const sides = [
      ["player", tr("Human: {side}", { side: HUMAN_SIDE })],
      ["happy", tr("Machine: {side}", { side: kit.side })],
    ];
    const [human, machines] = sides.map(([who, words]) => h("p.side", {}, character(who), words));
    return [human, !game.draws.length && button(tr("Rules"), show({ kind: "rules" }), { class: "on-phone" }), machines];
  }
  const gaps = { ...beadGaps(draw), move: aboutMove(lastMove(game)?.move ?? "").words };
  return [box, h("p.told", {}, tr("The machine drew {colour}, and played {move}.", gaps))];
}

/** The board on which a bead was drawn, with that bead's move picked out. @param {Table} table @param {import("../core/game.js").Draw} draw */
function mistakeShapes({ game, before }, { box, slot }) {
  const passed = upTo(game.entries.length).map((length) => replay(game.entries.slice(0, length)).board);
  const board = passed.find((one) => boards[one].box === box) ?? kit.boxes[box].board;
  return [positionShape(board), markShapes(board, heldIn(before, game, box), { only: slot })];
}

/** @param {Table} table */
function endingPanel(table) {
  const { game, before, played, onScreen } = table;
  if (played.ended === "abandoned") return [!onScreen && stepCards(stepsToAbandon(game))];
  const steps = gameSteps(before, game);
  const lesson = h("p.lesson", { "data-say": true }, lessonOf(table));
  if (!onScreen) return [(!steps.length || isUnbeatableNow(table)) && lesson, steps.length > 0 && stepCards(steps)];
  const eaten = before.rule.lastOnly && eatenIn(game);
  const label = eaten && mistakeShapes(table, eaten);
  const changes = steps.filter(({ kind }) => kind !== "back");
  const shown = changes.length ? changes : steps;
  return [
    lesson,
    h("div.pictures", {}, label && picture(kit.size, "label", label), shown.length > 0 && stepCards(shown)),
  ];
}

/** @param {State} state @param {Table} table */
function panel(state, table) {
  const { board, played, counts, onScreen } = table;
  if (played.ended)
    return h(
      "div.panel.ended",
      { class: onScreen ? "on-screen" : table.before.rule.lastOnly && "eats" },
      endingPanel(table),
    );
  if (board.box < 0) return h("div.panel", {}, board.humansTurn && afterMachinesMove(table));
  const beside = state.doubt ? doubtChoices(state, table) : colourChoices(table);
  return h("div.panel", {}, openBox(board.box, counts, drawnSlot(table)), beside);
}

/** The button between Undo and Menu. @param {State} state @param {Table} table */
function mainButton({ doubt }, { board, played, counts, onScreen }) {
  const main = { class: "main", id: "go" };
  if (played.ended) return button(tr("Next game"), nextGame, main);
  if (board.humansTurn || doubt) return h("span", {});
  if (board.box < 0 || played.drawn) return button(tr("Make the move"), play(played.drawn || board.moves[0]), main);
  if (!onScreen) return button(tr("It's empty"), findEmpty, counts.some(Boolean) ? {} : main);
  return button(counts.some(Boolean) ? tr("Draw a {bead}") : tr("It gives up"), drawBead, main);
}

/** These are in the menu too, for screens with no room for them. @param {State} state @param {Table} table */
export const tableTools = (state, table) => [
  sectionOf(state) === "projector"
    ? button(tr("Back to the {boxes}"), goTo("projector"))
    : button(
        table.onScreen ? tr("Look inside, or train") : tr("Look inside, or recount"),
        goTo(`${sectionOf(state)}/inside`),
      ),
  button(tr("Rules"), show({ kind: "rules" })),
  button(state.coach ? tr("Coach: on") : tr("Coach: off"), switchCoach),
  button(tr("Abandon"), abandon, { disabled: !isInMidGame(table) }),
];

/** Whose machine it is, the score, and what could still be lost. @param {State} state @param {Table} table */
export function statusLine(state, table) {
  const team = !table.onScreen && openTeam(state);
  const { games, differs } = team ? notDownloaded(team) : { games: 0, differs: false };
  const unkept = games
    ? trCount("{count} game not downloaded", "{count} games not downloaded", games)
    : tr("Changes not downloaded");
  return h(
    "p.status",
    {},
    h("b.name", {}, sectionOf(state) === "play" ? tr("{name}, on screen", { name: table.name }) : table.name),
    h("span", { id: "score" }, scoreInWords(table.results)),
    differs && button(unkept, downloadTeam, { class: "unkept" }),
  );
}

/** @param {State} state @param {Table} table */
export function tableView(state, table) {
  const { who, heading, hint } = promptFor(state, table);
  const { board, game, counts, played } = table;
  const choosing = board.box >= 0 && !played.ended && !played.drawn && !state.doubt;
  const colours = choosing ? counts.map((count, slot) => colourAloud(game.board, slot, count)).join("; ") : "";
  return h(
    "main.table",
    { key: "table" },
    statusLine(state, table),
    h(
      "div.prompt",
      {},
      character(who),
      h(
        "div",
        {},
        h("p.unseen", { "data-say": true }, state.notice || state.picked || played.drawn ? "" : lastMoveAloud(table)),
        h("h2", { tabindex: -1, "data-say": true }, heading),
        h("p.hint", { "data-say": true, class: state.notice && "notice" }, state.notice || hint),
        h("p.unseen", { "data-say": true }, colours),
      ),
    ),
    h("div.stage", { "data-turn": true }, tappableBoard(state, table)),
    h("div.beside", { "data-turn": true }, panel(state, table)),
    h(
      "div.bar",
      {},
      button(tr("Undo"), undo, { id: "undo", disabled: !canUndo(state, table) }),
      h("div.slot", { "data-turn": true }, mainButton(state, table)),
      button(tr("Menu"), show({ kind: "menu" }), { id: "menu" }),
    ),
    h("div.tools", {}, tableTools(state, table)),
  );
}
