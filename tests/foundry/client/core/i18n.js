import { problem } from "./strict.js";
import { expandObject, getProperty, mergeObject } from "./utils.js";

const CORE = { Cancel: "Cancel", Close: "Close", Confirm: "Confirm", No: "No", Save: "Save", Yes: "Yes" };
const KEY = /^[\w-]+(\.[\w-]+)+$/;

export class Localization {
  translations = {};
  #fallback = {};
  #namespaces = new Set();
  #packages;

  constructor(lang, packages) {
    this.lang = lang;
    this.#packages = packages;
    const files = packages.flatMap(({ translations }) => Object.values(translations).flat());
    for (const file of files) for (const key of Object.keys(file)) this.#namespaces.add(key.split(".")[0]);
  }

  /** Runs after `init`, so that nothing is translated before `i18nInit`. */
  initialize() {
    const load = (lang) =>
      this.#packages
        .flatMap(({ translations }) => translations[lang] ?? [])
        .reduce((all, file) => mergeObject(all, expandObject(file)), { ...CORE });
    this.translations = load(this.lang);
    this.#fallback = load("en");
    document.documentElement.lang = this.lang;
  }

  has(key, fallback = true) {
    return [this.translations, fallback ? this.#fallback : {}].some((all) => typeof getProperty(all, key) === "string");
  }

  localize(key) {
    return this.#lookUp(key);
  }

  format(key, data = {}) {
    return this.#lookUp(key).replace(/{([^}]+)}/g, (_, name) => {
      if (data[name] === undefined) problem(`The text "${key}" needs a value for {${name}}`);
      return data[name];
    });
  }

  #lookUp(key) {
    if (this.has(key, false)) return getProperty(this.translations, key);
    if (KEY.test(key) && this.#namespaces.has(key.split(".")[0])) problem(`No "${this.lang}" translation of ${key}`);
    return this.has(key) ? getProperty(this.#fallback, key) : key;
  }

  getListFormatter({ style = "long", type = "conjunction" } = {}) {
    return new Intl.ListFormat(this.lang, { style, type });
  }
}
