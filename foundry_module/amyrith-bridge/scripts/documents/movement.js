// How far a fighter's token has been dragged in their step, and how much of that is paid for.
// Foundry keeps the path, and the combatant's `movement` flag says which step it belongs to.

import { byWriter, flagData, readFlag } from "../helpers/flags.js";
import { inMeters } from "./distances.js";

/** @typedef {{round: number, step: number}} Step */

/** @type {(combatant: Combatant, now: Step) => {paid: number} | null} */
function movementIn(combatant, { round, step }) {
  const flag = readFlag(combatant, "movement");
  return flag?.round === round && flag.step === step ? flag : null;
}

/**
 * Foundry clears a path only when its turn moves down the tracker, and a fighter's later steps move back up.
 * @param {Combatant} combatant
 * @param {Step} now
 */
export async function beginStep(combatant, now) {
  if (movementIn(combatant, now)) return;
  if (combatant.token?.movementHistory.length) await combatant.token.clearMovementHistory();
  await combatant.update(flagData("movement", { ...now, paid: 0 }), byWriter());
}

/** @type {(combatant: Combatant, now: Step) => number} */
export function unpaidMeters(combatant, now) {
  const [{ token }, movement] = [combatant, movementIn(combatant, now)];
  if (!token?.parent || !movement || !token.movementHistory.length) return 0;
  const dragged = inMeters(token.parent, token.measureMovementPath(token.movementHistory).distance) ?? 0;
  return Math.max(Math.round((dragged - movement.paid) * 10) / 10, 0);
}

/**
 * It may be more than has been dragged so far: people sprint first, to learn how far they get.
 * @param {Combatant} combatant
 * @param {Step} now
 * @param {number} meters
 */
export async function notePaid(combatant, now, meters) {
  const movement = movementIn(combatant, now);
  if (movement) await combatant.update(flagData("movement", { ...now, paid: movement.paid + meters }));
}
