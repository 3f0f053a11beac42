import { DialogV2 } from "../apps/dialog.js";
import { sheetClassFor } from "../apps/sheet-config.js";
import { V14, fail } from "../core/strict.js";
import { Collection, ForcedDeletion, getProperty, isPlain, mergeObject } from "../core/utils.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./backend.js";
import { ArrayField, DocumentIdField, ObjectField, StringField } from "./fields.js";
import { DataModel, TypeDataField } from "./model.js";

export const LEVELS = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

export const nameField = () => new StringField({ required: true, blank: false });
export const ownershipField = () => new ObjectField({ initial: { default: 0 } });

export function typeFields(documentName, initial) {
  const type = new StringField({ required: true, initial, choices: () => game.documentTypes[documentName] });
  return { type, system: new TypeDataField(documentName) };
}

class FlagsField extends ObjectField {
  _validateType(flags) {
    const wrong = Object.keys(flags).find((scope) => !/^[\w-]+$/.test(scope) || !isPlain(flags[scope]));
    return wrong && `"${wrong}" must be a package's id that holds an object`;
  }
}

export class EmbeddedCollectionField extends ArrayField {
  constructor(documentName) {
    super(new ObjectField());
    this.documentName = documentName;
  }

  _cleanType(list) {
    return list.map((source) => CONFIG[this.documentName].documentClass._checked(source));
  }

  /** Keeps the collection and its documents, so that references stay good. */
  initialize(sources, parent) {
    const collection = parent[this.name] ?? new Collection();
    const known = new Map(collection.entries());
    collection.clear();
    sources.forEach((source, index) => {
      const child = known.get(source._id)?._adopt(source);
      collection.set(source._id ?? index, child ?? new CONFIG[this.documentName].documentClass(source, { parent }));
    });
    return collection;
  }
}

export class Document extends DataModel {
  static metadata = { name: "Document", embedded: {} };

  static defineSchema() {
    return { _id: new DocumentIdField(), flags: new FlagsField(), _stats: new ObjectField() };
  }

  static get documentName() {
    return this.metadata.name;
  }

  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }

  static _forServer(data) {
    return data;
  }

  static async create(data, options) {
    const created = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? created : created[0];
  }

  /** V14's opens the new document's sheet itself, and so throws if a hook has stopped the creation. */
  static async createDialog(data = {}, options = {}) {
    const { documentName } = this;
    const types = game.documentTypes[documentName]?.filter((name) => name !== "base") ?? [];
    const option = (type) =>
      `<option value="${type}">${game.i18n.localize(CONFIG[documentName].typeLabels[type] ?? type)}</option>`;
    const content = `<div class="form-group"><label>Name</label><input type="text" name="name" autofocus></div>
      ${types.length ? `<select name="type" ${types.length > 1 ? "" : "hidden"}>${types.map(option).join("")}</select>` : ""}`;
    const entered = await DialogV2.input({ window: { title: `Create ${documentName}` }, content });
    if (!entered) return null;
    const created = await this.create({ ...data, ...entered }, { ...options, renderSheet: !V14 });
    if (V14) created.sheet?.render({ force: true });
    return created;
  }

  static createDocuments(list = [], options = {}) {
    return createDocuments(this.implementation, list, options);
  }

  static updateDocuments(list = [], options = {}) {
    return updateDocuments(this.implementation, list, options);
  }

  static deleteDocuments(ids = [], options = {}) {
    return deleteDocuments(this.implementation, ids, options);
  }

  static async fromDropData({ uuid, data }) {
    return data ? new this.implementation(data) : fromUuid(uuid);
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get id() {
    return this._id;
  }

  get uuid() {
    if (this.pack && !this.parent) return game.packs.get(this.pack).getUuid(this.id);
    return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join(".");
  }

  get link() {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }

  get inCompendium() {
    return this.pack !== null;
  }

  get isEmbedded() {
    return this.parent !== null;
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get permission() {
    return game.user.isGM ? LEVELS.OWNER : this.getUserLevel(game.user);
  }

  get limited() {
    return this.permission === LEVELS.LIMITED;
  }

  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get sheet() {
    const Sheet = sheetClassFor(this);
    return (this._sheet ??= Sheet && new Sheet({ document: this }));
  }

  getUserLevel(user = game.user) {
    if (this.pack) return LEVELS.OBSERVER;
    if (!this.ownership) return this.parent?.getUserLevel(user) ?? LEVELS.NONE;
    return this.ownership[user.id] ?? this.ownership.default ?? LEVELS.NONE;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = LEVELS[permission] ?? permission;
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  canUserModify(user) {
    return this.testUserPermission(user, "OWNER");
  }

  _initialize({ pack = this.parent?.pack ?? null } = {}) {
    if (!this.apps)
      Object.defineProperties(this, {
        apps: { value: {} },
        pack: { value: pack },
        _sheet: { value: null, writable: true },
      });
    super._initialize();
    if (game._documentsReady) this.prepareData();
  }

  _adopt(source) {
    this._source = this.constructor._checked(source);
    this._initialize();
    return this;
  }

  prepareData() {
    this.system?.prepareBaseData?.();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this.system?.prepareDerivedData?.();
    this.prepareDerivedData();
  }

  prepareBaseData() {}

  prepareEmbeddedDocuments() {}

  prepareDerivedData() {}

  clone(changes = {}, { keepId = false } = {}) {
    const source = mergeObject(this.toObject(), { ...changes, _id: keepId ? this.id : null });
    return new this.constructor(source, { parent: this.parent });
  }

  toCompendium(_pack, { keepId = false } = {}) {
    const { _id, folder: _folder, sort: _sort, ownership, ...data } = this.toObject();
    return { ...data, ...(keepId && { _id }), ownership: { default: ownership.default } };
  }

  /** Replaces all but the document's place and owners. No `pre` hook is asked, and none tells of embedded documents. */
  async importFromJSON(json) {
    const { _id, folder, sort, ownership } = this._source;
    const data = new this.constructor({ ...JSON.parse(json), _id, folder, sort, ownership }).toObject();
    await this.update(data, { diff: false, recursive: false, noHook: true });
    return this;
  }

  get #place() {
    return { parent: this.parent, ...(this.pack && { pack: this.pack }) };
  }

  async update(data = {}, options = {}) {
    return (await this.constructor.updateDocuments([{ ...data, _id: this.id }], { ...options, ...this.#place }))[0];
  }

  async delete(options = {}) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, ...this.#place }))[0];
  }

  getFlag(scope, key) {
    return getProperty(this.flags[checkedScope(scope)], key);
  }

  async setFlag(scope, key, value) {
    return this.update({ flags: { [checkedScope(scope)]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    const path = `flags.${checkedScope(scope)}.${key}`;
    return this.update(V14 ? { [path]: new ForcedDeletion() } : { [path.replace(/[^.]+$/, "-=$&")]: null });
  }

  getEmbeddedCollection(name) {
    const collection = this[this.constructor.metadata.embedded[name] ?? name];
    return collection instanceof Collection ? collection : fail(`${name} is not embedded in ${this.documentName}`);
  }

  getEmbeddedDocument(name, id, options) {
    return this.getEmbeddedCollection(name).get(id, options);
  }

  async createEmbeddedDocuments(name, list, options) {
    return CONFIG[name].documentClass.createDocuments(list, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(name, list, options) {
    return CONFIG[name].documentClass.updateDocuments(list, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(name, ids, options) {
    return CONFIG[name].documentClass.deleteDocuments(ids, { ...options, parent: this });
  }

  toDragData() {
    return { type: this.documentName, uuid: this.uuid };
  }

  render(force = false, options = {}) {
    for (const app of Object.values(this.apps)) app.render({ ...options, force });
  }

  async _preCreate(...args) {
    return this.system?._preCreate?.(...args);
  }

  async _preUpdate(...args) {
    return this.system?._preUpdate?.(...args);
  }

  async _preDelete(...args) {
    return this.system?._preDelete?.(...args);
  }

  _onCreate(data, options, userId) {
    if (options.renderSheet && userId === game.userId) this.sheet?.render({ force: true });
    this.system?._onCreate?.(data, options, userId);
  }

  _onUpdate(changed, options, userId) {
    if (options.render !== false) this.render();
    this.system?._onUpdate?.(changed, options, userId);
  }

  _onDelete(options, userId) {
    for (const app of Object.values(this.apps)) app.close();
    this.system?._onDelete?.(options, userId);
  }

  _onCreateDescendantDocuments() {
    this.render();
  }

  _onUpdateDescendantDocuments() {
    this.render();
  }

  _onDeleteDescendantDocuments() {
    this.render();
  }
}

function checkedScope(scope) {
  const valid = ["core", "world", game.system.id].includes(scope) || game.modules.has(scope);
  return valid ? scope : fail(`Flag scope "${scope}" is not valid or not currently active`);
}
