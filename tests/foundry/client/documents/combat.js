import { DialogV2 } from "../apps/dialog.js";
import { Roll } from "../core/dice.js";
import { Hooks } from "../core/hooks.js";
import { V14, deprecated } from "../core/strict.js";
import { escapeHTML } from "../core/utils.js";
import { Document, EmbeddedCollectionField, typeFields } from "../data/document.js";
import {
  BooleanField,
  DocumentIdField,
  FilePathField,
  ForeignDocumentField,
  NumberField,
  StringField,
} from "../data/fields.js";

export class Combatant extends Document {
  static metadata = { name: "Combatant", embedded: {} };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...typeFields("Combatant", "base"),
      actorId: new DocumentIdField(),
      tokenId: new DocumentIdField(),
      sceneId: new DocumentIdField(),
      name: new StringField(),
      img: new FilePathField(),
      initiative: new NumberField({ required: true }),
      hidden: new BooleanField(),
      defeated: new BooleanField(),
    };
  }

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }

  get isNPC() {
    return !this.actor || !this.hasPlayerOwner;
  }

  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }

  get visible() {
    return this.isOwner || !this.hidden;
  }

  get players() {
    return game.users.filter((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  prepareDerivedData() {
    this.name ||= this.token?.name ?? this.actor?.name ?? "Unknown";
    this.img ||= this.token?.texture.src ?? this.actor?.img ?? Actor.DEFAULT_ICON;
  }

  _getInitiativeFormula() {
    return String(CONFIG.Combat.initiative.formula || game.system.initiative);
  }

  getInitiativeRoll(formula) {
    return new Roll(formula || this._getInitiativeFormula(), this.actor?.getRollData() ?? {});
  }

  async rollInitiative(formula) {
    return this.update({ initiative: (await this.getInitiativeRoll(formula).evaluate()).total });
  }
}

export class Combat extends Document {
  static metadata = { name: "Combat", embedded: { Combatant: "combatants" } };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...typeFields("Combat", "base"),
      scene: new ForeignDocumentField("Scene"),
      combatants: new EmbeddedCollectionField("Combatant"),
      active: new BooleanField(),
      round: new NumberField({ required: true, nullable: false, integer: true, min: 0, initial: 0 }),
      turn: new NumberField({ required: true, integer: true, min: 0 }),
    };
  }

  get combatant() {
    return this.turn === null ? null : this.turns[this.turn];
  }

  get nextCombatant() {
    return this.turns[(this.turn + 1) % this.turns.length];
  }

  get started() {
    return this.round > 0;
  }

  get isActive() {
    return this.active;
  }

  get visible() {
    return true;
  }

  prepareDerivedData() {
    this.setupTurns();
    this.current ??= this._getCurrentState();
  }

  setupTurns() {
    return (this.turns = this.combatants.contents.sort(this._sortCombatants));
  }

  _sortCombatants(a, b) {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id > b.id ? 1 : -1);
  }

  _getCurrentState(combatant = this.combatant) {
    return {
      round: this.round,
      turn: this.turn,
      combatantId: combatant?.id ?? null,
      tokenId: combatant?.tokenId ?? null,
    };
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(({ tokenId }) => tokenId === (token.id ?? token));
  }

  getCombatantsByActor(actor) {
    if (actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(({ actorId }) => actorId === (actor.id ?? actor));
  }

  getCombatantByToken(token) {
    if (V14) deprecated("getCombatantByToken", "getCombatantsByToken");
    return this.getCombatantsByToken(token)[0] ?? null;
  }

  getTimeDelta(fromRound, fromTurn, toRound, toTurn) {
    const rounds = Math.max(toRound, 1) - Math.max(fromRound, 1);
    const turns = rounds * this.turns.length + (toTurn ?? 0) - (fromTurn ?? 0);
    return rounds * CONFIG.time.roundTime + turns * CONFIG.time.turnTime;
  }

  async activate() {
    const others = game.combats.filter((combat) => combat.active && combat !== this);
    const updates = [...others.map(({ id }) => ({ _id: id, active: false })), { _id: this.id, active: true }];
    return this.constructor.updateDocuments(updates);
  }

  async startCombat() {
    const data = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, data);
    await this.update(data);
    return this;
  }

  async _step(hook, direction, round, turn) {
    const data = { round, turn };
    const options = { direction, worldTime: { delta: this.getTimeDelta(this.round, this.turn, round, turn) } };
    Hooks.callAll(hook, this, data, options);
    await this.update(data, options);
    return this;
  }

  async nextRound() {
    return this._step("combatRound", 1, this.round + 1, this.turns.length ? 0 : null);
  }

  async previousRound() {
    if (this.round === 0) return this;
    return this._step(
      "combatRound",
      -1,
      this.round - 1,
      this.round > 1 && this.turns.length ? this.turns.length - 1 : null,
    );
  }

  async nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return this.round === 0 || turn >= this.turns.length
      ? this.nextRound()
      : this._step("combatTurn", 1, this.round, turn);
  }

  async previousTurn() {
    return this.turn ? this._step("combatTurn", -1, this.round, this.turn - 1) : this.previousRound();
  }

  async endCombat() {
    await DialogV2.confirm({
      window: { title: "End Encounter?" },
      content: "<p>End this encounter and empty the tracker?</p>",
      yes: { callback: () => this.delete() },
    });
    return this;
  }

  async setInitiative(id, value) {
    await this.combatants.get(id, { strict: true }).update({ initiative: value });
  }

  async resetAll() {
    await this.updateEmbeddedDocuments(
      "Combatant",
      this.combatants.map(({ id }) => ({ _id: id, initiative: null })),
    );
    return this;
  }

  async rollInitiative(ids, { formula = null } = {}) {
    const updates = [];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      updates.push({ _id: combatant.id, initiative: roll.total });
      const whisper = combatant.hidden ? ChatMessage.getWhisperRecipients("GM") : [];
      const speaker = ChatMessage.getSpeaker({ actor: combatant.actor, token: combatant.token });
      await roll.toMessage({ speaker, whisper, flavor: `${escapeHTML(combatant.name)} rolls for Initiative!` });
    }
    await this.updateEmbeddedDocuments("Combatant", updates);
    return this;
  }

  _unrolled() {
    return this.combatants.filter((combatant) => combatant.isOwner && combatant.initiative === null);
  }

  async rollAll(options) {
    return this.rollInitiative(
      this._unrolled().map(({ id }) => id),
      options,
    );
  }

  async rollNPC(options) {
    return this.rollInitiative(
      this._unrolled()
        .filter(({ isNPC }) => isNPC)
        .map(({ id }) => id),
      options,
    );
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    [this.previous, this.current] = [this.current, this._getCurrentState()];
    const moved = ["round", "turn", "combatantId"].some((key) => this.previous[key] !== this.current[key]);
    if (moved && options.turnEvents !== false) this._manageTurnEvents();
  }

  async _manageTurnEvents() {
    const { previous, current } = this;
    const forward =
      current.round > previous.round || (current.round === previous.round && current.turn > previous.turn);
    if (game.user.isActiveGM && forward) {
      const before = this.combatants.get(previous.combatantId);
      if (before) await this._onEndTurn(before, { ...previous, skipped: false });
      for (let round = previous.round; round < current.round; round++) {
        if (round > 0) await this._onEndRound({ round, skipped: round > previous.round });
        await this._onStartRound({ round: round + 1, skipped: round + 1 < current.round });
      }
      if (this.combatant) await this._onStartTurn(this.combatant, { ...current, skipped: false });
      await this.combatant?.token?.clearMovementHistory();
    }
    Hooks.callAll("combatTurnChange", this, previous, current);
  }

  async _onEndTurn() {}

  async _onEndRound() {}

  async _onStartRound() {}

  async _onStartTurn() {}

  /** When the order changes, the turn's number follows the combatant whose turn it is. */
  _keepTurn(userId) {
    if (!this.started || userId !== game.userId || !this.turns.length) return;
    const index = this.turns.findIndex(({ id }) => id === this.current.combatantId);
    this.update({ turn: index >= 0 ? index : Math.min(this.turn, this.turns.length - 1) }, { turnEvents: false });
  }

  _onCreateDescendantDocuments(...args) {
    this._keepTurn(args.at(-1));
  }

  _onUpdateDescendantDocuments(...args) {
    this._keepTurn(args.at(-1));
  }

  _onDeleteDescendantDocuments(...args) {
    this._keepTurn(args.at(-1));
  }
}
