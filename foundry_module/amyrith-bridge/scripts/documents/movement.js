// How far a fighter's token has been dragged in their step.
// Foundry keeps the path, and the combatant's `movement` flag says which step it belongs to.

import { byWriter, flagData, readFlag } from "../helpers/flags.js";
import { inMeters } from "./distances.js";

/** @typedef {{round: number, step: number}} Step */

/** @type {(combatant: Combatant, now: Step) => boolean} */
function hasBegun(combatant, { round, step }) {
  const flag = readFlag(combatant, "movement");
  return flag?.round === round && flag.step === step;
}

/**
 * Foundry clears a path only when its turn moves down the tracker, and a fighter's later steps move back up.
 * @param {Combatant} combatant
 * @param {Step} now
 */
export async function beginStep(combatant, now) {
  if (hasBegun(combatant, now)) return;
  if (combatant.token?.movementHistory.length) await combatant.token.clearMovementHistory();
  await combatant.update(flagData("movement", now), byWriter());
}

/** @type {(combatant: Combatant, now: Step) => number} */
export function draggedMeters(combatant, now) {
  const { token } = combatant;
  if (!token?.parent || !hasBegun(combatant, now) || !token.movementHistory.length) return 0;
  return inMeters(token.parent, token.measureMovementPath(token.movementHistory).distance) ?? 0;
}
