import { ApplicationV2 } from "../apps/application.js";
import { HandlebarsApplicationMixin } from "../apps/handlebars.js";
import { attachContextMenu } from "../apps/menu.js";
import { V14 } from "../core/strict.js";

const part = (name) => ({ template: `templates/sidebar/tabs/combat/${name}.hbs` });

/** Packages subclass it as `CONFIG.ui.combat`. Its parts, actions and protected methods are those of the types. */
export class CombatTracker extends HandlebarsApplicationMixin(ApplicationV2) {
  static tabName = "combat";
  static PARTS = { header: part("header"), tracker: { ...part("tracker"), scrollable: [""] }, footer: part("footer") };
  static DEFAULT_OPTIONS = {
    id: "combat",
    tag: "section",
    classes: ["sidebar-tab", "combat-sidebar"],
    window: { frame: false, positioned: false },
    actions: {
      activateCombatant: forward("_onCombatantMouseDown"),
      cycleCombat: forward("_onCombatCycle"),
      createCombat: forward("_onCombatCreate"),
      rollInitiative: forward("_onCombatantControl"),
      toggleDefeated: forward("_onCombatantControl"),
      toggleHidden: forward("_onCombatantControl"),
    },
  };

  #highlighted = null;
  #chosen = null;

  get combats() {
    return game.combats.contents;
  }

  get viewed() {
    return game.combats.get(this.#chosen?.id) ?? game.combats.active ?? this.combats[0] ?? null;
  }

  set viewed(combat) {
    this.#chosen = combat?.active ? null : combat;
  }

  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if ("combat" in options) this.viewed = options.combat;
  }

  async _prepareContext() {
    return { user: game.user };
  }

  async _preparePartContext(partId, context, options) {
    await super._preparePartContext(partId, context, options);
    if (partId === "tracker") await this._prepareTrackerContext(context, options);
    else if (["header", "footer"].includes(partId)) await this._prepareCombatContext(context, options);
    return context;
  }

  async _prepareCombatContext(context) {
    const combat = this.viewed;
    Object.assign(context, {
      combat,
      hasCombat: combat !== null,
      combats: this.combats.map(({ id }, index) => ({ id, label: index + 1, active: id === combat?.id })),
      control: Boolean(combat?.combatant?.players.includes(game.user)),
    });
  }

  async _prepareTrackerContext(context) {
    const combat = this.viewed;
    if (!combat) return;
    const turns = (context.turns = []);
    for (const [index, combatant] of combat.turns.entries()) {
      if (combatant.visible) turns.push(await this._prepareTurnContext(combat, combatant, index));
    }
    context.hasDecimals = turns.some(({ hasDecimals }) => hasDecimals);
    const decimals = context.hasDecimals ? CONFIG.Combat.initiative.decimals : 0;
    for (const turn of turns) if (turn.initiative !== null) turn.initiative = turn.initiative.toFixed(decimals);
  }

  async _prepareTurnContext(combat, combatant, index) {
    const { id, name, img, hidden, initiative, isDefeated, isOwner } = combatant;
    const active = index === combat.turn;
    const icons = (combatant.actor?.appliedEffects ?? []).filter((effect) => effect.img);
    return {
      ...{ id, name, img, hidden, initiative, isDefeated, isOwner, active, resource: null, canPing: false },
      hasDecimals: initiative !== null && !Number.isInteger(initiative),
      css: [active && "active", hidden && "hide", isDefeated && "defeated"].filter(Boolean).join(" "),
      effects: { icons: icons.map((effect) => ({ name: effect.name, img: effect.img })), tooltip: "" },
    };
  }

  async _onFirstRender() {
    attachContextMenu(this, ".combatant", V14 ? "getCombatantContextOptions" : "getCombatTrackerContextOptions");
  }

  /** As Foundry's does, it throws when it is drawn for the update of a combat that it does not show. */
  async _onRender(_context, { renderContext, renderData }) {
    if (renderContext === "updateCombat" && this.viewed && !renderData.some(({ _id }) => _id === this.viewed.id))
      throw new TypeError("The tracker was drawn for a combat that it does not show");
  }

  _attachFrameListeners() {
    super._attachFrameListeners();
    this.element.addEventListener("pointerover", (event) => this._onCombatantHoverIn(event));
    this.element.addEventListener("pointerout", (event) => this._onCombatantHoverOut(event));
    this.element.addEventListener("dblclick", (event) => this._onCombatantMouseDown(event, event.target));
    this.element.addEventListener("change", (event) => this._onChangeInput(event));
  }

  #combatantAt(node) {
    return this.viewed?.combatants.get(node.closest("[data-combatant-id]")?.dataset.combatantId);
  }

  /** A `.combat-control` names a method of the viewed combat, and is dead until that has answered. */
  async _onClickAction(_event, target) {
    if (!target.matches(".combat-control")) return;
    target.disabled = true;
    try {
      await this.viewed[target.dataset.action]?.();
    } finally {
      target.disabled = false;
    }
  }

  _onCombatCycle(_event, target) {
    return game.combats.get(target.dataset.combatId)?.activate();
  }

  async _onCombatCreate() {
    await (await Combat.implementation.create({ scene: canvas.scene.id })).activate();
  }

  _onCombatantControl(_event, target) {
    const handlers = {
      rollInitiative: this._onRollInitiative,
      toggleDefeated: this._onToggleDefeatedStatus,
      toggleHidden: this._onToggleHidden,
    };
    return handlers[target.dataset.action].call(this, this.#combatantAt(target));
  }

  _onRollInitiative(combatant) {
    return this.viewed.rollInitiative([combatant.id]);
  }

  async _onToggleDefeatedStatus(combatant) {
    const defeated = !combatant.isDefeated;
    await combatant.update({ defeated });
    await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, {
      overlay: true,
      active: defeated,
    });
  }

  _onToggleHidden(combatant) {
    return combatant.update({ hidden: !combatant.hidden });
  }

  _onChangeInput(event) {
    if (event.target.matches(".initiative-input")) this._onUpdateInitiative(event);
  }

  /** `7` and `=7` set the value, `+1` and `-1` change it, and nothing clears it. */
  _onUpdateInitiative({ target }) {
    const [combatant, text] = [this.#combatantAt(target), target.value.trim()];
    const initiative = Number(text.replace(/^=/, "")) + (/^[+-]/.test(text) ? combatant.initiative : 0);
    return Number.isFinite(initiative) ? combatant.update({ initiative: text ? initiative : null }) : undefined;
  }

  _onCombatantMouseDown(event, target) {
    const combatant = this.#combatantAt(target);
    if (!combatant?.isOwner || event.target.closest("input, button")) return;
    if (event.type === "dblclick") combatant.actor?.sheet?.render({ force: true });
    else combatant.token?.object?.control({ releaseOthers: true });
  }

  _onCombatantHoverIn(event) {
    const token = this.#combatantAt(event.target)?.token?.object;
    if (!token || !this._isTokenVisible(token)) return;
    this.#highlighted = token;
    token._onHoverIn(event, { hoverOutOthers: true });
  }

  _onCombatantHoverOut(event) {
    this.#highlighted?._onHoverOut(event);
    this.#highlighted = null;
  }

  _isTokenVisible(token) {
    return token.visible;
  }

  hoverCombatant(combatant, hover) {
    this.element.querySelector(`.combatant[data-combatant-id="${combatant.id}"]`)?.classList.toggle("hover", hover);
  }

  scrollToTurn() {
    this.element.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest" });
  }
}

function forward(method) {
  return function toMethod(...args) {
    return this[method](...args);
  };
}
