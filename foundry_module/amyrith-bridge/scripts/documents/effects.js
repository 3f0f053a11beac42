// A character's statuses and effects as Foundry's ActiveEffects, which draw the icons on its tokens. They have neither
// duration nor changes, for those are the service's.

import { el, read, statusCount } from "../../kit/ui/index.js";
import { entries } from "../../kit/ui/paths.js";
import { ID } from "../helpers/constants.js";
import { flagData, readFlag } from "../helpers/flags.js";
import { load } from "../helpers/settings.js";

/** @import {View} from "../../kit/client/frames.js" */
/** @import {Status} from "../../kit/ui/types.js" */

const HIGHEST_NUMBERED_ICON = 9;
const ALWAYS_SHOW_ICON = 2;
// Before an effect's name, in place of a status's id.
const EFFECT = "effect:";

export const tokenEffects = () => load("catalog")?.token_effects;

/** The data of each ActiveEffect that shows this view, by the id in its `status` flag. @param {View} view */
export function iconsOf(view) {
  const [statuses, shown] = [load("catalog")?.statuses ?? [], tokenEffects()];
  const holding = statuses.filter(({ id }) => id in view.statuses);
  const effects = shown ? entries(read(view, shown.each)) : [];
  const icons = [
    ...holding.map((status) => effectData(status, statusCount(status, view))),
    ...effects.map((effect) =>
      effectData({ id: EFFECT + effect.key, label: effect.key, icon: effect.icon }, read(effect, shown?.count ?? "")),
    ),
  ];
  return new Map(icons.map((data) => [readFlag(data, "status").id, data]));
}

/** The name of the table's own effect that this document shows, if it shows one. @param {ActiveEffect} effect */
export function effectNameOf(effect) {
  const id = String(readFlag(effect, "status")?.id);
  return id.startsWith(EFFECT) ? id.slice(EFFECT.length) : null;
}

/**
 * Foundry's effects have no counter, so the count is in the name and in the image.
 * @param {Pick<Status, "id" | "label" | "icon" | "defeated" | "help">} status
 * @param {number | undefined} count
 */
function effectData({ id, label, icon, defeated, help }, count) {
  const number = count && count > HIGHEST_NUMBERED_ICON ? "many" : count;
  const image = count && count > 0 ? icon.replace(/([^/]+)\.svg$/, `numbered/$1-${number}.svg`) : icon;
  return {
    name: count ? `${label} ${count}` : label,
    description: help ? el("p", {}, help).outerHTML : "",
    img: `modules/${ID}/${image}`,
    // V13 draws only an effect that has a status or a duration.
    statuses: [...new Set(defeated ? [id, CONFIG.specialStatusEffects.DEFEATED] : [id])],
    flags: { ...flagData("status", { id }).flags, ...(defeated && { core: { overlay: true } }) },
    ...(game.release.generation >= 14 && { showIcon: ALWAYS_SHOW_ICON }),
  };
}
