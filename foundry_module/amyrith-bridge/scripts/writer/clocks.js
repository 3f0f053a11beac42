// Foundry's clocks reach the service as absolute values, each with the value before. When something else moves the
// service's clocks (a rest, an undo, the web console), Foundry's follow, and stay ahead by what still waits.

import { Refused, isInterruption } from "../../kit/client/index.js";
import { endangered } from "../../kit/ui/index.js";
import { foundryClocks, setRound, setWorldTime, trackerOf, worldTime } from "../documents/clocks.js";
import { hasTurns, startOf } from "../documents/combats.js";
import { load } from "../helpers/settings.js";
import { isOrdered, takeBack } from "../link/changes.js";
import { TIME, clockCommand, clockSteps, movedBy } from "../link/clock-reports.js";
import { isTimeOfNextRound } from "../link/migration.js";
import { askGMs } from "./questions.js";

/** @import {TableEvent} from "../../kit/client/frames.js" */
/** @import {NewStep, Step} from "../../kit/client/queue.js" */
/** @import {ClockState} from "../link/clock-reports.js" */
/** @import {Writer} from "./writer.js" */

/** @param {Writer} writer @returns {ClockState} */
const serviceClocks = ({ table }) => ({ time: table.time, combats: Object.fromEntries(table.combats) });

/** @param {TableEvent} event */
const clocksMoved = ({ clocks }) => [...Object.keys(clocks?.combats ?? {}), ...(clocks?.time == null ? [] : [TIME])];

/**
 * @param {Writer} writer
 * @param {TableEvent[]} events
 * @param {TableEvent[]} foreign those among them that are not a writer's reports
 */
export async function followClocks(writer, events, foreign) {
  const lastMover = new Map(events.flatMap((event) => clocksMoved(event).map((clock) => [clock, event])));
  const moved = [...lastMover].filter(([, event]) => foreign.includes(event)).map(([clock]) => clock);
  const seconds = await showClocks(writer, moved);
  if (!seconds || moved.includes(TIME)) return;
  // In a system whose rounds pass time: as with its own buttons, or a round would not count for those outside the fight.
  await setWorldTime(worldTime() + seconds);
  writer.wake({ compare: true });
}

/**
 * @param {Writer} writer
 * @param {string[]} clocks
 * @returns {Promise<number>} the world time of the rounds by which trackers moved
 */
export async function showClocks(writer, clocks) {
  let seconds = 0;
  for (const clock of clocks) {
    const value = clock === TIME ? writer.table.time : writer.table.combats.get(clock)?.round;
    if (value == null || isOrdered(clock)) continue;
    writer.checkLease();
    const shown = value + movedBy(writer.ahead, clock);
    if (clock === TIME) await setWorldTime(shown);
    else seconds += await setRound(clock, shown);
  }
  return seconds;
}

/**
 * @param {Writer} writer
 * @param {NewStep} step
 */
function commandFor(writer, step) {
  const characters = step.args.characters?.filter((/** @type {string} */ id) => writer.table.characters.has(id));
  const later = writer.ahead.filter(({ id }) => id !== step.id);
  if (!writer.table.commands.includes(step.name) || isTimeOfNextRound(step, later[0])) return null;
  const state = { service: serviceClocks(writer), foundry: foundryClocks(), later };
  return clockCommand({ ...step, args: { ...step.args, characters } }, state);
}

/** @param {Writer} writer @returns {NewStep[]} */
export function clockDifferences(writer) {
  const isCounting = [...writer.table.combats.keys()].some((id) => trackerOf(id) && !isOrdered(id));
  return clockSteps(serviceClocks(writer), foundryClocks(), isOrdered).filter((step) => {
    // The console's combats are not Foundry's to end, and a tracker that has stepped back leaves world time behind.
    if (step.name === "combat.end" && !step.args.combat.startsWith("Combat.")) return false;
    return !(step.name === "time.set" && step.args.by < 0 && isCounting) && commandFor(writer, step);
  });
}

/**
 * @param {Writer} writer
 * @param {Step} step
 * @returns {Promise<undefined>}
 */
export async function reportClock(writer, step) {
  const command = commandFor(writer, step);
  if (!command) return;
  const { name, args } = command;
  const isStart = name === "combat.round" && args.from === undefined;
  const isCatchingUp = isStart && step.args.by !== 1;
  try {
    if (name === "time.set" && !(await mayPass(writer, step, args))) return void (await takeBack([step]));
    const id = isCatchingUp ? `${step.id}start` : step.id;
    const { result } = await (isStart && hasTurns()
      ? writer.tell("combat.start", startOf(args.combat, trackerOf(args.combat), args.characters), id)
      : writer.tell(name, args, id));
    if (result?.stale && !writer.table.combats.has(args.combat) && name === "combat.round")
      throw Refused.local("stale");
    if (result?.stale) {
      // Someone else has just moved this clock. The step runs again once Foundry's has followed.
      writer.wake();
      throw Refused.local("offline");
    }
    if (isCatchingUp) await reportClock(writer, step);
  } catch (error) {
    if (!(error instanceof Refused) || isInterruption(error)) throw error;
    // An earlier try has landed.
    if (error.code === "id_reused") return;
    await takeBack([step]);
    throw error;
  }
}

/**
 * A jump in time that may kill a player's character waits for a GM's word, and so does all behind it.
 * @param {Writer} writer
 * @param {Step} step
 * @param {Record<string, any>} args of `time.set`
 */
async function mayPass(writer, step, { seconds, from = seconds }) {
  const catalog = load("catalog");
  if (!catalog?.time_preview || seconds <= from) return true;
  const isAsked = load("question")?.id === step.id;
  let names = load("question")?.names ?? [];
  if (!isAsked) {
    const { result } = await writer.connection.query(catalog.time_preview.command, { seconds });
    const views = endangered(catalog, result).map((id) => writer.table.characters.get(id));
    names = views.flatMap((view) => (view?.owners.length ? [view.name] : []));
  }
  const mayGoOn = !names.length || (await askGMs({ id: step.id, kind: "time", names }));
  if (mayGoOn === null) throw Refused.local("offline");
  return mayGoOn;
}
