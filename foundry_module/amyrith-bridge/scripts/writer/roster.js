// From Foundry to the service: who exists, what they are called, who owns them, and who is hidden.

import { isFoundryUser } from "../../kit/client/ids.js";
import { isInterruption } from "../../kit/client/index.js";
import { withSecrets } from "../../kit/ui/catalog.js";
import { difference } from "../../kit/ui/patches.js";
import { actorOf, allCharacters, copyOf, obstacle } from "../documents/characters.js";
import { identities } from "../documents/identities.js";
import { categories } from "../documents/items.js";
import { byWriter, flagData, readFlag } from "../helpers/flags.js";
import { load, same, save } from "../helpers/settings.js";
import { rosterSteps } from "../link/changes.js";
import { mirrorCharacters } from "./actors.js";

/** @import {NewStep, Step} from "../../kit/client/queue.js" */
/** @import {Writer} from "./writer.js" */

/** What the service has refused is not reported again until it changes. @type {Set<string>} */
const refused = new Set();

/** @param {Writer} writer @returns {NewStep[]} */
export function rosterDifferences({ table }) {
  const present = identities();
  // Only characters that came from this world are ever removed.
  const ours = new Set([...(load("ledger")?.characters ?? []), ...present.keys()]);
  const known = [...table.characters].filter(([id]) => ours.has(id));
  const views = new Map(known.map(([id, view]) => [id, { ...view, owners: view.owners.filter(isFoundryUser) }]));
  const steps = rosterSteps(views, present);
  return steps.filter((step) => !refused.has(subjectOf(step)) && !isLeftAlone(step, table.ruleset));
}

/** @param {NewStep} step */
const subjectOf = ({ args }) => JSON.stringify([args.id, args.identity]);

/** @param {NewStep} step @param {string} ruleset */
function isLeftAlone({ args }, ruleset) {
  const actor = actorOf(args.id);
  return Boolean(actor && obstacle(actor, ruleset));
}

/** @param {Writer} writer */
export async function rememberCharacters(writer) {
  const ledger = load("ledger");
  const stillThere = ledger?.characters.filter((id) => writer.table.characters.has(id)) ?? [];
  writer.checkLease();
  if (ledger) await save("ledger", { ...ledger, characters: [...new Set([...stillThere, ...allCharacters().keys()])] });
}

/**
 * @param {Writer} writer
 * @param {Step} step
 * @returns {Promise<undefined>}
 */
export async function reportCharacter(writer, step) {
  const { id, identity, changed, sheet } = step.args;
  const view = writer.table.characters.get(id);
  if (isLeftAlone(step, writer.table.ruleset)) return;
  try {
    if (step.name === "character.remove") {
      if (view) await remove(writer, id);
    } else if (!view) await introduce(writer, step);
    else {
      const wanted = Object.fromEntries(changed.map((/** @type {string} */ key) => [key, identity[key]]));
      // Those who play it on a phone are none of Foundry's business.
      wanted.owners &&= [...wanted.owners, ...view.owners.filter((/** @type {string} */ user) => !isFoundryUser(user))];
      const fields = Object.entries(wanted).filter(([key, value]) => !same(view[key] ?? null, value));
      const patch = { ...(sheet && difference(view.sheet, sheet).patch), ...Object.fromEntries(fields) };
      if (Object.keys(patch).length) await writer.tell("character.edit", { id, patch });
      else await mirrorCharacters(writer, [id]);
    }
  } catch (error) {
    if (!isInterruption(error)) refused.add(subjectOf(step));
    throw error;
  }
}

/**
 * An actor that is still there has only lost its flag, to a file that was imported over it, and gets it back.
 * @param {Writer} writer
 * @param {string} id
 */
async function remove(writer, id) {
  const actor = actorOf(id);
  if (!actor) return void (await writer.tell("character.remove", { id }));
  if (!copyOf(actor)) await actor.update(flagData("character", { view: {} }), byWriter());
  await mirrorCharacters(writer, [id]);
}

/**
 * No document holds a secret, so a copy gets those of its original from the service.
 * @param {Writer} writer
 * @param {Step} step
 */
async function introduce(writer, { args: { id, identity, sheet, keepsWounds } }) {
  const actor = actorOf(id);
  const copy = actor && copyOf(actor);
  const known = (/** @type {string} */ of = "") => writer.table.characters.get(of) ?? writer.mirrored.get(of);
  // A token that has gone again while this waited had its actor's sheet.
  const [original, base] = [known(copy?.id), known(`Actor.${id.split(".").at(-1)}`)];
  // A token that is pasted into another scene, or unlinked, keeps its wounds. A new token of a wounded actor has none.
  const isWhole = copy?.id === id || (actor?.isToken && copy?.id && (keepsWounds || copy.id.startsWith("Scene.")));
  if (isWhole) {
    const secret = original ? original.secret : { whole: { sheet: withSecrets(base)?.sheet } };
    return writer.tell("character.restore", { id, view: { ...copy?.view, ...identity, secret } });
  }
  const copied = original?.secret?.whole?.sheet ?? copy?.view.sheet ?? withSecrets(base)?.sheet;
  return writer.tell("character.put", {
    ...(sheet ?? copied ?? (actor && (await creatureSheet(writer, actor))) ?? blankSheet()),
    ...identity,
    id,
  });
}

/**
 * The sheet of the library's creature that an actor was made of, if any.
 * @param {Writer} writer
 * @param {Actor} actor
 */
async function creatureSheet(writer, actor) {
  const [origin, category] = [readFlag(actor, "creature"), categories().find(({ spawn }) => spawn)];
  if (!origin || !category) return undefined;
  const { entries } = (await writer.connection.query("library.list", { category: category.id })).result;
  const entry = entries.find((/** @type {{name: string}} */ { name }) => name === origin.name);
  if (!entry) return undefined;
  // A creature's defaults are not those of any other sheet.
  const defaults = category.fields.flatMap((field) =>
    typeof field.default === "string" ? [[field.name, field.default]] : [],
  );
  const { secret: _secret, ...sheet } = { ...Object.fromEntries(defaults), ...entry };
  return sheet;
}

/** The least that `character.put` takes, and what the ruleset gives a new character. */
function blankSheet() {
  const fields = load("catalog")?.commands["character.put"]?.fields.filter((field) => field.required) ?? [];
  const least = fields.map(({ name, type, start, min }) => [name, start ?? min ?? (type === "list" ? [] : {})]);
  return { ...Object.fromEntries(least), ...load("catalog")?.new_sheet };
}
