// A scene's grid: none, squares, or hexes in rows of which the odd ones are indented.

export const GRID_TYPES = { GRIDLESS: 0, SQUARE: 1, HEXODDR: 2 };
export const GRID_DIAGONALS = { EQUIDISTANT: 0, EXACT: 1, APPROXIMATE: 2, RECTILINEAR: 3 };
const DIAGONAL_LENGTHS = [1, Math.SQRT2, 1.5, 2];

class GridlessGrid {
  constructor({ type, size, distance, units }) {
    Object.assign(this, { type, size, distance, units, sizeX: size, sizeY: size });
  }

  get isGridless() {
    return this.type === GRID_TYPES.GRIDLESS;
  }

  getOffset({ x, y, i = Math.floor(y), j = Math.floor(x) }) {
    return { i, j };
  }

  getCenterPoint({ i, j, x = j, y = i }) {
    return { x, y };
  }

  getTopLeftPoint(place) {
    return this.getCenterPoint(place);
  }

  testAdjacency() {
    return false;
  }

  /** Flat, whatever the points' elevation: V13's three dimensions are not confirmed. */
  measurePath(points) {
    const segments = points.slice(1).map((point, index) => this._measure(points[index], point));
    const sum = (key) => segments.reduce((total, segment) => total + segment[key], 0);
    return { distance: sum("length") * this.distance, spaces: sum("spaces") };
  }

  _measure(...ends) {
    const [a, b] = ends.map((end) => this.getCenterPoint(end));
    return { length: Math.hypot(a.x - b.x, a.y - b.y) / this.size, spaces: 0 };
  }

  _sizeOf({ width, height }) {
    return { width: width * this.sizeX, height: height * this.sizeY };
  }

  /** The middles of the cells under a token, from its corner, in pixels. */
  _cellsOf() {
    return [];
  }
}

class SquareGrid extends GridlessGrid {
  get diagonals() {
    return game.settings.get("core", "gridDiagonals");
  }

  getOffset({ x, y, i = Math.floor(y / this.size), j = Math.floor(x / this.size) }) {
    return { i, j };
  }

  getCenterPoint(place) {
    const { i, j } = this.getOffset(place);
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }

  getTopLeftPoint(place) {
    const { x, y } = this.getCenterPoint(place);
    return { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  testAdjacency(a, b) {
    return this._measure(a, b).spaces === 1;
  }

  _measure(...ends) {
    const [a, b] = ends.map((end) => this.getOffset(end));
    const [short, long] = [Math.abs(a.i - b.i), Math.abs(a.j - b.j)].sort((m, n) => m - n);
    return { length: long - short + short * DIAGONAL_LENGTHS[this.diagonals], spaces: long };
  }

  _cellsOf({ width, height }) {
    const middles = (length) =>
      Array.fromRange(Math.ceil(length)).map((n) => (n + Math.min(length, 1) / 2) * this.size);
    return middles(height).flatMap((y) => middles(width).map((x) => ({ x, y })));
  }
}

class HexagonalGrid extends SquareGrid {
  sizeY = (this.size * 2) / Math.sqrt(3);

  getOffset({ x, y, i, j }) {
    if (i !== undefined) return { i, j };
    const above = Math.floor((y / this.sizeY - 0.5) / 0.75);
    const cells = [above, above + 1].map((row) => ({ i: row, j: Math.floor(x / this.size - (row & 1) / 2) }));
    const [first, second] = cells.map((cell) => this.getCenterPoint(cell)).map((to) => Math.hypot(to.x - x, to.y - y));
    return cells[first <= second ? 0 : 1];
  }

  getCenterPoint(place) {
    const { i, j } = this.getOffset(place);
    return { x: (j + 0.5 + (i & 1) / 2) * this.size, y: (0.5 + 0.75 * i) * this.sizeY };
  }

  _measure(...ends) {
    const [a, b] = ends.map((end) => this.getOffset(end));
    const [down, across] = [b.i - a.i, b.j - (b.i >> 1) - (a.j - (a.i >> 1))];
    const spaces = Math.max(...[down, across, down + across].map(Math.abs));
    return { length: spaces, spaces };
  }

  _sizeOf({ width, height }) {
    return { width: width * this.sizeX, height: (0.25 + 0.75 * height) * this.sizeY };
  }

  _cellsOf({ width }) {
    const rows = Math.ceil(width);
    return Array.fromRange(rows).flatMap((row) => {
      const missing = Math.abs(row - Math.floor((rows - 1) / 2));
      const y = (0.5 + 0.75 * row) * this.sizeY;
      return Array.fromRange(rows - missing).map((n) => ({ x: (n + 0.5 + missing / 2) * this.size, y }));
    });
  }
}

export const gridOf = (data) => new [GridlessGrid, SquareGrid, HexagonalGrid][data.type](data);
