// What Foundry decides about each character: what it is called, who owns it, and whether players can see it.

import { LONGEST_NAME, allCharacters, nameOf } from "./characters.js";

/**
 * `alias` is what those read who do not own it: the name on its token.
 * @typedef {{name: string, alias: string | null, owners: string[], hidden: boolean}} Identity
 */

/** @returns {Map<string, Identity>} by the character's id */
export function identities() {
  const players = game.users.filter((user) => !user.isGM);
  const isInPlay = (/** @type {Scene | null | undefined} */ scene) =>
    Boolean(scene && (scene.active || players.some((user) => user.active && user.viewedScene === scene.id)));
  /** @type {Map<string | null, TokenDocument[]>} */
  const linked = new Map();
  for (const token of game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.actorLink))) {
    linked.set(token.actorId, [...(linked.get(token.actorId) ?? []), token]);
  }

  const combatants = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  const lurking = new Set(combatants.filter(({ hidden }) => hidden).map(({ actor }) => actor?.uuid));

  /** @param {Actor} actor @returns {Identity} */
  function identityOf(actor) {
    const owners = players.filter((user) => actor.testUserPermission(user, "OWNER")).map((user) => String(user.id));
    const tokens = actor.token ? [actor.token] : (linked.get(actor.id) ?? []);
    const present = tokens.filter((token) => isInPlay(token.parent));
    // A hero, or an actor whom all players can look up, is known until the GM hides its tokens.
    const isKnown = owners.length > 0 || (!actor.isToken && Number(actor.ownership.default) > 0);
    const deciding = present.length || !isKnown ? present : tokens;
    const hidden = lurking.has(actor.uuid) || (deciding.length ? deciding.every((token) => token.hidden) : !isKnown);
    const name = nameOf(actor);
    const shown = (deciding.find((token) => !token.hidden) ?? deciding[0])?.name.slice(0, LONGEST_NAME);
    return { name, alias: shown && shown !== name ? shown : null, owners: owners.sort(), hidden };
  }
  return new Map([...allCharacters()].map(([id, actor]) => [id, identityOf(actor)]));
}
