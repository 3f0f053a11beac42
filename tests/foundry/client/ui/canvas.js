// The scene, drawn with plain elements where Foundry uses WebGL.
import { Hooks } from "../core/hooks.js";
import { element } from "../core/html.js";
import { V14, deprecate } from "../core/strict.js";
import { TokenHUD } from "./hud.js";
import { InterfaceCanvasGroup, RegionLayer, TemplateLayer, drawGrid } from "./overlays.js";
import { acceptDrops } from "./panel.js";
import { CanvasVisibility } from "./vision.js";

const showsIcon = (effect) =>
  V14 ? effect.showIcon === 2 || (effect.showIcon === 1 && effect.isTemporary) : effect.isTemporary;

export class Token {
  controlled = false;
  /** Whether it was drawn in the last frame. */
  visible = false;
  hover = false;
  renderFlags = { set: () => this.#node.classList.toggle("hovered", this.hover) };
  #node = element("div", { class: "token" });

  constructor(document) {
    this.document = document;
    const node = this.#node;
    node.dataset.tokenId = document.id;
    node.addEventListener("click", (event) => this.control({ releaseOthers: !event.shiftKey }));
    node.addEventListener("pointerdown", (event) => event.button === 0 && this.isOwner && this.#drag(event));
    node.addEventListener("dblclick", () => this.actor?.visible && this.actor.sheet?.render({ force: true }));
    node.addEventListener(
      "contextmenu",
      () => this.control({ releaseOthers: !this.controlled }) && canvas.tokens.hud.bind(this),
    );
    node.addEventListener("pointerenter", (event) => this._onHoverIn(event, { hoverOutOthers: true }));
    node.addEventListener("pointerleave", (event) => this._onHoverOut(event));
    window.document.getElementById("board").append(node);
  }

  /** Where it is let go, it snaps to the grid. */
  #drag(start) {
    const drop = ({ clientX, clientY }) => {
      const [right, down] = [clientX - start.clientX, clientY - start.clientY];
      if (Math.hypot(right, down) < 10) return;
      const [{ x, y }, { grid }] = [this.document._source, this.scene];
      const [first = { x: 0, y: 0 }] = grid._cellsOf(this.document);
      const middle = grid.getCenterPoint({ x: x + right + first.x, y: y + down + first.y });
      this.control({ releaseOthers: !this.controlled });
      this.document.update({ x: Math.round(middle.x - first.x), y: Math.round(middle.y - first.y) });
    };
    window.addEventListener("pointerup", drop, { once: true });
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get scene() {
    return this.document.parent;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get hasSight() {
    return this.document.sight.enabled;
  }

  get isVisible() {
    if (this.document.hidden && !game.user.isGM) return false;
    return !canvas.visibility.tokenVision || this.controlled || canvas.visibility.testVisibility(this.center);
  }

  _reveal() {
    this.visible = this.isVisible;
    this.refresh();
  }

  get isTargeted() {
    return game.user.targets.has(this);
  }

  get combatant() {
    return this.document.combatant;
  }

  get center() {
    const { x, y } = this.document.getCenterPoint(this.document._source);
    return { x, y };
  }

  _onHoverIn(event, { hoverOutOthers = false } = {}) {
    if (hoverOutOthers) for (const other of canvas.tokens.placeables) if (other !== this) other._onHoverOut(event);
    this.#setHover(true);
  }

  _onHoverOut() {
    this.#setHover(false);
  }

  #setHover(hover) {
    if (hover === this.hover) return;
    this.hover = hover;
    this.renderFlags.set({ refreshState: true });
    if (this.combatant) ui.combat.hoverCombatant(this.combatant, hover);
    Hooks.callAll("hoverToken", this, hover);
  }

  #setControlled(controlled) {
    if (controlled === this.controlled) return;
    this.controlled = controlled;
    if (canvas.tokens.hud.object === this) canvas.tokens.hud.close();
    this.#node.classList.toggle("controlled", controlled);
    Hooks.callAll("controlToken", this, controlled);
    if (canvas.visibility.tokenVision) canvas.visibility._refreshSoon();
  }

  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of canvas.tokens.controlled) if (other !== this) other.release();
    this.#setControlled(true);
    return true;
  }

  release() {
    this.#setControlled(false);
    return true;
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const others = releaseOthers ? [] : [...game.user.targets].filter((token) => token !== this).map(({ id }) => id);
    canvas.tokens.setTargets(targeted ? [...others, this.id] : others);
  }

  /** Whether a name or bar with this display mode is shown; hovering counts as always. */
  #shows(mode) {
    return mode === 30 || mode === 50 || (mode > 0 && this.isOwner);
  }

  #drawBar(name) {
    const bar = this.document.getBarAttribute(name);
    if (bar?.type !== "bar" || !bar.max || !this.#shows(this.document.displayBars)) return null;
    const fill = element("span", { style: `width: ${Math.clamp(bar.value / bar.max, 0, 1) * 100}%` });
    return element("div", { class: `bar ${name}` }, fill, element("b", {}, `${bar.value} / ${bar.max}`));
  }

  refresh() {
    const { hidden, texture, disposition, displayName } = this.document;
    const node = this.#node;
    const [{ x, y }, { width }] = [this.center, this.document.getSize()];
    const box = { left: x - width / 2, top: y - width / 2, width, height: width };
    for (const [side, pixels] of Object.entries(box)) node.style[side] = `${pixels}px`;
    node.hidden = !this.visible;
    node.dataset.disposition = disposition;
    node.classList.toggle("concealed", hidden);
    node.classList.toggle("targeted", this.isTargeted);
    const icons = (this.actor?.appliedEffects ?? [])
      .filter((effect) => effect.img && showsIcon(effect))
      .map((effect) =>
        element("img", { src: effect.img, title: effect.name, "data-statuses": JSON.stringify([...effect.statuses]) }),
      );
    const parts = [
      element("img", { class: "portrait", src: texture.src }),
      element("div", { class: "effects" }, icons),
      this.#drawBar("bar1"),
      this.#drawBar("bar2"),
      this.#shows(displayName) && element("div", { class: "nameplate" }, this.name),
    ];
    node.replaceChildren(...(this.visible ? parts.filter(Boolean) : []));
  }

  destroy() {
    this.release();
    for (const user of game.users) user.targets.delete(this);
    this.#node.remove();
  }
}

class TokenLayer {
  hud = new TokenHUD();
  #tokens = new Map();

  get placeables() {
    return [...this.#tokens.values()];
  }

  get controlled() {
    return this.placeables.filter((token) => token.controlled);
  }

  get ownedTokens() {
    return this.placeables.filter((token) => token.actor?.isOwner);
  }

  get hover() {
    return this.placeables.find((token) => token.hover) ?? null;
  }

  get(id) {
    return this.#tokens.get(id);
  }

  activate() {
    ui.controls.activate({ control: "tokens" });
  }

  releaseAll() {
    return this.controlled.filter((token) => token.release()).length;
  }

  setTargets(ids) {
    this._setTargetsOf(game.user, [...ids]);
    game.socket.emit("userActivity", { targets: [...ids] });
  }

  _setTargetsOf(user, ids) {
    const dropped = [...user.targets].filter(({ id }) => !ids.includes(id));
    const added = ids.map((id) => this.get(id)).filter((token) => token && !user.targets.has(token));
    for (const token of [...dropped, ...added]) {
      user.targets[added.includes(token) ? "add" : "delete"](token);
      token.refresh();
      Hooks.callAll("targetToken", user, token, added.includes(token));
    }
  }

  /** Makes and removes tokens to match the documents on the scene's viewed level. */
  _draw() {
    const shown = canvas.scene?.tokens.filter(({ level }) => level === canvas.level?.id) ?? [];
    if (canvas.scene) drawGrid(canvas.scene.grid);
    for (const [id, token] of this.#tokens) {
      if (shown.includes(token.document)) continue;
      token.destroy();
      this.#tokens.delete(id);
    }
    for (const document of shown) {
      if (!this.#tokens.has(document.id)) this.#tokens.set(document.id, new Token(document));
      if (canvas.visibility.tokenVision) this.get(document.id).refresh();
      else this.get(document.id)._reveal();
    }
    if (canvas.scene?.tokenVision) canvas.visibility._refreshSoon();
  }
}

export class Canvas {
  ready = false;
  visibility = new CanvasVisibility();
  interface = new InterfaceCanvasGroup();
  scene = null;
  /** The pivot is the point of the scene in the middle of the screen. */
  stage = { pivot: { x: 550, y: 400 } };

  get grid() {
    return this.scene?.grid ?? null;
  }

  get dimensions() {
    return this.scene?.dimensions ?? null;
  }

  get level() {
    return this.scene?.initialLevel;
  }

  /** The stand-in neither pans nor zooms. */
  canvasCoordinatesFromClient({ x, y }) {
    return { x, y };
  }

  initialize() {
    const templates = new TemplateLayer();
    if (V14) deprecate(this, "templates", "canvas.regions", () => templates);
    Object.assign(this, V14 ? { regions: new RegionLayer() } : { templates });
    this.tokens = new TokenLayer();
    this.hud = { token: this.tokens.hud };
    const board = document.getElementById("board");
    board.addEventListener("click", (event) => event.target === board && this.tokens.releaseAll());
    acceptDrops(board, (data, event) => this.#onDrop({ ...data, x: event.clientX, y: event.clientY }, event));
    this._show(game.scenes.active ?? null);
  }

  async #onDrop(data, event) {
    if (!Hooks.call("dropCanvasData", this, data, event) || data.type !== "Actor" || !game.user.isGM) return;
    const actor = await Actor.implementation.fromDropData(data);
    const place = { x: data.x - 50, y: data.y - 50, ...(V14 && { level: this.level.id }) };
    const token = await actor.getTokenDocument(place, { parent: this.scene });
    await this.scene.createEmbeddedDocuments("Token", [token]);
  }

  _show(scene) {
    if (this.ready) Hooks.callAll("canvasTearDown", this);
    [this.scene, this.ready] = [scene, false];
    if (!scene) return;
    Hooks.callAll("canvasInit", this);
    this.tokens._draw();
    this.ready = true;
    Hooks.callAll("canvasReady", this);
  }
}
