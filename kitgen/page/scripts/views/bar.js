// Undo and Menu, which have the same places at the foot of every view.
import { tr } from "../core/words.js";
import { show } from "../state/state.js";
import { button, h } from "./dom.js";

/** @param {import("./dom.js").Action} undo @param {boolean} canUndo */
export const undoButton = (undo, canUndo) => button(tr("Undo"), undo, { id: "undo", disabled: !canUndo });

export const menuButton = () => button(tr("Menu"), show({ kind: "menu" }), { id: "menu" });

/** @param {import("./dom.js").Action} undo @param {boolean} canUndo @param {import("./dom.js").Child} middle */
export const bar = (undo, canUndo, middle) => h("div.bar", {}, undoButton(undo, canUndo), middle, menuButton());
