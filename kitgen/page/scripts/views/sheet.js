// One team's score sheet as a grid to tap, in the paper one's order. It may be from a machine with beads or with dice.

import { eatenIn, eatenText, firstRealIn, gameOf, gamesIn, slipIn } from "../core/events.js";
import { enter, replay } from "../core/game.js";
import { boards, kit } from "../core/kit.js";
import { last, upTo } from "../core/lists.js";
import { machineOf } from "../core/machine.js";
import { beadGaps, capital, endingInWords, moveInWords, number, teamTitle, tr } from "../core/words.js";
import { set, show } from "../state/state.js";
import { bigBoard, markShapes, positionShape, squareTargets } from "./board.js";
import { button, h, heardAs } from "./dom.js";
import { bead, character } from "./pictures.js";

/** @typedef {import("../core/events.js").Event} Event */
/** @typedef {import("../core/kit.js").Winner} Winner */
/** @typedef {(number: number, cells: Parameters<import("../state/state.js").SaveGame>[0] | null) => import("./dom.js").Action} EnterGame With null, the row is cleared. */

const ROWS_ON_PAPER = 12;
const SPARE_ROWS = 4;
const MOST_ROWS = 100;

/** What is known of a game besides its winner. @param {Event | undefined} game @param {number} at @param {boolean} lastOnly @param {import("../state/state.js").SaveGame} save */
function detailCell(game, at, lastOnly, save) {
  const known = Boolean(game?.moves || game?.beads || game?.eaten);
  if (!lastOnly)
    return button(
      known ? tr("Moves are in") : tr("Add moves"),
      show({ kind: "moves", number: at, entries: [], save }),
      {
        class: game && !known && "wanted",
      },
    );
  if (game?.winner !== "human") return null;
  const eaten = eatenIn(gameOf(game));
  const change = show({ kind: "crossed out", number: at, save });
  if (!eaten) return button(known ? tr("Nothing") : tr("Not known"), change, { class: !known && "wanted" });
  const { id, colours } = kit.boxes[eaten.box];
  return button(heardAs(tr("{id} {colour}", beadGaps(eaten)), id, bead(colours[eaten.slot])), change, {
    class: slipIn(game) && "wanted",
  });
}

/** A tap can't give a refereed game's moves again, so it doesn't wipe them unasked. @param {Event} game @param {{winner?: string, eaten?: string}} cells @param {import("./dom.js").Action} action */
function askingFirst(game, { winner, eaten }, action) {
  if (!game.moves && !game.beads) return action;
  if (winner === game.winner && eaten === eatenText(gameOf(game))) return show(null);
  const title = tr("Change game {number}?", { number: game.number ?? 0 });
  const text = tr(
    "This game was recorded move by move. If you change its result, its moves are dropped. Undo brings them back.",
  );
  return show({ kind: "ask", title, text, yes: tr("Change it"), action });
}

/** @param {Event | undefined} game @param {number} at @param {boolean} lastOnly @param {EnterGame} enterGame */
function gameRow(game, at, lastOnly, enterGame) {
  /** @type {import("../state/state.js").SaveGame} */
  const save = (cells) =>
    game && !cells.moves ? askingFirst(game, cells, enterGame(at, cells)) : enterGame(at, cells);
  const gaps = { number: at };
  /** @param {Winner} winner @param {import("./dom.js").Child} face @param {string} label */
  const choice = (winner, face, label) => {
    const isSet = game?.winner === winner;
    const asks = winner === "human" && lastOnly;
    const action = asks ? show({ kind: "crossed out", number: at, save }) : isSet ? set({}) : save({ winner });
    return h("td", {}, button(heardAs(label, face), action, { class: "winner", "aria-pressed": String(isSet) }));
  };
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, number(at)),
    choice("machine", character("happy"), tr("Game {number}: the machine won", gaps)),
    kit.canDraw && choice("draw", "=", tr("Game {number}: a draw", gaps)),
    choice("human", character("player"), tr("Game {number}: the human won", gaps)),
    h("td.detail", {}, detailCell(game, at, lastOnly, save)),
    h("td", {}, game && button(heardAs(tr("Clear game {number}", gaps), "×"), enterGame(at, null))),
  );
}

/**
 * @param {object} sheet
 * @param {string} sheet.name
 * @param {Event[]} sheet.events
 * @param {EnterGame} sheet.enterGame
 * @param {import("./dom.js").Action} sheet.next
 * @param {import("./dom.js").Child} sheet.tools
 * @param {boolean} [sheet.inOrder] Only the next game can be added.
 */
export function scoreSheet({ name, events, enterGame, next, tools, inOrder }) {
  const { rule, lastNumber } = machineOf(events);
  const games = new Map(events.filter(({ winner }) => winner).map((game) => [game.number, game]));
  const end = inOrder ? lastNumber + 1 : Math.max(kit.origin.lastNumber + ROWS_ON_PAPER, lastNumber + SPARE_ROWS);
  const training = last(gamesIn(events.slice(0, Math.max(0, firstRealIn(events)))))?.number ?? 0;
  // Whole hundreds, so that the rows don't shift as each game is added.
  const skipped = Math.max(kit.origin.lastNumber, training, (Math.floor(end / MOST_ROWS) - 1) * MOST_ROWS);
  const rows = upTo(end - skipped).map((row) =>
    gameRow(games.get(skipped + row + 1), skipped + row + 1, rule.lastOnly, enterGame),
  );
  const headings = [
    ...[tr("Game"), tr("Machine"), ...(kit.canDraw ? [tr("Draw")] : []), tr("Player")],
    rule.lastOnly ? tr("{Taken} or crossed out") : tr("Moves"),
  ];
  return h(
    "section.sheet",
    { key: name },
    h(
      "div.row.heading",
      {},
      h("h3.name", {}, teamTitle(name)),
      button(tr("Close"), set({ sheet: "" })),
      button(tr("Next team"), next, { class: "main" }),
    ),
    h(
      "div.scrolls",
      {},
      h("div.row.lesser", {}, tools),
      h(
        "table",
        {},
        h("caption", {}, tr("Tap who won. Tap an entry to change it.")),
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((heading) => h("th", { scope: "col" }, heading)),
            h("th", { scope: "col" }, tr("Clear")),
          ),
        ),
        h("tbody", {}, rows),
      ),
    ),
  );
}

/** Every move by its name on paper, such as B1 R. @param {{number: number, save: import("../state/state.js").SaveGame}} dialog */
export function crossedOutPicker({ number: at, save }) {
  const boxes = kit.boxes.map(({ id, colours }, box) =>
    h(
      "div.names",
      {},
      h("b", { "aria-hidden": "true" }, id),
      colours.map((colour, slot) =>
        button(
          heardAs(tr("{id} {colour}", beadGaps({ box, slot })), bead(colour)),
          save({ winner: "human", eaten: `${id} ${colour}` }),
        ),
      ),
    ),
  );
  return {
    title: tr("Game {number}: what was {taken} or crossed out?", { number: at }),
    wide: true,
    body: h("div.picker", {}, boxes),
    buttons: [
      button(tr("Nothing at all"), save({ winner: "human", eaten: "none" })),
      button(tr("Not known"), save({ winner: "human" })),
    ],
  };
}

/** A whole game, tapped in move by move. @param {{number: number, entries: string[], save: import("../state/state.js").SaveGame}} dialog */
export function movesPicker({ number: at, entries, save }) {
  const game = replay(entries);
  const { moves, box, moveOfSlot, humansTurn } = boards[game.board];
  /** @param {string[]} so */
  const goOn = (so) => show({ kind: "moves", number: at, entries: so, save });
  /** @param {string} entry */
  const then = (entry) => goOn(enter(game, entry).entries);
  /** @type {import("./dom.js").Child} */
  let over = null;
  /** @type {import("./dom.js").Child} */
  let choices = null;
  if (!game.winner && kit.moveSquares === 1)
    over = squareTargets((move) =>
      moves.includes(move)
        ? { tap: then(move), label: tr("Play {move}", { move: moveInWords(move) }), look: "free" }
        : { tap: set({}) },
    );
  else if (!game.winner) {
    over = box >= 0 && markShapes(game.board, kit.boxes[box].start, { tap: (slot) => then(moves[moveOfSlot[slot]]) });
    choices = moves.map((move) => button(capital(moveInWords(move)), then(move)));
  }
  const gaps = { number: entries.length + 1 };
  let hint = humansTurn ? tr("Tap move {number}, the human's.", gaps) : tr("Tap move {number}, the machine's.", gaps);
  if (game.winner) hint = endingInWords(game.board) || tr("The machine gave up.");
  return {
    title: tr("Game {number}: its moves", { number: at }),
    body: [
      h("p.hint", { "data-say": true }, hint),
      h("div.stage", {}, bigBoard(game.board, positionShape(game.board), over)),
      kit.moveSquares !== 1 && h("div.row.moves", {}, choices),
    ],
    buttons: [
      button(tr("Undo"), goOn(entries.slice(0, -1)), { disabled: !entries.length }),
      button(tr("It gave up"), goOn([...entries, "resign"]), { disabled: box < 0 || Boolean(game.winner) }),
      button(tr("Save"), save({ moves: entries.join(" ") }), { class: "main", disabled: !game.winner }),
    ],
  };
}
