// What a user's canvas shows: the tokens that one of their own has in sight, in the light or within its range.
import { Hooks } from "../core/hooks.js";

const turn = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));

function blocks(wall, from, to) {
  const [a, b] = [0, 2].map((at) => ({ x: wall.c[at], y: wall.c[at + 1] }));
  const isOpenDoor = wall.door > 0 && wall.ds === 1;
  return (
    wall.sight > 0 && !isOpenDoor && turn(a, b, from) !== turn(a, b, to) && turn(from, to, a) !== turn(from, to, b)
  );
}

export class CanvasVisibility {
  #isPlanned = false;

  get tokenVision() {
    return canvas.scene.tokenVision;
  }

  /** The selected tokens that have sight. Without any, all those of a player. */
  get _sources() {
    const sighted = canvas.tokens.placeables.filter(
      (token) => token.hasSight && (game.user.isGM || !token.document.hidden),
    );
    const selected = sighted.filter((token) => token.controlled);
    if (selected.length || game.user.isGM) return selected;
    return sighted.filter((token) => token.actor?.testUserPermission(game.user, "OBSERVER"));
  }

  testVisibility(point) {
    const { walls, environment, grid, lights, tokens } = canvas.scene;
    const sources = this._sources;
    if (!sources.length) return game.user.isGM;
    const reaches = (from, range) =>
      (Math.hypot(point.x - from.x, point.y - from.y) / grid.size) * grid.distance <= range &&
      !walls.some((wall) => blocks(wall, from, point));
    const shines = (from, { dim, bright }) => dim + bright > 0 && reaches(from, Math.max(dim, bright));
    const isLit =
      environment.globalLight.enabled ||
      lights.some((light) => shines(light, light.config)) ||
      tokens.some((token) => shines(token.getCenterPoint(token._source), token.light));
    return sources.some(({ center, document: { sight } }) =>
      reaches(center, isLit ? Infinity : (sight.range ?? Infinity)),
    );
  }

  /** Sight follows a change with the next frame, so later than the change's own hooks. */
  _refreshSoon() {
    if (this.#isPlanned) return;
    this.#isPlanned = true;
    setTimeout(() => {
      this.#isPlanned = false;
      for (const token of canvas.tokens.placeables) if (token.visible !== token.isVisible) token._reveal();
      Hooks.callAll("sightRefresh", this);
    });
  }
}
