import { Refused } from "../../kit/client/index.js";
import { placeCreature } from "../documents/creatures.js";
import { categories } from "../documents/items.js";
import { t } from "../helpers/i18n.js";
import { host } from "./host.js";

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
