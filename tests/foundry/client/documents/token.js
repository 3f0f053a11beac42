import { Hooks } from "../core/hooks.js";
import { V14 } from "../core/strict.js";
import { deepClone, getProperty, randomID } from "../core/utils.js";
import { applyChanges } from "../data/changes.js";
import { Document } from "../data/document.js";
import {
  ArrayField,
  BooleanField,
  DocumentIdField,
  FilePathField,
  NumberField,
  ObjectField,
  SchemaField,
  StringField,
} from "../data/fields.js";
import { DataModel } from "../data/model.js";

export const DEFAULT_LEVEL = "defaultLevel0000";
const GLIDE_MS = 300;

export const number = (initial, choices) => new NumberField({ required: true, nullable: false, initial, choices });
export const lightField = () => new SchemaField({ dim: number(0), bright: number(0) });
const displayMode = () => number(0, [0, 10, 20, 30, 40, 50]);
const barField = (manifestKey) =>
  new SchemaField({
    attribute: new StringField({ required: true, nullable: true, initial: () => game.system[manifestKey] ?? null }),
  });

/** What a token shares with an actor's prototype token. */
export const appearanceFields = () => ({
  name: new StringField({ required: true }),
  actorLink: new BooleanField(),
  displayName: displayMode(),
  displayBars: displayMode(),
  disposition: number(-1, [-2, -1, 0, 1]),
  width: number(1),
  height: number(1),
  texture: new SchemaField({ src: new FilePathField({ initial: "icons/svg/mystery-man.svg" }) }),
  sight: new SchemaField({
    enabled: new BooleanField(),
    range: new NumberField({ required: true, nullable: true, initial: 0 }),
  }),
  light: lightField(),
  bar1: barField("primaryTokenAttribute"),
  bar2: barField("secondaryTokenAttribute"),
  flags: new ObjectField(),
});

/** The base actor's source with a token's delta laid over it. */
function withDelta(base, { effects = [], items = [], ...changes }) {
  const overlay = (inherited, own) => [
    ...inherited.filter(({ _id }) => !own.some((entry) => entry._id === _id)),
    ...own.filter((entry) => !entry._tombstone),
  ];
  const source = applyChanges(deepClone(base), changes);
  return { ...source, effects: overlay(base.effects, effects), items: overlay(base.items, items) };
}

/** The unlinked tokens whose actor has been built, which happens on its first use and is slow in Foundry. */
export const builtActors = [];

export class TokenDocument extends Document {
  static metadata = { name: "Token", embedded: {} };

  static defineSchema() {
    return {
      ...appearanceFields(),
      ...super.defineSchema(),
      actorId: new DocumentIdField(),
      delta: new ObjectField(),
      x: number(0),
      y: number(0),
      elevation: number(0),
      ...(V14 && { level: new DocumentIdField({ initial: DEFAULT_LEVEL }) }),
      hidden: new BooleanField(),
      _movementHistory: new ArrayField(new ObjectField()),
    };
  }

  static async createCombatants(tokens, { combat = game.combat } = {}) {
    combat ??= await Combat.implementation.create({ scene: canvas.scene.id, active: true });
    const entries = tokens
      .filter((token) => !combat.getCombatantsByToken(token).length)
      .map((token) => ({ tokenId: token.id, sceneId: token.parent.id, actorId: token.actorId, hidden: token.hidden }));
    return combat.createEmbeddedDocuments("Combatant", entries);
  }

  get baseActor() {
    return game.actors?.get(this.actorId) ?? null;
  }

  get actor() {
    if (this.actorLink || !this.baseActor) return this.baseActor;
    if (!this._ownActor) {
      builtActors.push(this.uuid);
      this._ownActor = new CONFIG.Actor.documentClass(this._ownSource(), { parent: this });
    }
    return this._ownActor;
  }

  get isLinked() {
    return this.actorLink;
  }

  get object() {
    return canvas.tokens?.get(this.id) ?? null;
  }

  get combatant() {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  get isSecret() {
    return this.disposition === CONST.TOKEN_DISPOSITIONS.SECRET && !this.testUserPermission(game.user, "OBSERVER");
  }

  getSize({ width = this.width, height = this.height } = {}) {
    return this.parent.grid._sizeOf({ width, height });
  }

  getCenterPoint({ x = this.x, y = this.y, elevation = this.elevation, ...shape } = {}) {
    const { width, height } = this.getSize(shape);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  getOccupiedGridSpaceOffsets({ x = this.x, y = this.y, width = this.width, height = this.height } = {}) {
    const { grid } = this.parent;
    const cells = grid
      ._cellsOf({ width, height })
      .map((middle) => grid.getOffset({ x: x + middle.x, y: y + middle.y }));
    return V14 ? cells.map((cell) => ({ ...cell, k: 0 })) : cells;
  }

  get movementHistory() {
    return this._movementHistory;
  }

  measureMovementPath(waypoints) {
    const { grid } = this.parent;
    const [first = { x: 0, y: 0 }] = grid._cellsOf(this);
    return grid.measurePath(waypoints.map(({ x, y }) => ({ x: x + first.x, y: y + first.y })));
  }

  async clearMovementHistory() {
    await this.update({ _movementHistory: [] });
  }

  /** Only a combatant of the started combat has a history. */
  async _preUpdate(changed, ...rest) {
    const { x, y, elevation, _movementHistory: history } = this._source;
    const [from, movementId] = [{ x, y, elevation }, randomID()];
    const to = { x: changed.x ?? x, y: changed.y ?? y, elevation: changed.elevation ?? elevation };
    if (JSON.stringify(from) !== JSON.stringify(to) && this.inCombat && game.combat.started)
      changed._movementHistory = [
        ...history,
        ...(history.length ? [to] : [from, to]).map((at) => ({ ...at, movementId })),
      ];
    return super._preUpdate(changed, ...rest);
  }

  _onUpdate(changed, ...rest) {
    super._onUpdate(changed, ...rest);
    if ("_movementHistory" in changed) Hooks.callAll("recordToken", this);
  }

  /** While a token glides, only its `_source` has the new place. */
  _adopt(source) {
    const { x, y } = this._source;
    if (this.object && ((source.x ?? 0) !== x || (source.y ?? 0) !== y)) {
      this._leaving = { x, y };
      setTimeout(() => Object.assign(this, { _leaving: null, x: this._source.x, y: this._source.y }), GLIDE_MS);
    }
    return Object.assign(super._adopt(source), this._leaving);
  }

  _ownSource() {
    return withDelta(this.baseActor._source, this._source.delta);
  }

  _initialize() {
    super._initialize();
    // The delta is as lazy as the actor, and brings it along.
    const { delta } = this;
    Object.defineProperty(this, "delta", { get: () => (this.actor?.isToken ? delta : null) });
    this._followBase(this.actorId);
  }

  _followBase(actorId) {
    if (actorId === this.actorId && this.baseActor) this._ownActor?._adopt(this._ownSource());
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  hasStatusEffect(statusId) {
    return this.actor?.statuses.has(statusId) ?? false;
  }

  /** Bars read the actor's `system`, never its flags. */
  getBarAttribute(barName, { alternative } = {}) {
    const attribute = alternative || this[barName]?.attribute;
    const system = this.actor?.system;
    const data = attribute && system ? getProperty(system, attribute) : undefined;
    const isStored = (path) => !(system instanceof DataModel) || system.schema.getField(path) instanceof NumberField;
    if (typeof data === "number") return { type: "value", attribute, value: data, editable: isStored(attribute) };
    if (data?.value === undefined || data.max === undefined) return null;
    const [value, max] = [data.value, data.max].map((amount) => parseInt(amount || 0));
    return { type: "bar", attribute, value, max, editable: isStored(`${attribute}.value`) };
  }

  async toggleCombatant({ active = !this.inCombat } = {}) {
    if (active) await this.constructor.createCombatants([this]);
    else await this.combatant?.delete();
    return this.inCombat;
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    for (const app of Object.values(this._ownActor?.apps ?? {})) app.close();
    if (userId !== game.userId) return;
    for (const combat of game.combats) combat.getCombatantsByToken(this).forEach((combatant) => combatant.delete());
  }
}
