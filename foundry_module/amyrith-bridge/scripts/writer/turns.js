// Foundry's trackers follow the service's combats, so that its turn marker and other modules know whose turn it is.

import { stableId } from "../../kit/client/index.js";
import { actorOf } from "../documents/characters.js";
import { combatId, moveTracker, trackerOf } from "../documents/clocks.js";
import { hasTurns } from "../documents/combats.js";
import { beginStep } from "../documents/movement.js";
import { byWriter, flagData } from "../helpers/flags.js";
import { load } from "../helpers/settings.js";
import { queue } from "../link/queue.js";
import { followAmbushes, isAmbush } from "./ambush.js";

/** @import {TableEvent} from "../../kit/client/frames.js" */
/** @import {Order} from "../../kit/ui/turns.js" */
/** @import {Writer} from "./writer.js" */

/**
 * @param {Writer} writer
 * @param {TableEvent[]} events
 */
export async function followTurns(writer, events) {
  const { combats, items } = writer.table;
  const lastChange = (/** @type {string} */ id) =>
    events.findLast((event) => id in (event.clocks?.combats ?? {}) || `order:${id}` in (event.items ?? {}));
  const waiting = queue.waiting.flatMap(({ steps }) => steps).filter(({ id }) => !writer.done.has(id));

  // First, since a combatant is made as hidden as its token.
  await followAmbushes(writer, events);
  for (const id of combats.keys()) {
    const isEnding = waiting.some(({ name, args }) => name === "combat.end" && args.combat === id);
    if (lastChange(id) && !trackerOf(id) && !isEnding) await open(writer, id, events.some(isAmbush));
  }
  for (const combat of game.combats.contents) {
    const id = combatId(combat);
    const [order, change] = [/** @type {Order | undefined} */ (items.get(`order:${id}`)), lastChange(id)];
    await liftSkulls(writer, combat, events);
    // The tracker may be ahead of the service while a change to it waits.
    const isAhead = waiting.some(({ args }) => args.combat === id);
    if (order && (hasTurns() || isAmbush(change)) && !isAhead) await follow(writer, combat, order, Boolean(change));
    if (!change || combats.has(id)) continue;
    writer.checkLease();
    // A start that is taken back leaves the combatants their initiatives, so that starting again rolls none.
    if (/^(undo|retract)$/.test(change.name ?? "")) await moveTracker(combat, { round: 0, turn: null });
    else await combat.delete(byWriter());
  }
}

/**
 * Data for the combatants of those characters who are actors. They come with their initiative: Foundry follows a later
 * one with an update of its own, at which a tracker that shows another combat throws.
 * @param {string[]} characters
 * @param {Order} [order]
 */
function combatantsFor(characters, order) {
  return characters.flatMap((character) => {
    const actor = actorOf(character);
    if (!actor) return [];
    const token =
      actor.token ?? canvas.scene?.tokens.find(({ actorId, actorLink }) => actorLink && actorId === actor.id);
    const initiative = order?.fighters.find(({ who }) => who.id === character)?.initiative;
    return [{ actorId: actor.id, tokenId: token?.id, sceneId: token?.parent?.id, hidden: token?.hidden, initiative }];
  });
}

/**
 * Make the tracker of a fight that began in the console, or whose end was taken back.
 * @param {Writer} writer
 * @param {string} id
 * @param {boolean} isOurs An encounter's fight gets a tracker in any game system.
 */
async function open(writer, id, isOurs) {
  const { round, characters } = writer.table.combats.get(id) ?? {};
  const order = /** @type {Order | undefined} */ (writer.table.items.get(`order:${id}`));
  const combatants = combatantsFor(characters ?? [], order);
  const [, ownId] = /^Combat\.([a-z\d]{16})$/i.exec(id) ?? [];
  if (!ownId && !((hasTurns() || isOurs) && order && combatants.length)) return;
  writer.checkLease();
  const name = ownId ? { _id: ownId } : { _id: stableId("combat", id), ...flagData("combat", { id }) };
  const combat = await Combat.implementation.create({ ...name, round, combatants }, { ...byWriter(), keepId: true });
  if (!game.combats.active?.started) await combat?.activate();
}

/**
 * @param {Writer} writer
 * @param {Combat} combat
 * @param {Order} order
 * @param {boolean} hasChanged Until then an initiative that the GM has cleared stays empty, to be rolled anew.
 */
async function follow(writer, combat, { round, fighters, turn }, hasChanged) {
  const initiatives = new Map(fighters.map(({ who, initiative }) => [who.id, initiative]));
  const rows = () => combat.combatants.contents.map((row) => ({ row, id: row.actor?.uuid ?? "" }));
  const joined = combatantsFor([...initiatives.keys()].filter((id) => !rows().some((each) => each.id === id)));
  writer.checkLease();
  if (joined.length) await combat.createEmbeddedDocuments("Combatant", joined, byWriter());
  const left = rows().flatMap(({ row, id }) =>
    writer.table.characters.has(id) && !initiatives.has(id) ? String(row.id) : [],
  );
  if (left.length) await combat.deleteEmbeddedDocuments("Combatant", left, byWriter());
  const updates = rows().flatMap(({ row: { id: _id, initiative: shown }, id }) => {
    const initiative = initiatives.get(id) ?? shown;
    return initiative === shown || (shown === null && !hasChanged) ? [] : [{ _id, initiative }];
  });
  if (updates.length) await combat.updateEmbeddedDocuments("Combatant", updates, byWriter());
  const index = combat.turns.findIndex(({ actor }) => turn && actor?.uuid === turn.who.id);
  writer.checkLease();
  if (combat.round !== round || (combat.turn ?? -1) !== index)
    await moveTracker(combat, { round, turn: index < 0 ? null : index });
  if (turn && index >= 0) await beginStep(combat.turns[index], { round, step: turn.step });
}

/**
 * The tracker's skull marks the combatant besides setting the status, and that mark must go when the status does.
 * @param {Writer} writer
 * @param {Combat} combat
 * @param {TableEvent[]} events
 */
async function liftSkulls(writer, combat, events) {
  const status = CONFIG.specialStatusEffects.DEFEATED;
  if (!load("catalog")?.statuses.some(({ id }) => id === status)) return;
  for (const combatant of combat.combatants.filter(({ defeated }) => defeated)) {
    const id = combatant.actor?.uuid ?? "";
    const view = events.some(({ characters }) => characters?.[id]) && writer.table.characters.get(id);
    if (view && !view.statuses[status]) await combatant.update({ defeated: false }, byWriter());
  }
}
