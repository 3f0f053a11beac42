// The viewed scene as the interface kit sees it: distances, drags and areas.

import { itemsOf } from "../../kit/ui/catalog.js";
import { characterIds, characterOf } from "../documents/characters.js";
import { trackerOf } from "../documents/clocks.js";
import { metersBetween, metersPerUnit, metersToEdge } from "../documents/distances.js";
import { draggedMeters } from "../documents/movement.js";
import { tokensOf } from "../documents/tokens.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { placeCircle } from "./circle.js";

/** @import {Host, Measures} from "../../kit/ui/types.js" */

/** A GM's canvas hides what their selected token cannot see, but that is no secret. @param {TokenDocument} token */
const isKnown = (token) => game.user.isGM || Boolean(token.object?.visible);

/** Of a character's tokens, the one that the user means. @param {string} id */
function tokenOf(id) {
  const known = tokensOf(id).filter(({ document }) => isKnown(document));
  return (known.find((token) => token.controlled || token.isTargeted) ?? known[0])?.document;
}

/** @type {(from: string, to: string) => number | undefined} */
function distance(from, to) {
  const [a, b] = [from, to].map(tokenOf);
  return a && b && metersBetween(a, b);
}

/**
 * @param {Host} host
 * @param {string} caster
 * @param {number} radius in metres
 */
async function area(host, caster, radius) {
  const { scene } = canvas;
  const unit = scene && metersPerUnit(scene);
  if (!scene || !unit) return null;
  if (game.paused && !game.user.isGM) return (notify("warn", t("foundry.map.paused")), null);
  notify("info", t("foundry.map.placeArea"));
  const center = await placeCircle(scene, radius / unit);
  if (!center) return null;
  // A click has no height, so the area is as high up as whoever stands nearest to it.
  const away = (/** @type {TokenDocument} */ token) => metersToEdge({ ...center, elevation: token.elevation }, token);
  const [nearest] = scene.tokens
    .filter((token) => Boolean(token.object) && isKnown(token))
    .sort((a, b) => away(a) - away(b));
  const spot = { ...center, elevation: nearest?.elevation ?? 0 };
  const inside = scene.tokens.filter((token) => metersToEdge(spot, token) < radius);
  const targets = characterIds(inside.filter(isKnown).map(characterOf)).filter((id) => id in host.state().characters);
  const unseen = characterIds(inside.map(characterOf)).filter((id) => !targets.includes(id));
  const from = tokenOf(caster);
  return { targets, unseen, meters: from && Math.round(metersToEdge(spot, from) * 10) / 10 };
}

/** @param {Host} host @param {string} id */
function moved(host, id) {
  const [combat = "", order] = Object.entries(itemsOf(host, "order")).find(([, { turn }]) => turn?.who.id === id) ?? [];
  const combatant = order && trackerOf(combat)?.combatants.find(({ actor }) => actor?.uuid === id);
  return combatant ? draggedMeters(combatant, { round: order.round, step: order.turn.step }) : 0;
}

/** @type {(host: () => Host) => Measures} */
export const mapFor = (host) => ({
  distance,
  has: (id) => Boolean(canvas.scene && metersPerUnit(canvas.scene) && tokenOf(id)),
  area: (caster, radius) => area(host(), caster, radius),
  moved: (id) => moved(host(), id),
});
