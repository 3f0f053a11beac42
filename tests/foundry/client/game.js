import { DocumentSheetConfig } from "./apps/sheet-config.js";
import { JournalEntrySheet } from "./apps/sheets.js";
import { Hooks } from "./core/hooks.js";
import { Localization } from "./core/i18n.js";
import { ClientKeybindings, ClientSettings, GameTime } from "./core/settings.js";
import { V14, generation, problem } from "./core/strict.js";
import { Collection } from "./core/utils.js";
import { changes, receive, store } from "./data/backend.js";
import { CompendiumCollection } from "./data/compendium.js";
import { MODE_SETTING } from "./documents/message.js";
import { CombatEncounters, Scenes, Users } from "./documents/others.js";
import { answerQuery, noteActivity } from "./documents/user.js";

const COLLECTIONS = {
  User: ["users", Users],
  Folder: ["folders", Collection],
  Actor: ["actors", Collection],
  Item: ["items", Collection],
  Scene: ["scenes", Scenes],
  Combat: ["combats", CombatEncounters],
  JournalEntry: ["journal", Collection],
  Macro: ["macros", Collection],
  ChatMessage: ["messages", Collection],
};
const REDRAWN_BY = {
  Actor: ["actors", "combat"],
  ActiveEffect: ["combat"],
  Combat: ["combat"],
  Combatant: ["combat"],
  Token: ["combat"],
  Folder: ["actors", "items", "journal"],
  Item: ["items"],
  JournalEntry: ["journal"],
  Macro: ["hotbar"],
  User: ["hotbar", "players"],
};

function documentTypes(packages) {
  const declared = (name) =>
    packages.flatMap(({ kind, manifest }) =>
      Object.keys(manifest.documentTypes?.[name] ?? {}).map((type) =>
        kind === "module" ? `${manifest.id}.${type}` : type,
      ),
    );
  const names = ["ActiveEffect", "Actor", "ChatMessage", "Combat", "Combatant", "Item"];
  return Object.fromEntries(
    names.map((name) => [name, [...(["Actor", "Item"].includes(name) ? [] : ["base"]), ...declared(name)]]),
  );
}

export class Game {
  ready = false;
  paused = false;
  view = "game";
  release = { generation, build: V14 ? 366 : 346 };
  version = `${generation}.${this.release.build}`;
  collections = new Collection();
  clipboard = { copyPlainText: (text) => navigator.clipboard.writeText(text) };
  packs = new Collection();
  settings = new ClientSettings();
  keybindings = new ClientKeybindings();
  time = new GameTime();
  #world;
  #early = [];

  constructor(world, socket) {
    const [system, ...modules] = world.packages.map(({ manifest }) => manifest);
    this.#world = world;
    this.socket = socket;
    this.userId = world.userId;
    this.world = { id: world.worldId, title: "Test world", flags: { quirks: world.quirks } };
    this.system = { flags: {}, ...system };
    this.modules = new Collection(modules.map((manifest) => [manifest.id, { flags: {}, ...manifest, active: true }]));
    this.documentTypes = documentTypes(world.packages);
    this.i18n = new Localization(world.language, world.packages);
    // Changes that arrive while the game starts are applied just before `ready`.
    for (const [event, handler] of Object.entries({
      modifyDocument: receive,
      userActivity: noteActivity,
      userQuery: answerQuery,
    })) {
      socket.on(event, (...args) => (this.ready ? handler(...args) : this.#early.push(() => handler(...args))));
    }
  }

  get user() {
    return this.users?.current ?? null;
  }

  get combat() {
    return this.combats.viewed;
  }

  get canvas() {
    return canvas;
  }

  async initialize() {
    this.#prepareCore();
    Hooks.callAll("init");
    this.i18n.initialize();
    Hooks.callAll("i18nInit");
    this.#loadDocuments();
    Hooks.callAll("setup");
    await this.#drawInterface();
    this.ready = true;
    for (const apply of this.#early) apply();
    Hooks.callAll("ready");
  }

  #prepareCore() {
    CONFIG.time.roundTime = this.#world.roundTime;
    this.#load("Setting", new Collection());
    const onChange = (...args) => this.time.onUpdateWorldTime(...args);
    this.settings.register("core", "time", { scope: "world", type: Number, default: 0, onChange });
    this.settings.register("core", MODE_SETTING, { type: String, default: V14 ? "public" : "publicroll" });
    this.settings.register("core", "language", { type: String, default: this.#world.language });
    this.settings.register("core", "scrollingStatusText", { scope: "world", type: Boolean, default: true });
    this.settings.register("core", "gridDiagonals", { scope: "world", type: Number, default: 0 });
    this.time.initialize();
    this.keybindings.register("core", "target", {
      editable: [{ key: "KeyT" }],
      reservedModifiers: ["Shift"],
      onDown: ({ isShift }) =>
        canvas.tokens.hover?.setTarget(!canvas.tokens.hover.isTargeted, { releaseOthers: !isShift }),
    });
    DocumentSheetConfig.registerSheet(JournalEntry, "core", JournalEntrySheet);
  }

  #load(type, collection) {
    this.collections.set(type, collection);
    for (const source of this.#world.documents[type]) store(type, source._id, source);
    return collection;
  }

  #loadDocuments() {
    for (const [name, types] of Object.entries(this.documentTypes)) {
      const undeclared = Object.keys(CONFIG[name].dataModels).filter((type) => !types.includes(type));
      if (undeclared.length) problem(`No manifest declares the ${name} type "${undeclared[0]}" in documentTypes`);
    }
    for (const [type, [name, Class]] of Object.entries(COLLECTIONS)) this[name] = this.#load(type, new Class());
    for (const metadata of this.#world.packs)
      this.packs.set(metadata.id, new CompendiumCollection(metadata, this.#world.documents[metadata.id]));
    for (const id of this.#world.activeUsers) this.users.get(id).active = true;
    this._documentsReady = true;
    for (const collection of this.collections) for (const document of collection) document.reset();
  }

  async #drawInterface() {
    const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "theme-dark" : "theme-light";
    document.body.classList.add(theme, `system-${this.system.id}`);
    document.getElementById("interface").classList.add("themed", theme);
    document.addEventListener("contextmenu", (event) => event.preventDefault());
    document.addEventListener("click", ({ target }) => {
      fromUuidSync(target.closest("a[data-link]")?.dataset.uuid)?.sheet?.render({ force: true });
    });
    for (const [name, Panel] of Object.entries(CONFIG.ui)) ui[name] = new Panel();
    for (const name of ["sidebar", "players", "hotbar", "controls"]) await ui[name].render({ force: true });
    canvas.initialize();
    changes.addEventListener("change", ({ detail: { type, action, documents, options } }) => {
      const isIdle = (name) => name === "combat" && type !== "Combat" && !this.combats.size;
      const cause = { renderContext: action + type, renderData: documents.map(({ id }) => ({ _id: id })) };
      if (type !== "Combat" || options.render !== false)
        for (const name of REDRAWN_BY[type] ?? []) if (!isIdle(name)) ui[name].render(cause);
      if (!["ActiveEffect", "Actor", "AmbientLight", "Scene", "Token", "Wall"].includes(type)) return;
      canvas.tokens._draw();
      canvas.tokens.hud.render();
    });
  }
}
