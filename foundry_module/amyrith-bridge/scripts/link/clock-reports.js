// What Foundry's clocks did, as steps of the queue, and the commands that those become on their turn. A step says by
// how much a clock moved, because a rest or an undo ahead of it in the queue may move the same clock. Nothing here
// touches Foundry.

/** @import {NewStep} from "../../kit/client/queue.js" */

/** @typedef {{round: number, characters?: string[] | null}} CombatState */
/** @typedef {{time: number | null, combats: Record<string, CombatState>}} ClockState */
/** @typedef {{name: string, args: Record<string, any>}} ClockCommand */

/** The name of world time among the clocks; a combat's is its id. */
export const TIME = "time";

/** @param {string[] | null | undefined} a @param {string[] | null | undefined} b */
const sameMembers = (a, b) => String(a?.toSorted() ?? []) === String(b?.toSorted() ?? []);

/**
 * The steps that lead from one state of the clocks to another.
 * @param {ClockState} before
 * @param {ClockState} after
 * @param {(combat: string) => boolean} [isOrdered] The service runs such a combat, so only its end is news.
 * @returns {NewStep[]}
 */
export function clockSteps(before, after, isOrdered = () => false) {
  const rounds = Object.entries(after.combats).flatMap(([combat, { round, characters }]) => {
    const was = before.combats[combat];
    const by = round - (was?.round ?? 0);
    const isNews = !isOrdered(combat) && (by !== 0 || (round > 0 && !sameMembers(characters, was?.characters)));
    return isNews ? [{ kind: "clock", name: "combat.round", args: { combat, by, characters } }] : [];
  });
  const by = (after.time ?? 0) - (before.time ?? 0);
  const time =
    after.time !== null && after.time !== before.time ? [{ kind: "clock", name: "time.set", args: { by } }] : [];
  const gone = Object.keys(before.combats).filter((combat) => !after.combats[combat]);
  // While a combat runs, its members' rounds come from the tracker and not from world time. So it ends last.
  return [...rounds, ...time, ...gone.map((combat) => ({ kind: "clock", name: "combat.end", args: { combat } }))];
}

/** @param {NewStep} step */
export const clockOf = ({ kind, args }) => (kind === "clock" ? (args.combat ?? TIME) : undefined);

/**
 * By how much these steps move a clock. Foundry's is that far ahead of the service's while they wait.
 * @param {NewStep[]} steps
 * @param {string} clock
 */
export function movedBy(steps, clock) {
  return steps.filter((step) => clockOf(step) === clock).reduce((sum, { args }) => sum + (args.by ?? 0), 0);
}

/**
 * The next command that a step needs; none once the service has it. Foundry's own clock is the measure wherever there
 * still is one, so a step that was queued twice counts once.
 * @param {NewStep} step
 * @param {{service: ClockState, foundry: ClockState, later: NewStep[]}} state `later` are the steps behind it
 * @returns {ClockCommand | null}
 */
export function clockCommand({ name, args: { combat, by, characters } }, { service, foundry, later }) {
  if (name === "time.set") {
    const seconds = (foundry.time ?? 0) - movedBy(later, TIME);
    // A step forward never sets the service's clock back: those seconds have had their ticks.
    const isNews = service.time === null || seconds > service.time || (seconds < service.time && by < 0);
    return isNews ? { name, args: { seconds, from: service.time ?? undefined } } : null;
  }
  const reported = service.combats[combat];
  if (name === "combat.end") return reported ? { name, args: { combat } } : null;
  const shown = foundry.combats[combat];
  const round = Math.max(0, shown ? shown.round - movedBy(later, combat) : (reported?.round ?? 0) + by);
  // The first report only starts a combat, so the rounds that it has had since need a second.
  if (!reported) return round > 0 ? { name, args: { combat, round: 1, characters } } : null;
  if (round === reported.round && sameMembers(characters, reported.characters)) return null;
  return { name, args: { combat, round, characters, from: reported.round } };
}
