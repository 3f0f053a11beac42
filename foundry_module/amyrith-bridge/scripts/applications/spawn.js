import { Refused } from "../../kit/client/index.js";
import { placeCreature } from "../documents/creatures.js";
import { categories } from "../documents/items.js";
import { t } from "../helpers/i18n.js";
import { host } from "./host.js";

/** @import {Args} from "../../kit/ui/types.js" */
/** @import {Point} from "../documents/creatures.js" */

/**
 * Put a creature of the library on the map.
 * @param {string} name
 * @param {number} count
 * @param {Point} [at]
 */
export async function spawn(name, count, at) {
  const category = categories().find((each) => each.spawn);
  const { entries } = (await host.send("library.list", { category: category?.id })).result;
  const entry = entries.find((/** @type {{name: string}} */ each) => each.name === name);
  if (!entry) throw new Refused({ code: "not_found", message: t("foundry.creature.gone", { name }) });
  await placeCreature(entry, { count, at });
}

/** One at a time, so that the service can refuse a second click on the same encounter. @type {Promise<unknown>} */
let placing = Promise.resolve();

/**
 * Put an encounter on the map, or the creatures of a journal's link.
 * @param {Args} args of the catalog's `encounters.creatures`
 * @param {Point} [at]
 */
export function placeEncounter(args, at) {
  const place = async () => {
    const { encounters } = host.catalog;
    if (!encounters) return;
    const { creatures, hidden } = (await host.send(encounters.creatures, args)).result;
    if (!canvas.scene) throw new Refused({ code: "conflict", message: t("foundry.creature.needsScene") });
    const characters = [];
    for (const { entry, count } of creatures) characters.push(...(await placeCreature(entry, { count, at, hidden })));
    if (args.encounter && characters.length)
      await host.send(encounters.place, { encounter: args.encounter, characters });
  };
  return (placing = placing.then(place, place));
}
