// A creature of the library as an actor with unlinked tokens.

import { stableId } from "../../kit/client/index.js";
import { flagData, readFlag } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { characterIds, characterType } from "./characters.js";
import { highestNumber, numbered } from "./numbering.js";
import { floorOf } from "./tokens.js";

/** @import {Args} from "../../kit/ui/types.js" */
/** @typedef {{x: number, y: number}} Point */

const REACH_IN_CELLS = 8;

/** An actor's `creature` flag. It tells entries apart, and holds none of their secrets. @param {Args} entry */
export const originOf = (entry) => ({ name: entry.name, digest: stableId("creature", JSON.stringify(entry)) });

/**
 * @param {Args} entry
 * @param {{count?: number, at?: Point, hidden?: boolean}} options `at` is by default the middle of the screen
 * @returns {Promise<string[]>} the new characters
 */
export async function placeCreature(entry, { count = 1, at, hidden = false }) {
  const actor = await actorFor(entry);
  const { scene } = canvas;
  if (!actor || !scene) {
    notify("info", t("foundry.creature.noScene", { name: entry.name }));
    return [];
  }
  const places = freeCells(scene, at ?? /** @type {Point} */ (canvas.stage?.pivot), count);
  const highest = highestNumber(
    actor.name,
    scene.tokens.map(({ name }) => name),
  );
  const tokens = [];
  for (const [index, place] of places.entries()) {
    const draft = await actor.getTokenDocument({ ...place, ...floorOf(), hidden, actorLink: false }, { parent: scene });
    const name = `${actor.name} ${highest + index + 1}`;
    tokens.push({ ...draft.toObject(), ...(highest + count > 1 && numbered(draft, name)) });
  }
  const made = await scene.createEmbeddedDocuments("Token", tokens);
  return characterIds((made ?? []).map((token) => token.actor));
}

/**
 * The actor that was made of this entry before, with its portrait and whatever else the GM has given it; or a new one.
 * The writer gives a new one its sheet, from the library.
 * @param {Args} entry
 */
async function actorFor(entry) {
  const origin = originOf(entry);
  const known = game.actors.find((actor) => readFlag(actor, "creature")?.digest === origin.digest);
  if (known) return known;
  const { HOVER, OWNER } = CONST.TOKEN_DISPLAY_MODES;
  const flags = foundry.utils.mergeObject(flagData("character", { view: {} }), flagData("creature", origin));
  const prototypeToken = { actorLink: false, displayName: HOVER, displayBars: OWNER };
  return Actor.create({ name: entry.name, type: characterType(), prototypeToken, ...flags });
}

/**
 * The corners of the cells that are nearest to a point and have no token, in reading order. In a full scene, tokens share cells.
 * @param {Scene} scene
 * @param {Point} center
 * @param {number} count
 * @returns {Point[]}
 */
function freeCells(scene, center, count) {
  const { size, sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const steps = Array.fromRange(2 * REACH_IN_CELLS + 1, -REACH_IN_CELLS);
  // Every second row stays empty, for the names.
  const cells = steps
    .filter((down) => down % 2 === 0)
    .flatMap((down) => steps.map((right) => ({ right, down })))
    .sort((a, b) => Math.hypot(a.right, a.down) - Math.hypot(b.right, b.down))
    .map(({ right, down }) => scene.grid.getTopLeftPoint({ x: center.x + right * size, y: center.y + down * size }))
    .filter(({ x, y }) => x >= sceneX && y >= sceneY && x < sceneX + sceneWidth && y < sceneY + sceneHeight);
  const taken = scene.tokens.map(({ x, y }) => ({ x, y }));
  const chosen = Array.from({ length: count }, () => {
    const isFree = (/** @type {Point} */ cell) =>
      taken.every(({ x, y }) => Math.hypot(x - cell.x, y - cell.y) >= size / 2);
    const cell = cells.find(isFree) ?? cells[0] ?? center;
    taken.push(cell);
    return { x: cell.x, y: cell.y };
  });
  return chosen.sort((a, b) => a.y - b.y || a.x - b.x);
}
