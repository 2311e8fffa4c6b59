// The quick form for a game that a pair has played on paper: who won, and what was crossed out.
import { gameInWords } from "../core/describing.js";
import { gamesIn } from "../core/events.js";
import { kit } from "../core/kit.js";
import { tr } from "../core/words.js";
import { addPaperGame, canUndo, undo } from "../state/playing.js";
import { show } from "../state/state.js";
import { bar } from "../views/bar.js";
import { button, h, noticeLine, viewHeading } from "../views/dom.js";
import { character } from "../views/pictures.js";
import { statusLine } from "../views/table.js";

/** @param {import("../state/state.js").State} state @param {import("../state/table.js").Table} table @param {import("../views/dom.js").Child} keeping */
export function paperView(state, table, keeping) {
  const { rule, lastNumber } = table.machine;
  const next = { number: lastNumber + 1, save: addPaperGame };
  const humanWon = show({ kind: "crossed out", ...next });
  // Where every bead counts, a result alone would leave the machine's contents unknown.
  const withMoves = [
    button(tr("Tap in the game's moves"), show({ kind: "moves", entries: [], ...next }), { class: "main" }),
  ];
  const winners = [
    button([character("player"), tr("The human won")], humanWon),
    kit.canDraw && button(tr("A draw"), addPaperGame({ winner: "draw" })),
    button([character("happy"), tr("The machine won")], addPaperGame({ winner: "machine" })),
  ];
  const games = gamesIn(table.played.events).slice(-50).reverse();
  const gaps = { number: next.number };
  return h(
    "main.desk.paper",
    { key: "paper" },
    statusLine(state, table, keeping),
    h(
      "section",
      {},
      viewHeading(rule.lastOnly ? tr("Who won game {number}?", gaps) : tr("Game {number}", gaps)),
      h("div.winners", { "data-turn": true }, rule.lastOnly ? winners : withMoves),
      h(
        "div.scrolls",
        { tabindex: 0, role: "group", "aria-label": tr("Games so far") },
        games.map((game) => h("p", {}, gameInWords(game, rule.lastOnly))),
      ),
    ),
    noticeLine(state.notice),
    bar(undo, canUndo(state, table), h("span", {})),
  );
}
