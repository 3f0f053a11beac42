import { deepClone, getProperty } from "../core/utils.js";
import { applyChanges } from "../data/changes.js";
import { Document, EmbeddedCollectionField, nameField, ownershipField } from "../data/document.js";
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

const number = (initial, choices) => new NumberField({ required: true, nullable: false, initial, choices });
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
      hidden: new BooleanField(),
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

export class WallDocument extends Document {
  static metadata = { name: "Wall", embedded: {} };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      c: new ArrayField(number(0)),
      sight: number(20, [0, 10, 20, 30, 40]),
      door: number(0, [0, 1, 2]),
      ds: number(0, [0, 1, 2]),
    };
  }
}

export class Scene extends Document {
  static metadata = { name: "Scene", embedded: { Token: "tokens", Wall: "walls" } };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: nameField(),
      active: new BooleanField(),
      ownership: ownershipField(),
      tokenVision: new BooleanField({ initial: true }),
      environment: new SchemaField({ globalLight: new SchemaField({ enabled: new BooleanField() }) }),
      tokens: new EmbeddedCollectionField("Token"),
      walls: new EmbeddedCollectionField("Wall"),
    };
  }

  get isView() {
    return this === canvas.scene;
  }

  async view() {
    canvas._show(this);
    return this;
  }

  get grid() {
    return {
      size: 100,
      distance: game.system.grid?.distance ?? 1,
      getTopLeftPoint: ({ x, y }) => ({ x: x - (x % 100), y: y - (y % 100) }),
    };
  }

  get dimensions() {
    return { size: 100, sceneX: 0, sceneY: 0, sceneWidth: 1100, sceneHeight: 800, width: 1100, height: 800 };
  }
}
