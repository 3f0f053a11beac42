// `CONST` and `CONFIG`
import { Die, Roll } from "./core/dice.js";
import { GRID_DIAGONALS, GRID_TYPES } from "./core/grid.js";
import { V14, deprecate, onlyIn, problem } from "./core/strict.js";
import { mapValues } from "./core/utils.js";
import { LEVELS } from "./data/document.js";
import { ActiveEffect, Actor, Item } from "./documents/actor.js";
import { Combat, Combatant } from "./documents/combat.js";
import { ChatMessage, V13_MODES } from "./documents/message.js";
import { Folder, JournalEntry, JournalEntryPage, Macro, Setting } from "./documents/others.js";
import * as scene from "./documents/scene.js";
import { TokenDocument } from "./documents/token.js";
import { ROLES, User } from "./documents/user.js";
import { ChatLog } from "./ui/chat.js";
import { Hotbar, Players, SceneControls } from "./ui/chrome.js";
import { ActorDirectory, CompendiumDirectory, ItemDirectory, JournalDirectory } from "./ui/directory.js";
import { MeasuredTemplate } from "./ui/overlays.js";
import { Settings, Sidebar } from "./ui/sidebar.js";
import { CombatTracker } from "./ui/tracker.js";

export const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Folder,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  Setting,
  TokenDocument,
  User,
  ...scene,
};
onlyIn(14, documents, "Level");

const DICE_ROLL_MODES = { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" };

export const CONST = {
  ACTIVE_EFFECT_SHOW_ICON: { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 },
  BASE_DOCUMENT_TYPE: "base",
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  DEFAULT_TOKEN: Actor.DEFAULT_ICON,
  DICE_ROLL_MODES,
  DOCUMENT_OWNERSHIP_LEVELS: LEVELS,
  GRID_DIAGONALS,
  GRID_TYPES,
  KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
  MACRO_TYPES: { SCRIPT: "script", CHAT: "chat" },
  TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES: ROLES,
};
onlyIn(14, CONST, "ACTIVE_EFFECT_SHOW_ICON");
if (V14) deprecate(CONST, "DICE_ROLL_MODES", "CONFIG.ChatMessage.modes", () => DICE_ROLL_MODES);
else deprecate(CONST, "CHAT_MESSAGE_TYPES", "CHAT_MESSAGE_STYLES", () => CONST.CHAT_MESSAGE_STYLES);

const STATUS_ICONS = {
  dead: "skull",
  unconscious: "unconscious",
  sleep: "sleep",
  stun: "daze",
  prone: "falling",
  restrain: "net",
  paralysis: "paralysis",
  blind: "blind",
  deaf: "deaf",
  silence: "silenced",
  fear: "terror",
  burning: "fire",
  frozen: "frozen",
  shock: "lightning",
  corrode: "acid",
  bleeding: "blood",
  disease: "biohazard",
  poison: "poison",
  regen: "regen",
  degen: "degen",
  invisible: "invisible",
};

/** V14's list is an array that is also keyed by id, so two entries cannot share one. */
function keyedById(statuses) {
  const indexOf = (id) => statuses.findIndex((status) => status?.id === id);
  const isId = (key) => typeof key === "string" && !(key in []) && !/^\d+$/.test(key);
  return new Proxy(statuses, {
    get: (_, key) => statuses[isId(key) ? indexOf(key) : key],
    set(_, key, value) {
      if (isId(key)) return Reflect.set(statuses, indexOf(key) < 0 ? statuses.length : indexOf(key), value);
      const isTwice = key !== "length" && Number(key) >= statuses.length && indexOf(value.id) >= 0;
      if (isTwice) problem(`CONFIG.statusEffects is keyed by id in V14, and already has "${value.id}"`);
      return Reflect.set(statuses, key, value);
    },
    deleteProperty(_, key) {
      if (!isId(key)) return Reflect.deleteProperty(statuses, key);
      if (indexOf(key) >= 0) statuses.splice(indexOf(key), 1);
      return true;
    },
  });
}

const MODES = {
  public: { label: "Public", icon: "fa-solid fa-globe" },
  gm: { label: "Private to GM", icon: "fa-solid fa-user-secret" },
  blind: { label: "Blind to GM", icon: "fa-solid fa-eye-slash" },
  self: { label: "Only to self", icon: "fa-solid fa-user" },
};
const rollModes = mapValues(V13_MODES, (mode) => MODES[mode]);
const statuses = Object.entries(STATUS_ICONS).map(([id, name]) => ({
  id,
  name: id.capitalize(),
  img: `icons/svg/${name}.svg`,
}));

export const CONFIG = {
  ...Object.fromEntries(
    Object.values(documents).map((Class) => [
      Class.documentName,
      { documentClass: Class, dataModels: {}, typeLabels: {} },
    ]),
  ),
  Dice: { rolls: [Roll], terms: { d: Die }, rollModes },
  TextEditor: { enrichers: [] },
  debug: { hooks: false },
  queries: {},
  sounds: { dice: "sounds/dice.wav", notification: "sounds/notify.wav" },
  specialStatusEffects: { DEFEATED: "dead", INVISIBLE: "invisible", BLIND: "blind" },
  statusEffects: statuses,
  time: { roundTime: 0, turnTime: 0 },
  ui: {
    chat: ChatLog,
    combat: CombatTracker,
    actors: ActorDirectory,
    items: ItemDirectory,
    journal: JournalDirectory,
    compendium: CompendiumDirectory,
    settings: Settings,
    sidebar: Sidebar,
    players: Players,
    hotbar: Hotbar,
    controls: SceneControls,
  },
};
CONFIG.Actor.trackableAttributes = {};
CONFIG.MeasuredTemplate.objectClass = MeasuredTemplate;
CONFIG.Combat.initiative = { formula: null, decimals: 2 };

if (V14) {
  const templates = CONFIG.MeasuredTemplate;
  deprecate(CONFIG, "MeasuredTemplate", "a Region", () => templates);
  CONFIG.ChatMessage.modes = { ...MODES, ic: { label: "In character", icon: "fa-solid fa-masks-theater" } };
  deprecate(CONFIG.Dice, "rollModes", "CONFIG.ChatMessage.modes", () => rollModes);
  const keyed = keyedById(statuses);
  Object.defineProperty(CONFIG, "statusEffects", {
    configurable: true,
    get: () => keyed,
    set(list) {
      const entries = [...list];
      statuses.length = 0;
      keyed.push(...entries);
    },
  });
}
