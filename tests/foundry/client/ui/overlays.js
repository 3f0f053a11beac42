// What is drawn on the scene besides tokens: the grid, the preview of an area, and floating text.
import { GRID_TYPES } from "../core/grid.js";
import { element } from "../core/html.js";
import { problem } from "../core/strict.js";
import { RegionDocument } from "../documents/scene.js";

const board = () => document.getElementById("board");

export function drawGrid({ type, sizeX: w, sizeY: h }) {
  const hexes = `M0 ${h / 4}L${w / 2} 0L${w} ${h / 4}V${0.75 * h}L${w / 2} ${h}L0 ${0.75 * h}ZM${w / 2} ${h}v${h / 2}`;
  const [path, height] = type === GRID_TYPES.HEXODDR ? [hexes, 1.5 * h] : [type ? `M0 ${h}V0H${w}` : "", h];
  const lines = `<path d="${path}" fill="none" stroke="#0004"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${w} ${height}" preserveAspectRatio="none">${lines}</svg>`;
  board().style.setProperty("--grid", `url("data:image/svg+xml,${encodeURIComponent(svg)}") 0 0 / ${w}px ${height}px`);
}

function drawCircle(node, { x, y, radius }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${2 * radius}px` });
}

/** V13's drawn template. It shows once it is drawn and in a container, and follows its document only on `refresh`. */
export class MeasuredTemplate {
  _node = element("div", { class: "area", hidden: true });

  constructor(document) {
    this.document = document;
  }

  async draw() {
    this._node.hidden = false;
    return this.refresh();
  }

  refresh() {
    const { x, y, distance, parent } = this.document;
    const radius = distance * parent.dimensions.distancePixels;
    if (!this._node.hidden) this.shape = { radius };
    drawCircle(this._node, { x, y, radius });
    return this;
  }

  destroy() {
    this._node.remove();
  }
}

export class TemplateLayer {
  preview = { addChild: (template) => board().append(template._node) };
}

export class RegionLayer {
  #cancel = null;

  /** A click places it. A right click, Escape or a further placement cancels. */
  async placeRegion(data, { create = true } = {}) {
    if (create) problem("The stand-in saves no regions");
    if (game.paused && !game.user.isGM) return null;
    this.#cancel?.();
    const region = new RegionDocument(data, { parent: canvas.scene });
    const cover = element("div", { class: "placing" }, element("div", { class: "area" }));
    const follow = ({ clientX: x, clientY: y }) => {
      region.updateSource({ shapes: [{ ...region.shapes[0], x, y }] });
      drawCircle(cover.firstChild, region.shapes[0]);
    };
    board().append(cover);
    const listening = new AbortController();
    const placed = await new Promise((resolve) => {
      const cancel = (this.#cancel = () => resolve(null));
      cover.addEventListener("pointermove", follow);
      cover.addEventListener("click", (event) => (follow(event), resolve(region)));
      cover.addEventListener("contextmenu", cancel);
      window.addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), listening);
    });
    listening.abort();
    cover.remove();
    return placed;
  }
}

/** All that has floated in this tab, as `{x, y, text}`. */
export const floated = [];

export class InterfaceCanvasGroup {
  /** It knows nothing of tokens, so it hides nothing. */
  async createScrollingText({ x, y }, text, { fill, duration = 2000 } = {}) {
    if (!game.settings.get("core", "scrollingStatusText")) return;
    floated.push({ x, y, text });
    const node = element("div", { class: "scrolling-text", style: `left: ${x}px; top: ${y}px; color: ${fill}` }, text);
    board().append(node);
    await node.animate({ marginTop: ["-40px", "-120px"] }, duration).finished;
    node.remove();
  }
}
