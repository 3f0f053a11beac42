import { DataField } from "../data/fields.js";
import { Hooks } from "./hooks.js";
import { fail, problem } from "./strict.js";
import { deepClone } from "./utils.js";

export class ClientSettings {
  settings = new Map();
  menus = new Map();

  register(namespace, key, config) {
    if (!namespace || !key) fail("A setting needs a namespace and a key");
    const scope = config.scope ?? "client";
    if (!["client", "world", "user"].includes(scope)) problem(`The setting ${key} has the unknown scope "${scope}"`);
    const id = `${namespace}.${key}`;
    const initial = config.default ?? (config.type instanceof DataField ? config.type.getInitialValue({}) : null);
    this.settings.set(id, { ...config, id, namespace, key, scope, default: initial });
  }

  registerMenu(namespace, key, config) {
    if (!(config.type?.prototype instanceof foundry.applications.api.ApplicationV2)) {
      fail(`The menu ${key} needs a subclass of ApplicationV2 as its type`);
    }
    this.menus.set(`${namespace}.${key}`, { ...config, namespace, key: `${namespace}.${key}` });
  }

  get(namespace, key) {
    const setting = this.#registered(namespace, key);
    const json = setting.scope === "client" ? localStorage.getItem(setting.id) : this.#stored(setting)?.value;
    return json == null ? deepClone(setting.default) : cast(setting, JSON.parse(json));
  }

  async set(namespace, key, value, options = {}) {
    const setting = this.#registered(namespace, key);
    if (value === undefined) value = setting.default;
    if (setting.type instanceof DataField) {
      value = setting.type.clean(value);
      const error = setting.type.validate(value);
      if (error) fail(`The setting ${setting.id} ${error}`);
    }
    const json = JSON.stringify(value);
    if (setting.scope === "client") {
      // Other tabs of this browser read the new value, but are not told.
      if (localStorage.getItem(setting.id) === json) return value;
      localStorage.setItem(setting.id, json);
      setting.onChange?.(this.get(namespace, key), options);
      Hooks.callAll("clientSettingChanged", setting.id, value, options);
      return value;
    }
    if (!game.ready) fail(`The world setting ${setting.id} cannot be set before the game is ready`);
    const stored = this.#stored(setting);
    if (stored) await stored.update({ value: json }, options);
    else await CONFIG.Setting.documentClass.create({ key: setting.id, value: json, user: ownerOf(setting) }, options);
    return value;
  }

  #registered(namespace, key) {
    return this.settings.get(`${namespace}.${key}`) ?? fail(`"${namespace}.${key}" is not a registered game setting`);
  }

  #stored(setting) {
    const all = game.collections.get("Setting");
    return all.find(({ key, user }) => key === setting.id && user === ownerOf(setting));
  }
}

const ownerOf = (setting) => (setting.scope === "user" ? game.userId : null);

function cast({ type }, value) {
  if (type instanceof DataField) return type.initialize(value);
  return value !== null && [String, Number, Boolean].includes(type) ? type(value) : value;
}

export class GameTime {
  #announced = 0;

  get worldTime() {
    return game.settings.get("core", "time");
  }

  get serverTime() {
    return Date.now();
  }

  initialize() {
    this.#announced = this.worldTime;
  }

  advance(seconds, options) {
    return this.set(this.worldTime + seconds, options);
  }

  async set(seconds, options) {
    if (!Number.isFinite(seconds)) fail(`World time must be a number, not ${seconds}`);
    return game.settings.set("core", "time", seconds, options);
  }

  onUpdateWorldTime(time, options, userId) {
    const delta = time - this.#announced;
    this.#announced = time;
    Hooks.callAll("updateWorldTime", time, delta, options, userId);
  }
}

export class ClientKeybindings {
  actions = new Map();

  constructor() {
    window.addEventListener("keydown", (event) => this.#onKey(event));
  }

  register(namespace, action, config) {
    if (game.users) fail("Keybindings can be registered only during the init hook");
    this.actions.set(`${namespace}.${action}`, config);
  }

  get(namespace, action) {
    const config = this.actions.get(`${namespace}.${action}`) ?? fail("This is not a registered keybind action");
    return [...(config.uneditable ?? []), ...(config.editable ?? [])];
  }

  async set(namespace, action, bindings) {
    this.get(namespace, action);
    this.actions.get(`${namespace}.${action}`).editable = bindings;
  }

  #onKey(event) {
    if (document.activeElement.matches("input, select, textarea, [contenteditable]")) return;
    const held = { Alt: event.altKey, Control: event.ctrlKey, Shift: event.shiftKey };
    const pressed = ({ key, modifiers = [] }, reserved) =>
      key === event.code &&
      Object.keys(held).every((name) => reserved.includes(name) || held[name] === modifiers.includes(name));
    for (const {
      editable = [],
      uneditable = [],
      reservedModifiers = [],
      restricted,
      onDown,
    } of this.actions.values()) {
      if (restricted && !game.user.isGM) continue;
      if (![...editable, ...uneditable].some((binding) => pressed(binding, reservedModifiers))) continue;
      if (onDown?.({ event, key: event.code, isShift: held.Shift, isControl: held.Control, isAlt: held.Alt })) {
        event.preventDefault();
        return;
      }
    }
  }
}
