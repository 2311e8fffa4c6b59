// The table: one thing to do at a time. Every part has its own fixed place, whatever the turn.

import { squaresOf } from "../core/kit.js";
import { coachMoves, oddsOf } from "../core/odds.js";
import { tr, trCount } from "../core/words.js";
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
import { bar } from "./bar.js";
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
import { button, h, viewHeading } from "./dom.js";
import { panel } from "./panel.js";
import { character } from "./pictures.js";
import { drawnSlot, lastMove, lastMoveAloud, promptFor, scoreInWords } from "./story.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/table.js").Table} Table */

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
  squaresOf(move).includes(square) ? { tap: play(move), look: "target" } : { tap: set({}) };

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
        table.mayTrain ? tr("Look inside, or train") : tr("Look inside, or recount"),
        goTo(`${sectionOf(state)}/inside`),
      ),
  button(tr("Rules"), show({ kind: "rules" })),
  button(state.coach ? tr("Coach: on") : tr("Coach: off"), switchCoach),
  button(tr("Abandon"), abandon, { disabled: !isInMidGame(table) }),
];

/** What the open team's real machine could still lose, if anything. @param {State} state */
export function notDownloadedButton(state) {
  const team = openTeam(state);
  const { games, differs } = team ? notDownloaded(team) : { games: 0, differs: false };
  const unkept = games
    ? trCount("{count} game not downloaded", "{count} games not downloaded", games)
    : tr("Changes not downloaded");
  return differs && button(unkept, downloadTeam, { class: "unkept" });
}

/** @param {State} state @param {Table} table @param {import("./dom.js").Child} keeping Says whether its games are safe. */
export const statusLine = (state, table, keeping) =>
  h(
    "p.status",
    {},
    h("b.name", {}, sectionOf(state) === "play" ? tr("{name}, on screen", { name: table.name }) : table.name),
    h("span", { id: "score" }, scoreInWords(table.results)),
    keeping,
  );

/** @param {State} state @param {Table} table @param {import("./dom.js").Child} keeping */
export function tableView(state, table, keeping) {
  const { who, heading, hint } = promptFor(state, table);
  const { board, game, counts, played } = table;
  const choosing = board.box >= 0 && !played.ended && !played.drawn && !state.doubt;
  const colours = choosing ? counts.map((count, slot) => colourAloud(game.board, slot, count)).join("; ") : "";
  return h(
    "main.table",
    { key: "table" },
    statusLine(state, table, keeping),
    h(
      "div.prompt",
      {},
      character(who),
      h(
        "div",
        {},
        h("p.unseen", { "data-say": true }, state.notice || state.picked || played.drawn ? "" : lastMoveAloud(table)),
        viewHeading(heading),
        h("p.hint", { "data-say": true, class: state.notice && "notice" }, state.notice || hint),
        h("p.unseen", { "data-say": true }, colours),
      ),
    ),
    h("div.stage", { "data-turn": true }, tappableBoard(state, table)),
    h("div.beside", { "data-turn": true }, panel(state, table)),
    bar(undo, canUndo(state, table), h("div.slot", { "data-turn": true }, mainButton(state, table))),
    h("div.tools", {}, tableTools(state, table)),
  );
}
