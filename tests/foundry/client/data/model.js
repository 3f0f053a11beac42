import { fail } from "../core/strict.js";
import { deepClone, duplicate, expandObject, mapValues } from "../core/utils.js";
import { applyChanges, changesBetween, fromPackage, toPackage } from "./changes.js";
import { ObjectField, SchemaField } from "./fields.js";

const schemas = new WeakMap();

export class DataModel {
  static LOCALIZATION_PREFIXES = [];

  constructor(data = {}, { parent = null, ...options } = {}) {
    Object.defineProperty(this, "parent", { value: parent });
    Object.defineProperty(this, "_source", { value: this.constructor._checked(data), writable: true });
    this._initialize(options);
  }

  static defineSchema() {
    return fail(`${this.name} must define its schema`);
  }

  static get schema() {
    if (!schemas.has(this)) schemas.set(this, new SchemaField(this.defineSchema()));
    return schemas.get(this);
  }

  static migrateData(source) {
    return source;
  }

  static cleanData(source = {}) {
    return this.schema.clean(source);
  }

  static validateJoint() {}

  /** The data as it would be stored: migrated, cleaned, valid, and plain JSON. */
  static _checked(data) {
    const source = this.cleanData(this.migrateData(data instanceof DataModel ? data.toObject() : deepClone(data)));
    const error = this.schema.validate(source);
    if (error) fail(`${this.name} validation error: ${error}`);
    this.validateJoint(source);
    return duplicate(source);
  }

  get schema() {
    return this.constructor.schema;
  }

  _initialize() {
    for (const [name, field] of Object.entries(this.schema.fields)) {
      const value = field.initialize(this._source[name], this);
      const access = typeof value === "function" ? { get: value } : { value, writable: true };
      Object.defineProperty(this, name, { ...access, configurable: true, enumerable: true });
    }
  }

  reset() {
    this._initialize();
  }

  updateSource(changes = {}, options = {}) {
    const { source, diff } = this._preview(changes, options);
    if (!options.dryRun) {
      this._source = source;
      this._initialize();
    }
    return toPackage(diff);
  }

  _preview(given, { recursive = true, diff = true } = {}) {
    const changes = fromPackage(expandObject(given));
    const base = deepClone(this._source);
    if (!recursive) for (const key of Object.keys(changes)) delete base[key];
    const source = this.constructor._checked(applyChanges(base, changes));
    return { source, diff: changesBetween(this._source, source, diff ? {} : changes) };
  }

  toObject(source = true) {
    if (source) return deepClone(this._source);
    return duplicate(mapValues(this.schema.fields, (_, name) => this[name]?.toObject?.(false) ?? this[name]));
  }

  toJSON() {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData() {}

  prepareDerivedData() {}

  async _preCreate() {}

  async _preUpdate() {}

  async _preDelete() {}

  _onCreate() {}

  _onUpdate() {}

  _onDelete() {}
}

/** A document's `system`, shaped by the model that a package registered for the document's type. */
export class TypeDataField extends ObjectField {
  constructor(documentName) {
    super();
    this.documentName = documentName;
  }

  #model(source) {
    return CONFIG[this.documentName].dataModels[source.type];
  }

  _cleanType(given, source) {
    const model = this.#model(source);
    const value = super._cleanType(given);
    return model ? model.cleanData(model.migrateData(value)) : value;
  }

  _validateType(value, source) {
    return this.#model(source)?.schema.validate(value) ?? super._validateType(value);
  }

  initialize(value, parent) {
    const Model = this.#model(parent._source);
    return Model ? new Model(value, { parent }) : deepClone(value);
  }
}
