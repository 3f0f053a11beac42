// Token bars read only a system's data, so this system gives actors two. The Amyrith Bridge module does the rest.

import { registerSight } from "./sight.js";

const BRIDGE = "amyrith-bridge";
const { NumberField, SchemaField } = foundry.data.fields;

function bar() {
  const amount = () => new NumberField({ required: true, nullable: false, integer: true, initial: 0 });
  return new SchemaField({ value: amount(), max: amount() });
}

/** @extends {foundry.abstract.TypeDataModel<{}, Actor>} */
class TwoBars extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    return { primary: bar(), secondary: bar() };
  }
}

/** An Item stands for an entry of the module's library, which it holds in a flag. @extends {foundry.abstract.TypeDataModel<{}, Item>} */
class NoData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    return {};
  }
}

/** What a sheet shows while the module is off. */
class MissingBridgeSheet extends foundry.applications.sheets.ActorSheetV2 {
  /** @override */
  static DEFAULT_OPTIONS = { position: { width: 420 } };

  /** @override */
  async _renderHTML() {
    return game.i18n.localize("AMYRITH.needsBridge");
  }

  /**
   * @override
   * @param {string} text
   * @param {HTMLElement} content
   */
  _replaceHTML(text, content) {
    content.textContent = text;
  }
}

const hasBridge = () => Boolean(game.modules.get(BRIDGE)?.active);

Hooks.once("init", () => {
  Object.assign(CONFIG.Actor.dataModels, { character: TwoBars });
  Object.assign(CONFIG.Item.dataModels, { entry: NoData });
  CONFIG.Actor.trackableAttributes = { character: { bar: ["primary", "secondary"], value: [] } };
  // The decimals of an initiative only break ties.
  CONFIG.Combat.initiative.decimals = 0;
  registerSight();
  if (hasBridge()) return;
  const options = { label: "TYPES.Actor.character", makeDefault: true };
  foundry.applications.apps.DocumentSheetConfig.registerSheet(Actor, game.system.id, MissingBridgeSheet, options);
});

Hooks.once("ready", () => {
  if (!game.user.isGM) return;
  const warn = (/** @type {string} */ key) => ui.notifications?.warn(key, { localize: true, permanent: true });
  if (!hasBridge()) warn("AMYRITH.needsBridge");
  // Later modules compare versions themselves.
  else if (game.modules.get(BRIDGE).version === "0.1.0") warn("AMYRITH.oldBridge");
});

// A new actor is one person, whose owners see its bars. Copies and imports keep their token as it is.
Hooks.on("preCreateActor", (actor, data) => {
  const { OWNER, HOVER } = CONST.TOKEN_DISPLAY_MODES;
  const defaults = { actorLink: true, displayBars: OWNER, displayName: HOVER };
  const unset = Object.entries(defaults).filter(([key]) => !foundry.utils.hasProperty(data, `prototypeToken.${key}`));
  actor.updateSource({ prototypeToken: Object.fromEntries(unset) });
});
