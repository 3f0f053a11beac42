// What happens in Foundry goes into the queue as it happens. The tab of the GM who did it puts it there, so that it is
// ahead of whatever they do next, with or without a service.

import { characterOf, copyOf, obstacle, touchesCharacter } from "../documents/characters.js";
import { foundryClocks, setRound, setWorldTime, trackerOf, worldTime } from "../documents/clocks.js";
import { hasTurns } from "../documents/combats.js";
import { identities } from "../documents/identities.js";
import { ID } from "../helpers/constants.js";
import { isByWriter } from "../helpers/flags.js";
import { load, same } from "../helpers/settings.js";
import { bridge } from "./bridge.js";
import { TIME, clockOf, clockSteps, movedBy } from "./clock-reports.js";
import { isUsersNewestTab } from "./presence.js";
import { postReport } from "./queue.js";

/** @import {NewStep} from "../../kit/client/queue.js" */
/** @import {Identity} from "../documents/identities.js" */

const ROSTER_HOOKS = /** @type {const} */ ([
  "createActor",
  "deleteActor",
  "createToken",
  "deleteToken",
  "createScene",
  "deleteScene",
  "createUser",
  "deleteUser",
]);
const TRACKER_HOOKS = /** @type {const} */ (["createCombat", "deleteCombat", "createCombatant", "deleteCombatant"]);
const CLOCK_HOOKS = /** @type {const} */ ([
  "createCombat",
  "updateCombat",
  "deleteCombat",
  "createCombatant",
  "deleteCombatant",
  "updateWorldTime",
]);

/**
 * The steps that lead from one set of characters to another.
 * @param {Map<string, Partial<Identity>>} before
 * @param {Map<string, Identity>} after
 * @returns {NewStep[]}
 */
export function rosterSteps(before, after) {
  const gone = [...before.keys()].filter((id) => !after.has(id));
  const changed = [...after].flatMap(([id, identity]) => {
    const was = /** @type {Record<string, unknown> | undefined} */ (before.get(id));
    const fields = Object.entries(identity).filter(([key, value]) => !was || !same(was[key] ?? null, value));
    return fields.length ? [{ id, identity, changed: fields.map(([key]) => key) }] : [];
  });
  return [
    ...changed.map((args) => ({ kind: "character", name: "character.put", args })),
    ...gone.map((id) => ({ kind: "character", name: "character.remove", args: { id } })),
  ];
}

/** A ruleset has only the clocks that it needs. @param {NewStep} step */
export function isReportable({ kind, name }) {
  const catalog = load("catalog");
  return kind !== "clock" || !catalog || name in catalog.commands;
}

/** Whether the service runs this combat's order, and the tracker only shows it. @param {string} id */
export const isOrdered = (id) =>
  hasTurns() && Boolean(bridge.connection?.table?.items.has(`order:${id}`) ?? load("mirror")?.items[`order:${id}`]);

/** @param {string} userId who made the change; a player's is reported by the active GM */
export function isMineToReport(userId) {
  return (game.users.get(userId)?.isGM ? userId === game.user.id : game.user.isActiveGM) && isUsersNewestTab();
}

/**
 * @template State
 * @param {() => State} read
 * @param {(before: State, after: State) => NewStep[]} stepsBetween
 * @returns {(options: object, userId: string) => void} call it on a change. All that one message brought is one entry
 */
function observer(read, stepsBetween) {
  let seen = read();
  let isPlanned = false;
  return (options, userId) => {
    if (isPlanned) return;
    isPlanned = true;
    queueMicrotask(() => {
      const before = seen;
      [seen, isPlanned] = [read(), false];
      if (isByWriter(options)) return;
      if (isMineToReport(userId)) postReport(stepsBetween(before, seen).filter(isReportable));
      bridge.emit("edited");
    });
  };
}

/** Every document hook ends with its options and its user. @param {(options: object, userId: string) => void} observe */
const fromHook =
  (observe) =>
  (/** @type {any[]} */ ...args) =>
    observe(args.at(-2), args.at(-1));

export function startReporting() {
  if (!game.user.isGM) return;
  /** What the next report is to say besides identities, by character. @type {Map<string, object>} */
  const notes = new Map();
  const roster = observer(identities, (before, after) => {
    const known = new Map([...before].filter(([id]) => !notes.has(id)));
    return rosterSteps(known, after).map((step) => ({ ...step, args: { ...step.args, ...notes.get(step.args.id) } }));
  });
  // The seconds by which a tracker is turning world time back. They have had their ticks, so the service keeps them.
  let rewound = 0;
  const clocks = observer(foundryClocks, (before, after) => {
    const steps = clockSteps(before, after, isOrdered);
    return steps.filter((step) => clockOf(step) !== TIME || step.args.by !== rewound);
  });
  const noteRewind = fromHook((options) => {
    rewound = Math.min(0, Number(foundry.utils.getProperty(options, "worldTime.delta") ?? rewound));
  });
  Hooks.on("preUpdateCombat", noteRewind);
  Hooks.on("updateCombat", noteRewind);
  /** @param {string} id @param {object} note */
  const add = (id, note) => {
    notes.set(id, note);
    queueMicrotask(() => notes.delete(id));
  };

  for (const hook of ROSTER_HOOKS) Hooks.on(hook, fromHook(roster));
  for (const hook of CLOCK_HOOKS) Hooks.on(hook, fromHook(clocks));
  Hooks.on("updateActor", (actor, changed, options, userId) => {
    if (isByWriter(options) && !("name" in changed)) return;
    roster(options, userId);
    // A file was imported over it. Its sheet goes into the entry, for the writer may write the flag anew meanwhile.
    const sheet = foundry.utils.hasProperty(changed, `flags.${ID}.character`) && copyOf(actor)?.view.sheet;
    if (sheet && !obstacle(actor, load("mirror")?.ruleset)) add(actor.uuid, { sheet });
  });
  Hooks.on("updateToken", (token, changed, options, userId) => {
    if (!touchesCharacter(changed)) return;
    roster(options, userId);
    const actor = changed.actorLink === false && characterOf(token);
    if (actor) add(actor.uuid, { keepsWounds: true });
  });
  // Whoever is hidden in the tracker is hidden. The writer may end that too, with the fight.
  for (const hook of TRACKER_HOOKS)
    Hooks.on(
      hook,
      fromHook((_options, userId) => roster({}, userId)),
    );
  Hooks.on(
    "updateCombatant",
    (_combatant, changed, _options, userId) => void ("hidden" in changed && roster({}, userId)),
  );
  Hooks.on("updateScene", (_scene, changed, options, userId) => void ("active" in changed && roster(options, userId)));
  Hooks.on("updateUser", (_user, changed, options, userId) => void ("role" in changed && roster(options, userId)));
  // Foundry has no hook for a player who is shown another scene, but it redraws the list of scenes.
  Hooks.on("renderSceneNavigation", () => roster({}, ""));
}

/**
 * Put Foundry's clocks back, because these steps were cancelled or refused.
 * @param {NewStep[]} steps
 */
export async function takeBack(steps) {
  for (const clock of new Set(steps.map(clockOf))) {
    if (clock === TIME) await setWorldTime(worldTime() - movedBy(steps, TIME));
    else if (clock) await setRound(clock, (trackerOf(clock)?.round ?? 0) - movedBy(steps, clock));
  }
}
