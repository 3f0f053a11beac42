// A new writer's first question: is this the table, and the history, that the world last saw?

import { randomId, stableId } from "../../kit/client/index.js";
import { allCharacters, copyOf, nameOf, obstacle, viewOf, withoutSecret } from "../documents/characters.js";
import { combatId, worldTime } from "../documents/clocks.js";
import { identities } from "../documents/identities.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { load, same, save } from "../helpers/settings.js";
import { TIME } from "../link/clock-reports.js";
import { queue } from "../link/queue.js";
import { mirrorCharacters } from "./actors.js";
import { showClocks } from "./clocks.js";
import { askGMs, closeQuestion } from "./questions.js";

/** @import {Writer} from "./writer.js" */

/** The last event that this world shows. */
export const lastWritten = () => Math.max(load("written") ?? 0, load("ledger")?.since ?? 0);

/**
 * Refill the table from the actors if it has lost something. Where both have values, the GM says whose count.
 * @param {Writer} writer
 * @returns {Promise<boolean>} false while the GM has yet to decide
 */
export async function adoptTable(writer) {
  const { table } = writer;
  const ledger = load("ledger");
  const actors = [...allCharacters().values()].filter((actor) => viewOf(actor) && !obstacle(actor, table.ruleset));
  const newest = Math.max(
    lastWritten(),
    ...actors.map(copyOf).map((copy) => (copy?.era === ledger?.era && copy?.seq) || 0),
  );
  // A world that was restored from its backup lacks events that a writer has confirmed. 0.1.0 did not note them.
  const isBehind = load("written") !== null && lastWritten() < writer.confirmed;
  const isOwnCopy = ledger?.table !== table.id && ledger?.table === load("pairing")?.original;
  const isKnown = ledger?.table === table.id && ledger.epoch === table.epoch;
  const hasAll = isKnown && newest <= table.seq;
  if (hasAll && !isBehind && !writer.afterGap) {
    await save("written", Math.max(lastWritten(), writer.confirmed));
    return true;
  }

  const differs = (/** @type {Actor} */ actor) =>
    !same(withoutSecret(table.characters.get(actor.uuid) ?? {}), viewOf(actor));
  const isThere = (/** @type {Actor} */ actor) => table.characters.has(actor.uuid);
  const present = identities();
  const lost = ((isKnown && isBehind) || (ledger && isOwnCopy) ? [...table.characters] : []).filter(
    ([id]) => isActorId(id) && !present.has(id),
  );
  const names = [
    ...actors.filter((actor) => isThere(actor) && differs(actor)).map(nameOf),
    ...lost.map(([, view]) => view.name),
  ];
  const id = stableId("history", table.id, table.epoch, ledger?.era ?? "", lastWritten());
  const keepFoundrys =
    !names.length ||
    (ledger && isOwnCopy) ||
    (await askGMs({ id, kind: "history", names, isBehind: isKnown && isBehind }));
  if (keepFoundrys === null) return false;

  const overwrites = Boolean(names.length && keepFoundrys) || Boolean(ledger && isOwnCopy);
  writer.isTableAhead = isKnown && isBehind && !(names.length && keepFoundrys);
  if (keepFoundrys) await sendClocks(writer);
  else {
    for (const { id, report } of queue.waiting) if (report) queue.cancel(id);
    await showClocks(writer, [...table.combats.keys(), TIME]);
  }
  // Setting the clocks may itself have changed a character.
  const missing = actors.filter((actor) => (keepFoundrys ? differs(actor) : !isThere(actor)));
  const elapsed = load("mirror")?.items["elapsed:"]?.seconds;
  for (const actor of missing) {
    const view = { ...viewOf(actor), ...present.get(actor.uuid) };
    // The mirror's reading says nothing about an actor that has come from elsewhere.
    const isOurs = elapsed !== undefined && copyOf(actor)?.era === ledger?.era;
    await writer.tellOrWarn("character.restore", { id: actor.uuid, view, ...(isOurs && { elapsed }) }, nameOf(actor));
  }
  // What a table lacks although it has lost no event has ended there.
  if (overwrites || !hasAll) await sendItems(writer, overwrites);
  const characters = [
    ...(ledger?.table === table.id ? ledger.characters : []),
    ...(keepFoundrys ? lost.map(([id]) => id) : []),
  ];
  // Whatever the table went through until now is not this world's chat.
  const since = table.seq;
  await mirrorCharacters(writer, present.keys());
  writer.checkLease();
  await save("ledger", { table: table.id, epoch: table.epoch, era: randomId(), since, characters });
  await save("written", since);
  await closeQuestion();
  if (missing.length) notify("info", t("foundry.refilled", { count: String(missing.length) }));
  return true;
}

/** @param {string} id */
const isActorId = (id) => /^(Actor|Scene)\./.test(id);

/**
 * Restore what the table holds besides its characters, so that nothing that passed between the two is lost or doubled.
 * @param {Writer} writer
 * @param {boolean} overwrites also what the table has
 */
async function sendItems(writer, overwrites) {
  const [mirror, catalog] = [load("mirror"), load("catalog")];
  if (!catalog || mirror?.ruleset !== writer.table.ruleset) return;
  for (const { item, command, blank } of catalog.refills) {
    const keys = new Set([...Object.keys(mirror.items), ...writer.table.public.items.keys()]);
    for (const key of [...keys].filter((each) => each.startsWith(`${item}:`))) {
      const [ours, theirs, id] = [mirror.items[key], writer.table.public.items.get(key), key.slice(item.length + 1)];
      if (same(ours, theirs) || (theirs && !overwrites)) continue;
      await writer.tellOrWarn(command, ours ?? { ...blank, ...(id && { id }) }, catalog.commands[command].label);
    }
  }
}

/** Set the service's clocks to those at which the actors' values were written. @param {Writer} writer */
async function sendClocks(writer) {
  const { commands } = writer.table;
  const mirrored = load("mirror")?.clocks;
  if (commands.includes("time.set")) {
    await writer.tellOrWarn("time.set", { seconds: mirrored?.time ?? worldTime() }, t("foundry.worldTime"));
  }
  for (const tracker of commands.includes("combat.round") ? game.combats.contents : []) {
    const combat = combatId(tracker);
    const round = mirrored ? mirrored.combats[combat]?.round : tracker.round;
    if (round) await writer.tellOrWarn("combat.round", { combat, round, characters: [] }, t("foundry.tracker"));
  }
}
