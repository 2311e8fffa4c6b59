// The finale: the whole class plays its pooled machine, which learns from that. Such a game is no team's.
import { gamesIn } from "../core/events.js";
import { UNPLAYED } from "./saves.js";
import { finaleStep } from "./undo.js";

/** @typedef {import("./saves.js").SavedClass} SavedClass */

/**
 * The class with a change to the table on its projector. The class's Undo gets a step for each game that has ended,
 * and loses it if the table's own Undo reopens that game.
 * @param {SavedClass} saved @param {import("./saves.js").Played} screen @returns {SavedClass}
 */
export function withFinale(saved, screen) {
  if (screen.events === saved.screen.events) return { ...saved, screen };
  const [before, after] = [saved.screen, screen].map(({ events }) => gamesIn(events).map(({ id }) => id));
  const added = after.filter((id) => !before.includes(id)).map(finaleStep);
  return { ...saved, screen, undo: [...saved.undo.filter(({ game }) => !game || after.includes(game)), ...added] };
}

/** The class with other games in its finale, and a clear table. @param {SavedClass} saved @param {SavedClass["screen"]["events"]} events @returns {SavedClass} */
export const withFinaleGames = (saved, events) => ({ ...saved, screen: { ...UNPLAYED, events } });
