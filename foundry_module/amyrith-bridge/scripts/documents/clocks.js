// Foundry's world time and trackers.

import { byWriter, isSample, readFlag } from "../helpers/flags.js";
import { combatantsOf } from "./characters.js";

/** @import {ClockState} from "../link/clock-reports.js" */

export const worldTime = () => Math.floor(game.time.worldTime);

/** The service's id for a tracker's combat. One that began elsewhere has it in a flag. @type {(combat: Combat) => string} */
export const combatId = (combat) => readFlag(combat, "combat")?.id ?? combat.uuid;

/** The tracker that shows this combat. @param {string} id */
export const trackerOf = (id) => game.combats.find((combat) => combatId(combat) === id);

/** @returns {ClockState} */
export function foundryClocks() {
  const stateOf = (/** @type {Combat} */ combat) => ({ round: combat.round, characters: combatantsOf(combat) });
  const combats = game.combats.filter((combat) => !isSample(combat));
  return { time: worldTime(), combats: Object.fromEntries(combats.map((each) => [combatId(each), stateOf(each)])) };
}

/** Set world time without reporting it. @param {number} seconds */
export async function setWorldTime(seconds) {
  if (seconds !== worldTime()) await game.time.advance(seconds - game.time.worldTime, byWriter());
}

/**
 * Foundry's tracker throws if it is drawn for the update of a combat that it does not show, and users may view different
 * ones. So none is drawn for this update, and each browser draws its own afterwards (hooks/tracker.js).
 * @param {Combat} combat
 * @param {{round?: number, turn: number | null}} position
 */
export const moveTracker = (combat, position) => combat.update(position, { ...byWriter(), render: false });

/**
 * Set a tracker's round without reporting it.
 * @param {string} id
 * @param {number} round
 * @returns {Promise<number>} the seconds by which its own buttons would have moved world time
 */
export async function setRound(id, round) {
  const combat = trackerOf(id);
  if (!combat || combat.round === round || round < 0) return 0;
  const turn = round < combat.round ? Math.max(combat.turns.length - 1, 0) : 0;
  const seconds = combat.getTimeDelta(combat.round, combat.turn, round, turn);
  await moveTracker(combat, { round, turn });
  return seconds;
}
