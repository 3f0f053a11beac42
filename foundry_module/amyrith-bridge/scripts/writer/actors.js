// From the service to the actors: the copy of each character, its bars and its status icons, as absolute values.

import { withSecrets } from "../../kit/ui/catalog.js";
import { read } from "../../kit/ui/index.js";
import { difference } from "../../kit/ui/patches.js";
import { tokenBars } from "../documents/bars.js";
import { actorOf, copyOf, isCharacter, nameOf, obstacle, viewOf, withoutSecret } from "../documents/characters.js";
import { originOf } from "../documents/creatures.js";
import { iconsOf } from "../documents/effects.js";
import { byWriter, flagData, readFlag } from "../helpers/flags.js";
import { historyId, same } from "../helpers/settings.js";

/** @import {View} from "../../kit/client/frames.js" */
/** @import {Writer} from "./writer.js" */

/**
 * @param {Writer} writer
 * @param {Iterable<string>} ids
 */
export async function mirrorCharacters(writer, ids) {
  const pending = new Set(ids);
  for (const id of pending) {
    const actor = actorOf(id);
    const view = writer.table.characters.get(id);
    if (!view || !isCharacter(actor) || obstacle(actor, writer.table.ruleset)) continue;
    const heirs = actor.isToken ? [] : unlinkedTokenActors(actor);
    await passSheetOn(writer, actor, view, heirs);
    writer.mirrored.set(id, view);
    await rename(actor, view);
    await writeValues(writer, actor, withoutSecret(view));
    await writeStatuses(writer, actor, view);
    // Unlinked tokens inherit whatever their actor gets, so theirs are put right after it.
    for (const heir of heirs) {
      pending.delete(heir.uuid);
      pending.add(heir.uuid);
    }
  }
}

/** @param {Actor} actor */
function unlinkedTokenActors(actor) {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return tokens.flatMap((token) =>
    !token.actorLink && token.actorId === actor.id && token.actor ? [token.actor] : [],
  );
}

/**
 * As everywhere in Foundry, an unlinked token follows its actor's sheet until it is given one of its own.
 * @param {Writer} writer
 * @param {Actor} actor
 * @param {View} view
 * @param {Actor[]} heirs
 */
async function passSheetOn(writer, actor, view, heirs) {
  // A new writer has only the actor's copy to compare with, which holds no secret.
  const earlier = writer.mirrored.get(actor.uuid);
  const sheetOf = (/** @type {View | null | undefined} */ each) =>
    (earlier ? withSecrets(each ?? undefined) : each)?.sheet;
  const [before, after] = [earlier ?? viewOf(actor), view].map(sheetOf);
  if (!before || !heirs.length || same(before, after)) return;
  for (const { uuid: id } of heirs) {
    const heir = writer.table.characters.get(id);
    if (heir && same(sheetOf(heir), before))
      await writer.tellOrWarn("character.edit", { id, ...difference(before, after) }, heir.name);
  }
}

/**
 * @param {Actor} actor
 * @param {View} view
 */
async function rename(actor, { name }) {
  if (name === nameOf(actor) || nameOf(actor) !== viewOf(actor)?.name) return;
  if (actor.isToken) return void (await actor.token?.update({ name }, byWriter()));
  // A token that kept the old name would become an alias, under which the other players read of them.
  const namesakes = game.scenes.contents.flatMap((scene) =>
    scene.tokens.filter((token) => token.actorLink && token.actorId === actor.id && token.name === actor.name),
  );
  const prototypeToken = actor.prototypeToken.name === actor.name ? { name } : {};
  await Promise.all([
    actor.update({ name, prototypeToken }, byWriter()),
    ...namesakes.map((token) => token.update({ name }, byWriter())),
  ]);
}

/**
 * @param {Writer} writer
 * @param {Actor} actor
 * @param {View} view
 */
async function writeValues(writer, actor, view) {
  const { ruleset, seq } = writer.table;
  const era = historyId();
  const isCurrent = same(viewOf(actor), view) && copyOf(actor)?.era === era;
  /** @type {Record<string, unknown>} */
  const changes = isCurrent ? {} : flagData("character", { id: actor.uuid, ruleset, era, seq, view });
  // 0.1.0 kept the whole entry there.
  const entry = !actor.isToken && readFlag(actor, "creature")?.entry;
  if (entry) foundry.utils.mergeObject(changes, flagData("creature", originOf(entry)));
  for (const { path, bar } of tokenBars()) {
    for (const part of /** @type {const} */ (["value", "max"])) {
      const key = `system.${path}.${part}`;
      const stored = foundry.utils.getProperty(actor._source, key);
      const value = read(view, bar[part]);
      if (stored !== undefined && typeof value === "number" && (!isCurrent || stored !== value)) changes[key] = value;
    }
  }
  if (!Object.keys(changes).length) return;
  writer.checkLease();
  // Without `diff`, an unlinked token also stores the values in which it equals its actor.
  await actor.update(changes, { ...byWriter(), ...barChanges(actor, view), diff: false });
}

/**
 * An update's option that says what is to float over the token. A new character or a new maximum is no hit.
 * @param {Actor} actor
 * @param {View} view
 * @returns {{}}
 */
function barChanges(actor, view) {
  const before = copyOf(actor)?.era === historyId() && viewOf(actor);
  if (!before) return {};
  const bars = tokenBars().filter(({ bar }) => read(before, bar.max) === read(view, bar.max));
  return {
    barChanges: Object.fromEntries(bars.map(({ bar }) => [bar.id, read(view, bar.value) - read(before, bar.value)])),
  };
}

/**
 * @param {Writer} writer
 * @param {Actor} actor
 * @param {View} view
 */
async function writeStatuses(writer, actor, view) {
  const wanted = iconsOf(view);
  const obsolete = [];
  const changed = [];
  for (const effect of actor.effects) {
    const id = readFlag(effect, "status")?.id;
    if (!id) continue;
    const data = wanted.get(id);
    wanted.delete(id);
    if (!data) obsolete.push(String(effect.id));
    else if (effect.name !== data.name || effect.img !== data.img)
      changed.push({ _id: effect.id, name: data.name, img: data.img, description: data.description });
  }
  writer.checkLease();
  if (obsolete.length) await actor.deleteEmbeddedDocuments("ActiveEffect", obsolete, byWriter());
  if (changed.length) await actor.updateEmbeddedDocuments("ActiveEffect", changed, byWriter());
  if (wanted.size) await actor.createEmbeddedDocuments("ActiveEffect", [...wanted.values()], byWriter());
}
