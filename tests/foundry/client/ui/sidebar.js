import { ApplicationV2 } from "../apps/application.js";
import { Hooks } from "../core/hooks.js";
import { element, icon, iconButton } from "../core/html.js";
import { BooleanField, NumberField } from "../data/fields.js";
import { Panel } from "./panel.js";

const TABS = {
  chat: "comments",
  combat: "shield-halved",
  actors: "user",
  items: "suitcase",
  journal: "book-open",
  compendium: "book-atlas",
  settings: "gears",
};

export class Sidebar extends Panel {
  static DEFAULT_OPTIONS = { id: "sidebar", tag: "aside" };

  draw() {
    const buttons = Object.entries(TABS).map(([tab, name]) =>
      iconButton("tab", tab.capitalize(), `fa-solid fa-${name}`, { "data-tab": tab, "data-group": "primary" }),
    );
    const places = Object.keys(TABS).map((id) => element("template", { id }));
    return [element("nav", { id: "sidebar-tabs" }, buttons), element("div", { id: "sidebar-content" }, places)];
  }

  async _onFirstRender() {
    for (const tab of Object.keys(TABS)) {
      await ui[tab].render({ force: true });
      Object.assign(ui[tab].element.dataset, { tab, group: "primary" });
    }
    this.changeTab("chat", "primary");
  }

  changeTab(tab, group) {
    super.changeTab(tab, group);
    if (tab === "chat") document.getElementById("chat-notifications").replaceChildren();
    ui.chat.scrollBottom();
    Hooks.callAll("changeSidebarTab", ui[tab]);
  }
}

export class Settings extends Panel {
  static DEFAULT_OPTIONS = {
    id: "settings",
    classes: ["sidebar-tab"],
    actions: { openApp: () => new SettingsConfig().render({ force: true }) },
  };

  draw() {
    const button = element(
      "button",
      { type: "button", "data-action": "openApp", "data-app": "configure" },
      "Configure Settings",
    );
    return [element("section", { class: "settings flexcol" }, button)];
  }
}

function settingInput({ id, namespace, key, type, choices = type?.choices }) {
  const value = game.settings.get(namespace, key);
  const isNumber = type === Number || type instanceof NumberField;
  if (type === Boolean || type instanceof BooleanField)
    return element("input", { type: "checkbox", name: id, checked: value });
  if (!choices) return element("input", { type: isNumber ? "number" : "text", name: id, value });
  const option = ([choice, label]) =>
    element("option", { value: choice, selected: choice === String(value) }, game.i18n.localize(label));
  return element("select", { name: id, "data-dtype": isNumber && "Number" }, Object.entries(choices).map(option));
}

function formGroup({ name = "", hint }, field) {
  return element(
    "div",
    { class: "form-group" },
    element("label", {}, game.i18n.localize(name)),
    element("div", { class: "form-fields" }, field),
    hint && element("p", { class: "hint" }, game.i18n.localize(hint)),
  );
}

export class SettingsConfig extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game Settings", contentClasses: ["standard-form"] },
    position: { width: 640 },
    actions: {
      openSubmenu: (_event, { dataset }) => new (game.settings.menus.get(dataset.key).type)().render({ force: true }),
    },
    form: {
      closeOnSubmit: true,
      async handler(_event, _form, { object }) {
        for (const [id, value] of Object.entries(object)) {
          const { namespace, key } = game.settings.settings.get(id);
          if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
        }
      },
    },
  };

  async _renderHTML() {
    const { isGM } = game.user;
    const menus = [...game.settings.menus.values()].filter(({ restricted }) => isGM || !restricted);
    const settings = [...game.settings.settings.values()].filter(
      ({ config, scope }) => config && (isGM || scope !== "world"),
    );
    const opener = ({ key, label, icon: classes }) =>
      element(
        "button",
        { type: "button", "data-action": "openSubmenu", "data-key": key },
        icon(classes),
        game.i18n.localize(label),
      );
    return [
      ...menus.map((menu) => formGroup(menu, opener(menu))),
      ...settings.map((setting) => formGroup(setting, settingInput(setting))),
      element("footer", { class: "form-footer" }, element("button", { type: "submit" }, "Save Changes")),
    ];
  }

  _replaceHTML(children, content) {
    content.replaceChildren(...children);
  }
}
