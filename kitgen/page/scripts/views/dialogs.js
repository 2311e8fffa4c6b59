// What covers a view for a moment: menus, questions, reports and the recount.

import { ruleText } from "../core/events.js";
import { kit } from "../core/kit.js";
import { wording } from "../core/language.js";
import { twinsInWords } from "../core/steps.js";
import { beadGaps, colourWord, tr } from "../core/words.js";
import { recount } from "../state/playing.js";
import { openClass, show } from "../state/state.js";
import { tableIn } from "../state/table.js";
import { button, h, list, noticeLine, viewHeading } from "./dom.js";
import { languageChoices } from "./languages.js";
import { bead, colourKey, picture } from "./pictures.js";
import { callPicker } from "./projector.js";
import { crossedOutPicker, movesPicker } from "./sheet.js";
import { diceCards, stepCards } from "./steps.js";
import { labelShapes } from "./tiles.js";

/** @typedef {import("../state/state.js").State} State */
/** @typedef {import("../state/state.js").Action} Action */
/** @typedef {import("../state/table.js").Table} Table */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{title: string, body?: Child, buttons?: import("./dom.js").View[], close?: string, wide?: boolean}} Content */

/** @param {Table | null} table @returns {Content} */
function rules(table) {
  const [title, close] = [tr("Rules"), tr("Close")];
  if (table?.plays === "dice") return { title, body: list(wording().rules), close };
  const rule = ruleText(table?.machine.rule ?? kit.rule);
  const learning =
    rule === ruleText(kit.rule) ? wording().learning : [tr("The rule has been changed to {rule}.", { rule })];
  const body = [
    list(wording().rules),
    h("h3", {}, tr("How the machine plays and learns")),
    list([
      tr("It has a {box} for each picture of the board, with a colour for each move. It draws one {bead} to choose."),
      ...learning,
    ]),
    colourKey(),
  ];
  return { title, body, close };
}

/** The fields start empty, so that a number is never typed onto the end of another. @param {Table} table @param {number} box @returns {Content} */
function recountForm({ machine, game, played }, box) {
  const { id, colours, board } = kit.boxes[box];
  const counts = machine.contents[box];
  const out = game.draws.find((draw) => draw.box === box);
  const fields = colours.map((colour, slot) =>
    h(
      "label.count",
      {},
      bead(colour),
      h("span", {}, colourWord(colour), h("span.soft", {}, tr("should be {number}", { number: counts[slot] }))),
      h("input", { name: colour, inputmode: "numeric", maxlength: 7, autocomplete: "off", enter: recount(box) }),
    ),
  );
  const caution = played.ended
    ? tr("First do the steps for the game that has just ended.")
    : out && tr("A {colour} {bead} is out for this game. Count that one too.", beadGaps(out));
  const advice = h("p", {}, tr("Count each colour, and type the number. If one is right already, leave it blank."));
  return {
    title: tr("Recount {box} {id}", { id }),
    body: [
      h("div.about-box", {}, picture(kit.size, "label", labelShapes(board, counts)), advice),
      out && h("p.warning", {}, caution),
      ...colours.map((_, slot) => twinsInWords({ box, slot })).map((twins) => twins && h("p.soft", {}, twins)),
      h("div.counts", {}, fields),
    ],
    buttons: [button(tr("Save"), recount(box), { class: "main" })],
  };
}

/** A page can't tell whether the browser saved a file, so it asks. @param {Extract<State["dialog"], {kind: "download"}>} dialog @returns {Content} */
function downloadCheck({ name, text, notes, kept }) {
  /** @type {Action} */
  const yes = (state, typed) => ({ ...kept(state, typed), dialog: null });
  return {
    title: tr("Did the file arrive?"),
    body: [
      tr("Look for {file} in your downloads. If this computer gets wiped, copy it somewhere safe.", { file: name }),
      ...notes,
    ].map((line) => h("p", {}, line)),
    buttons: [button(tr("No"), show({ kind: "copy", text })), button(tr("Yes, I have it"), yes, { class: "main" })],
    close: "",
  };
}

/** @param {State} state @param {NonNullable<State["dialog"]>} dialog @param {() => Child} [menu] @returns {Content | null} */
function contentOf(state, dialog, menu) {
  const [table, saved] = [tableIn(state), openClass(state)];
  switch (dialog.kind) {
    case "ask":
      return {
        title: dialog.title,
        body: h("p", {}, dialog.text),
        buttons: [button(dialog.yes, dialog.action, { class: "grave" })],
      };
    case "choose": {
      const choices = dialog.choices.map(([label, effect, action]) =>
        button([h("b", {}, label), h("span.soft", {}, effect)], action, { class: "continue" }),
      );
      const compared = (dialog.compared ?? []).map(([where, what, when]) =>
        h("p.compared", {}, h("b", {}, where), h("span", {}, what), when && h("span.soft", {}, when)),
      );
      return { title: dialog.title, body: [...compared, h("p", {}, dialog.text), h("div.menu", {}, choices)] };
    }
    case "report": {
      const { title, lines, refused = [], offers = [] } = dialog;
      const buttons = offers.map(([label, action]) => button(label, action));
      const problems =
        refused.length > 0 &&
        h(
          "div.warning",
          {},
          h("h3", {}, tr("Not loaded")),
          refused.map((line) => h("p", {}, line)),
        );
      return { title, body: [problems, lines.length > 1 ? list(lines) : h("p", {}, lines)], close: tr("OK"), buttons };
    }
    case "steps": {
      const { title, steps, mayBeRight } = dialog;
      if (table?.plays === "dice") return { title, body: diceCards(steps), close: tr("OK") };
      const advice = mayBeRight
        ? tr(
            "Not touched the {beads} since the game ended? Then just tap OK. Otherwise make it so, with spares if need be:",
          )
        : tr("Check these {boxes}. Add spare {beads}, or take some out, to make it so:");
      const body = [steps[0].kind === "hold" && h("p", {}, advice), stepCards(steps)];
      return { title, body, close: tr("OK") };
    }
    case "download":
      return downloadCheck(dialog);
    case "copy": {
      const advice = tr("This browser may block downloads. Copy all of this text into a file whose name ends in .csv.");
      const text = h("textarea", { readonly: true, rows: 8, "aria-label": tr("The file's text") }, dialog.text);
      return { title: tr("Keep it by hand"), body: [h("p", {}, advice), text], close: tr("Close") };
    }
    case "name": {
      const input = h("input", {
        name: "new name",
        maxlength: 60,
        autocomplete: "off",
        enter: dialog.action,
        "data-first": true,
      });
      const buttons = [button(tr("Save"), dialog.action, { class: "main" })];
      return {
        title: dialog.title,
        body: h("label", {}, dialog.label, input),
        buttons,
      };
    }
    case "rules":
      return rules(table);
    case "language":
      return { title: tr("Language"), body: languageChoices(), close: tr("Close") };
    case "menu":
      return { title: tr("Menu"), body: h("div.menu", {}, menu?.()), close: tr("Close") };
    case "recount":
      return table && recountForm(table, dialog.box);
    case "call":
      return saved ? callPicker(saved, dialog.box) : null;
    case "crossed out":
      return crossedOutPicker(dialog);
    case "moves":
      return movesPicker(dialog);
  }
}

/** @param {State} state @param {() => Child} [menu] */
export function dialogView(state, menu) {
  const content = state.dialog && contentOf(state, state.dialog, menu);
  if (!content) return null;
  const { title, body, buttons = [], close = tr("Cancel"), wide } = content;
  const isNews = ["report", "steps", "ask", "choose", "download"].includes(state.dialog?.kind ?? "");
  // An undone step is the dialog's title already.
  const notice = state.notice === title ? "" : state.notice;
  return h(
    "div.cover",
    { key: title, role: "dialog", "aria-modal": "true", "aria-labelledby": "dialog-title" },
    h(
      "div.dialog",
      { class: wide && "wide" },
      viewHeading(title, { id: "dialog-title" }),
      h("div.scrolls", { tabindex: 0, role: "group", "aria-labelledby": "dialog-title", "data-say": isNews }, body),
      noticeLine(notice),
      h(
        "div.row.buttons",
        {},
        close && button(close, show(null), { id: "close", class: !buttons.length && content.close && "main" }),
        buttons,
      ),
    ),
  );
}
