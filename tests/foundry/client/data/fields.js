// `foundry.data.fields`. As in Foundry, cleaning casts, rounds and clamps; validation then refuses what is left.
import { problem } from "../core/strict.js";
import { deepClone, isPlain, mapValues } from "../core/utils.js";

export class DataField {
  static get _defaults() {
    return { required: false, nullable: false, initial: undefined, label: "", hint: "" };
  }

  constructor(options = {}) {
    const { validate, ...plain } = options;
    Object.assign(this, this.constructor._defaults, plain, { options });
  }

  get fieldPath() {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  getInitialValue(source) {
    if (this.initial !== undefined)
      return typeof this.initial === "function" ? this.initial(source) : deepClone(this.initial);
    if (!this.required) return undefined;
    return this.nullable ? null : this._empty();
  }

  clean(value, source = {}) {
    if (value === null && this.nullable) return null;
    if (value == null) value = this.getInitialValue(source);
    return value == null ? value : this._cleanType(value, source);
  }

  /** Returns what is wrong, if anything. */
  validate(value, source = {}) {
    if (value === undefined) return this.required ? "may not be undefined" : undefined;
    if (value === null) return this.nullable ? undefined : "may not be null";
    const error = this._validateType(value, source) ?? this.#validateChoice(value);
    return error ?? (this.options.validate?.(value) === false ? "is not a valid value" : undefined);
  }

  #validateChoice(value) {
    if (!this.choices || (value === "" && this.blank)) return undefined;
    const choices = typeof this.choices === "function" ? this.choices() : this.choices;
    const valid = Array.isArray(choices) ? choices.includes(value) : String(value) in choices;
    return valid ? undefined : `${value} is not a valid choice`;
  }

  initialize(value) {
    return deepClone(value);
  }

  _empty() {}

  _cleanType(value) {
    return value;
  }

  _validateType() {}
}

export class AnyField extends DataField {
  static get _defaults() {
    return { ...super._defaults, nullable: true };
  }
}

export class BooleanField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }

  _cleanType(value) {
    return typeof value === "string" ? value === "true" : Boolean(value);
  }
}

export class NumberField extends DataField {
  static get _defaults() {
    return { ...super._defaults, nullable: true };
  }

  _cleanType(value) {
    if (value === "" && this.nullable) return null;
    return Math.clamp(this.integer ? Math.round(value) : Number(value), this.min ?? -Infinity, this.max ?? Infinity);
  }

  _validateType(value) {
    if (!Number.isFinite(value)) return "must be a finite number";
    return this.positive && value <= 0 ? "must be a positive number" : undefined;
  }
}

export class StringField extends DataField {
  static get _defaults() {
    return { ...super._defaults, blank: true, trim: true };
  }

  constructor(options = {}) {
    super(options.choices ? { blank: false, ...options } : options);
  }

  _empty() {
    return this.blank ? "" : undefined;
  }

  _cleanType(value) {
    if (typeof value === "object") problem(`${this.fieldPath} is text, but was given an object`);
    return this.trim ? String(value).trim() : String(value);
  }

  _validateType(value) {
    return value === "" && !this.blank ? "may not be a blank string" : undefined;
  }
}

export class HTMLField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }
}

export class FilePathField extends StringField {
  static get _defaults() {
    return { ...super._defaults, nullable: true, blank: false, initial: null };
  }

  _validateType(value) {
    const isImage = /\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(\?.*)?$/i.test(value);
    return isImage || (this.base64 && value.startsWith("data:image/")) ? undefined : "has no valid file extension";
  }
}

export class DocumentIdField extends StringField {
  static get _defaults() {
    return { ...super._defaults, required: true, nullable: true };
  }

  _cleanType(value) {
    return value.id ?? String(value);
  }

  _validateType(value) {
    return /^[A-Za-z0-9]{16}$/.test(value) ? undefined : `"${value}" is no valid 16-character alphanumeric id`;
  }
}

/** Stores an id, and reads as the document. */
export class ForeignDocumentField extends DocumentIdField {
  constructor(documentName, options) {
    super(options);
    this.documentName = documentName.documentName ?? documentName;
  }

  initialize(id) {
    return this.idOnly ? id : () => game.collections.get(this.documentName)?.get(id) ?? null;
  }
}

export class ObjectField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  _empty() {
    return {};
  }

  _cleanType(value) {
    return value.toObject instanceof Function ? value.toObject() : value;
  }

  _validateType(value) {
    return isPlain(value) ? undefined : "must be an object";
  }
}

function firstError(entries) {
  const [key, error] = entries.find(([, found]) => found) ?? [];
  return error && `${key}: ${error}`;
}

export class TypedObjectField extends ObjectField {
  constructor(element, options) {
    super(options);
    this.element = Object.assign(element, { parent: this });
  }

  _cleanType(value) {
    return isPlain(value) ? mapValues(value, (inner) => this.element.clean(inner)) : value;
  }

  _validateType(value) {
    return (
      super._validateType(value) ?? firstError(Object.entries(mapValues(value, (each) => this.element.validate(each))))
    );
  }

  initialize(value, model) {
    return value && mapValues(value, (inner) => this.element.initialize(inner, model));
  }
}

export class SchemaField extends ObjectField {
  constructor(fields, options) {
    super(options);
    this.fields = fields;
    for (const [name, field] of Object.entries(fields)) {
      if (field.parent) problem(`The field "${name}" already belongs to another schema`);
      Object.assign(field, { name, parent: this });
    }
  }

  has(name) {
    return name in this.fields;
  }

  get(name) {
    return this.fields[name];
  }

  getField(path) {
    return path.split(".").reduce((field, name) => field?.fields?.[name], this);
  }

  _cleanType(given) {
    const value = super._cleanType(given);
    if (!isPlain(value)) return value;
    for (const key of Object.keys(value)) {
      if (!this.has(key))
        problem(`The schema has no "${[this.fieldPath, key].filter(Boolean).join(".")}"; Foundry drops it`);
    }
    const cleaned = Object.entries(mapValues(this.fields, (field, name) => field.clean(value[name], value)));
    return Object.fromEntries(cleaned.filter(([, inner]) => inner !== undefined));
  }

  _validateType(value) {
    const errors = () => Object.entries(mapValues(this.fields, (field, name) => field.validate(value[name], value)));
    return super._validateType(value) ?? firstError(errors());
  }

  initialize(value, model) {
    return value && mapValues(this.fields, (field, name) => field.initialize(value[name], model));
  }
}

export class EmbeddedDataField extends SchemaField {
  constructor(model, options) {
    super(model.defineSchema(), options);
    this.model = model;
  }

  initialize(value, parent) {
    return value && new this.model(value, { parent });
  }
}

export class ArrayField extends DataField {
  static get _defaults() {
    return { ...super._defaults, required: true };
  }

  constructor(element, options) {
    super(options);
    this.element = Object.assign(element, { parent: this });
  }

  _empty() {
    return [];
  }

  /** Form data such as `list.0.name` arrives as an object, and replaces the whole array. */
  _cleanType(value) {
    const list = isPlain(value)
      ? Object.assign([], value)
      : value instanceof Set || Array.isArray(value)
        ? value
        : [value];
    return Array.from(list, (inner) => this.element.clean(inner));
  }

  _validateType(value) {
    return firstError(value.map((inner, index) => [index, this.element.validate(inner)]));
  }

  initialize(value, model) {
    return value?.map((inner) => this.element.initialize(inner, model));
  }
}

export class SetField extends ArrayField {
  initialize(value, model) {
    return value && new Set(super.initialize(value, model));
  }
}
