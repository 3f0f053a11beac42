// A character's tokens on the scene that this user views.

/** It builds no token's actor. @param {string} id @returns {Token[]} */
export function tokensOf(id) {
  return (canvas.tokens?.placeables ?? []).filter(({ document: { actorLink, actorId, uuid } }) =>
    actorLink ? id === `Actor.${actorId}` : id.startsWith(`${uuid}.`),
  );
}

/** Where a new token stands in V14, which would put it on a scene's first level and not on the viewed one. */
export function floorOf() {
  const { level } = /** @type {{level?: {id: string, elevation: {base: number}}}} */ (canvas);
  return level ? { level: level.id, elevation: level.elevation.base } : {};
}
