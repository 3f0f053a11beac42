// What 0.1.0 left waiting: requests in the tab and rounds in the browser, which move into the queue, and the seconds
// that its system added to each round.

import { difference } from "../../kit/ui/patches.js";
import { actorOf, viewOf } from "../documents/characters.js";
import { worldTime } from "../documents/clocks.js";
import { hasTurns } from "../documents/combats.js";
import { ID } from "../helpers/constants.js";
import { FORMAT, historyId, load, save } from "../helpers/settings.js";
import { isReportable } from "./changes.js";
import { TIME, clockOf, clockSteps } from "./clock-reports.js";
import { byThisUser, postReport, queue } from "./queue.js";

/** @import {NewStep} from "../../kit/client/queue.js" */
/** @import {ClockState} from "./clock-reports.js" */
/** @import {NotedCombat} from "../helpers/settings.js" */

const OLD_ROUND_SECONDS = 6;

/**
 * Whether this step reports the seconds of the round behind it, which the service now adds itself. Behind their round
 * they are harmless, for the service's clock has reached Foundry's by then.
 * @param {NewStep} step
 * @param {NewStep | undefined} next
 */
export const isTimeOfNextRound = (step, next) =>
  hasTurns() &&
  clockOf(step) === TIME &&
  next?.name === "combat.round" &&
  step.args.by === next.args.by * OLD_ROUND_SECONDS;

/**
 * The steps that lead from the clocks that the service has, through these combats, to Foundry's world time.
 * @param {[string, NotedCombat][]} noted
 */
function unreported(noted) {
  let clocks = load("mirror")?.clocks ?? { time: null, combats: {} };
  /** @type {NewStep[]} */
  const steps = [];
  const move = (/** @type {Partial<ClockState>} */ change) => {
    const before = clocks;
    clocks = { ...before, ...change };
    steps.push(...clockSteps(before, clocks));
  };
  for (const [combat, { round: last, rosters, began, ended }] of noted) {
    const reported = clocks.combats[combat]?.round;
    if (began !== undefined && reported === undefined) move({ time: began });
    for (const [number, characters] of Object.entries(rosters)) {
      const state = { round: Number(number), characters };
      if (state.round > (reported ?? 0) && state.round <= last)
        move({ combats: { ...clocks.combats, [combat]: state } });
    }
    const { [combat]: _ended, ...others } = clocks.combats;
    if (ended !== undefined) move({ time: ended, combats: others });
  }
  move({ time: worldTime() });
  return steps;
}

/** A whole sheet becomes a patch. @param {NewStep} request @returns {NewStep} */
function stepOf(request) {
  if (request.kind !== "sheet") return request;
  const { id, sheet } = request.args;
  const actor = actorOf(id);
  const { patch } = difference((actor && viewOf(actor)?.sheet) ?? {}, sheet);
  return { id: request.id, name: "character.edit", args: { id, patch } };
}

export async function migrateWaiting() {
  const key = `${ID}.outbox.${game.world.id}.${game.user.id}`;
  const { format, entries = [] } = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  if (format === FORMAT) {
    for (const { request, era } of entries) queue.post([stepOf(request)], { ...byThisUser(), history: era });
    sessionStorage.removeItem(key);
  }

  const { [game.world.id]: noted, ...otherWorlds } = load("trails") ?? {};
  if (!noted) return;
  const current = Object.entries(noted).filter(([, { era }]) => era === historyId());
  postReport(unreported(current).filter(isReportable));
  await save("trails", otherWorlds);
}
