// Lengths on a scene, in metres. What they mean for a roll is for the service to say.

/** @typedef {{x: number, y: number, elevation: number}} Spot Pixels, and the scene's units for the elevation. */

// A scene's unit is free text. Feet and yards are rounded as games do, so that a square of 5 ft is one of 1.5 m.
const UNITS = /** @type {const} */ ([
  [/^(m|meters?|metres?|schritte?)$/, 1],
  [/^(ft|feet|foot|fuß|fuss|['′’])$/, 0.3],
  [/^(yds?|yards?)$/, 0.9],
  [/^(km|kilometers?|kilometres?)$/, 1000],
  [/^(mi|miles?|meilen?)$/, 1600],
]);
// Tokens on neighbouring cells cannot come closer, however large the cells are and however diagonals count.
const SIDE_BY_SIDE = 1.5;

/** @param {Scene} scene @returns {number | undefined} undefined for a unit that is no known length */
export function metersPerUnit({ grid }) {
  const unit = grid.units.trim().toLowerCase().replace(/\.$/, "");
  return UNITS.find(([pattern]) => pattern.test(unit))?.[1];
}

/** @type {(scene: Scene, units: number) => number | undefined} */
export function inMeters(scene, units) {
  const factor = metersPerUnit(scene);
  return factor && Math.round(units * factor * 10) / 10;
}

/**
 * The room that a token takes up: it is as tall as it is wide. While it glides, only its source has the new place.
 * @param {TokenDocument} token
 */
function bodyOf(token) {
  const [{ x, y, elevation, width, height }, { grid }] = [token._source, /** @type {Scene} */ (token.parent)];
  const place = { x, y, elevation: elevation ?? 0, width: width ?? 1, height: height ?? 1 };
  const size = Math.min(place.width, place.height) * grid.distance;
  const cells = token.getOccupiedGridSpaceOffsets(place).map(({ i, j }) => ({ i, j }));
  return { ...token.getCenterPoint(place), elevation: place.elevation, size, cells };
}

/** @type {(scene: Scene, a: {x: number, y: number}, b: {x: number, y: number}) => number} */
const straight = ({ grid }, a, b) => (Math.hypot(a.x - b.x, a.y - b.y) / grid.size) * grid.distance;

/**
 * From the nearest cell of one to that of the other, as the scene's ruler counts. Without a grid, from edge to edge.
 * @param {TokenDocument} from
 * @param {TokenDocument} to
 */
export function metersBetween(from, to) {
  const scene = /** @type {Scene} */ (from.parent);
  const grid = /** @type {foundry.grid.SquareGrid} */ (scene.grid);
  const [low, high] = [from, to].map(bodyOf).sort((a, b) => a.elevation - b.elevation);
  const gap = high.elevation - low.elevation - low.size;
  if (grid.isGridless) {
    const flat = straight(scene, low, high) - (low.size + high.size) / 2;
    return inMeters(scene, Math.hypot(Math.max(flat, 0), Math.max(gap, 0)));
  }
  const paths = low.cells.flatMap((a) => high.cells.map((b) => grid.measurePath([a, b], {})));
  const up = Math.max(gap + Math.min(low.size, grid.distance), 0);
  const meters = inMeters(scene, Math.hypot(Math.min(...paths.map(({ distance }) => distance)), up));
  const areNeighbours = gap <= 0 && paths.some(({ spaces }) => spaces <= 1);
  return meters && areNeighbours ? Math.min(meters, SIDE_BY_SIDE) : meters;
}

/**
 * In a straight line to the token's edge, unrounded. A circle of this radius touches the token.
 * @param {Spot} spot
 * @param {TokenDocument} token
 */
export function metersToEdge(spot, token) {
  const [scene, body] = [/** @type {Scene} */ (token.parent), bodyOf(token)];
  const flat = Math.max(straight(scene, spot, body) - body.size / 2, 0);
  const gap = Math.max(body.elevation - spot.elevation, spot.elevation - body.elevation - body.size, 0);
  return Math.hypot(flat, gap) * (metersPerUnit(scene) ?? NaN);
}
