// The table: one thing to do at a time. Every part has its own fixed place, whatever the turn.

import { squaresOf } from "../core/kit.js";
import { moveInWords, squareInWords, tr, trCount } from "../core/words.js";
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
import { adviceShape, bigBoard, colourAloud, markShapes, movedShape, positionShape, squareTargets } from "./board.js";
import { button, h, viewHeading } from "./dom.js";
import { panel } from "./panel.js";
import { character } from "./pictures.js";
import { coachsAdvice, drawnSlot, lastMove, lastMoveAloud, promptFor, scoreInWords } from "./story.js";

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
  if (move) return { tap, label: tr("Play {move}", { move: moveInWords(move) }), look: picked ? "target" : "free" };
  const look = picked ? (picked === square ? "picked" : "") : "movable";
  return { tap, label: tr("Move from {square}", { square: squareInWords(square) }), look };
}

/** @param {State} state @param {Table} table @param {string} advised */
function tappableBoard(state, table, advised) {
  const { game, board, played, counts, onScreen } = table;
  /** @type {import("./dom.js").Child} */
  let over = null;
  if (played.ended) over = null;
  else if (board.humansTurn) over = squareTargets((square) => squareTarget(state, table, square));
  else if (board.box < 0) over = squareTargets((square) => forcedTarget(board.moves[0], square));
  else if (played.drawn)
    over = markShapes(game.board, counts, { only: drawnSlot(table), tap: () => play(played.drawn) });
  else over = markShapes(game.board, counts, onScreen || state.doubt ? {} : { tap: playColour });
  return bigBoard(game.board, piecesOn(table), adviceShape(advised), over);
}

/** @param {string} move @param {string} square */
const forcedTarget = (move, square) =>
  squaresOf(move).includes(square) ? { tap: play(move), look: "target" } : { tap: set({}) };

/** The button between Undo and Menu. @param {State} state @param {Table} table */
function mainButton({ doubt }, { board, played, counts, plays, onScreen }) {
  const main = { class: "main", id: "go" };
  if (played.ended) return button(tr("Next game"), nextGame, main);
  if (board.humansTurn || doubt) return h("span", {});
  if (board.box < 0 || played.drawn) return button(tr("Make the move"), play(played.drawn || board.moves[0]), main);
  const isEmpty = plays === "dice" ? tr("All crossed out") : tr("It's empty");
  if (!onScreen) return button(isEmpty, findEmpty, counts.some(Boolean) ? {} : main);
  return button(counts.some(Boolean) ? tr("Draw a {bead}") : tr("It gives up"), drawBead, main);
}

/** @param {State} state @param {Table} table */
function insideButton(state, { plays, mayTrain }) {
  if (sectionOf(state) === "projector") return button(tr("Back to the {boxes}"), goTo("projector"));
  if (plays === "dice") return null;
  let label = mayTrain ? tr("Look inside, or train") : tr("Look inside");
  if (plays === "real") label = tr("Look inside, or recount");
  return button(label, goTo(`${sectionOf(state)}/inside`));
}

/** These are in the menu too, for screens with no room for them. @param {State} state @param {Table} table @param {boolean} [hasCoach] */
export const tableTools = (state, table, hasCoach = true) => [
  insideButton(state, table),
  button(tr("Rules"), show({ kind: "rules" })),
  hasCoach && button(state.coach ? tr("Coach: on") : tr("Coach: off"), switchCoach),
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

/** @param {import("../state/table.js").Plays} plays */
export const playsInWords = (plays) => ({ real: tr("Real {beads}"), dice: tr("Dice"), screen: tr("On screen") })[plays];

/** A tablet in a live class has its name in the frame. @param {State} state @param {Table} table */
function nameOf(state, { name, plays }) {
  if (sectionOf(state) !== "projector" && openTeam(state)?.seat) return playsInWords(plays);
  return sectionOf(state) === "play" ? tr("{name}, on screen", { name }) : name;
}

/** @param {State} state @param {Table} table @param {import("./dom.js").Child} keeping Says whether its games are safe. */
export const statusLine = (state, table, keeping) =>
  h(
    "p.status",
    {},
    h("b.name", {}, nameOf(state, table)),
    h("span", { id: "score" }, scoreInWords(table.results)),
    keeping,
  );

/**
 * @param {State} state @param {Table} table @param {import("./dom.js").Child} keeping
 * @param {(table: Table) => import("./story.js").Advice | null} [challenge] It takes the coach's place.
 */
export function tableView(state, table, keeping, challenge) {
  const { board, game, counts, played } = table;
  const adviser = challenge ?? (state.coach ? coachsAdvice : null);
  const advice = adviser && board.humansTurn && !played.ended ? adviser(table) : null;
  const { who, heading, hint } = promptFor(state, table, advice);
  const choosing = board.box >= 0 && !played.ended && !played.drawn && !state.doubt && table.plays !== "dice";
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
    h("div.stage", { "data-turn": true }, tappableBoard(state, table, advice?.move ?? "")),
    h("div.beside", { "data-turn": true }, panel(state, table, advice?.move)),
    bar(undo, canUndo(state, table), h("div.slot", { "data-turn": true }, mainButton(state, table))),
    h("div.tools", {}, tableTools(state, table, !challenge)),
  );
}
