// Foundry as the interface kit sees it.

import { Refused } from "../../kit/client/index.js";
import { senders } from "../../kit/ui/queued.js";
import {
  actorOf,
  allCharacters,
  characterIds,
  isCharacter,
  nameOf,
  obstacle,
  touchesCharacter,
  viewOf,
} from "../documents/characters.js";
import { identities } from "../documents/identities.js";
import { droppedArgs } from "../documents/items.js";
import { keepInJournal } from "../documents/journal.js";
import { tokensOf } from "../documents/tokens.js";
import { requestRoll } from "../documents/roll-requests.js";
import { rollMode } from "../documents/rolls.js";
import { readFlag } from "../helpers/flags.js";
import { t, worded } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { load, storedChanges } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { isServed } from "../link/presence.js";
import { isQuery } from "../link/queries.js";
import { sendAll } from "../link/queue.js";
import { dragRoll } from "./hotbar.js";
import { mapFor } from "./map.js";
import { openWindow } from "./window.js";

/** @import {Host, TableState, View} from "../../kit/ui/types.js" */

/** @type {TableState | null} */
let known = null;
/** @type {Set<string> | null} */
let undoneIds = null;

/** @type {Required<Host>} */
export const host = {
  get catalog() {
    const catalog = load("catalog");
    if (!catalog) throw worded(Refused.local("unpaired"));
    return catalog;
  },
  get isGM() {
    return game.user.isGM;
  },
  get user() {
    return game.user.id;
  },
  state: () => (known ??= readState()),
  isServed,
  seq: () => (bridge.connection?.isOpen ? bridge.connection.table?.seq : (load("written") ?? undefined)),
  subscribe: (listener) => bridge.on("change", listener),
  ...senders(() => host.catalog, sendTellingOfBlindRolls),
  wasUndone(id) {
    undoneIds ??= new Set(
      game.messages.contents
        .map((message) => readFlag(message, "card"))
        .filter((card) => card?.undone)
        .map((card) => card.event),
    );
    return undoneIds.has(id);
  },
  open: openWindow,
  actor: () => actingCharacters()[0],
  targets() {
    const aimedAt = charactersOf([...game.user.targets]);
    // A GM who hurts or heals a group has it selected more often than targeted.
    const selected = game.user.isGM ? charactersOf(canvas.tokens?.controlled ?? []) : [];
    return aimedAt.length || selected.length < 2 ? aimedAt : selected;
  },
  visibility: rollMode,
  label: labelOf,
  isPresent: (id) => tokensOf(id).length > 0,
  isListed,
  portrait: (id) => actorOf(id)?.img ?? undefined,
  keepsAccess: true,
  drag: dragRoll,
  request: requestRoll,
  dropped: droppedArgs,
  map: mapFor(() => host),
  journal: keepInJournal,
};

/** @type {typeof sendAll} */
function sendTellingOfBlindRolls(steps, signal) {
  const answers = sendAll(steps, signal);
  const isBlind = steps[0].visibility === "blind" && !game.user.isGM && !isQuery(steps[0].name);
  if (isBlind)
    answers[0].then(
      () => notify("info", t("foundry.rolledBlind")),
      () => {},
    );
  return answers;
}

/**
 * Unlinked tokens share their name with their actor and across scenes, and a hit on the wrong one shows nowhere.
 * @param {string} id
 */
function labelOf(id) {
  const actor = actorOf(id);
  if (!actor) return undefined;
  // Others know it only under the name that the service gives them.
  const name = actor.testUserPermission(game.user, "OWNER") ? nameOf(actor) : host.state().characters[id]?.name;
  const scene = actor.token?.parent;
  if (!name) return undefined;
  return !scene || scene.id === canvas.scene?.id ? name : `${name} (${scene.name})`;
}

/** A player's lists hold their party, and what their own canvas shows. @param {string} id */
function isListed(id) {
  if (game.user.isGM || !canvas.scene) return true;
  return Boolean(actorOf(id)?.hasPlayerOwner) || tokensOf(id).some((token) => token.visible);
}

/** @param {Token[]} tokens */
function charactersOf(tokens) {
  return characterIds(tokens.map((token) => token.document.actor));
}

/** Who acts: the selected tokens, else the user's character, else a player's only one. */
export function actingCharacters() {
  const selected = charactersOf(canvas.tokens?.controlled ?? []);
  if (selected.length) return selected;
  const { character, isGM } = game.user;
  const owned = isGM ? [] : game.actors.filter((actor) => actor.isOwner && isCharacter(actor));
  const actor = isCharacter(character) ? character : owned.length === 1 ? owned[0] : null;
  if (!actor) return [];
  // A hero whose only token is unlinked fights, and is wounded, as that token.
  const tokens = canvas.scene?.tokens.filter((token) => token.actorId === actor.id) ?? [];
  return [tokens.length === 1 && tokens[0].actor ? tokens[0].actor.uuid : actor.uuid];
}

/**
 * A table's item without the rows that are about these characters.
 * @param {any} value
 * @param {Set<string>} ids
 * @returns {any}
 */
function withoutRowsOf(value, ids) {
  if (!ids.size || typeof value !== "object" || !value) return value;
  if (ids.has(value.who?.id)) return null;
  if (Array.isArray(value)) return value.filter((row) => !ids.has(row?.who?.id)).map((row) => withoutRowsOf(row, ids));
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withoutRowsOf(part, ids)]));
}

/** Those whom Foundry hides from this player. The service learns it later, if it is away. */
function hiddenHere() {
  const all = game.user.isGM ? [] : [...identities()];
  return new Set(all.filter(([, { hidden, owners }]) => hidden && !owners.includes(game.user.id)).map(([id]) => id));
}

/** @returns {TableState} */
function readState() {
  const mirror = load("mirror");
  const table = bridge.connection?.isOpen ? bridge.connection.table : null;
  /** @type {Record<string, View>} */
  const characters = {};
  const listed = table ? Object.fromEntries(table.characters) : (mirror?.characters ?? {});
  const hidden = hiddenHere();
  for (const [id, actor] of allCharacters()) {
    const live = table?.characters.get(id);
    const owned = actor.testUserPermission(game.user, "OWNER") && (live ?? viewOf(actor));
    // The GM can already aim at a character whose report still waits.
    const view = owned || listed[id] || (game.user.isGM && { name: nameOf(actor), statuses: {} });
    if (view && !hidden.has(id) && !obstacle(actor, mirror?.ruleset)) characters[id] = view;
  }
  return {
    characters,
    prompts: table ? Object.fromEntries(table.prompts) : (mirror?.prompts ?? {}),
    items: withoutRowsOf(table ? Object.fromEntries(table.items) : (mirror?.items ?? {}), hidden),
    clocks: table ? { time: table.time, combats: Object.fromEntries(table.combats) } : (mirror?.clocks ?? {}),
    settings: table?.settings ?? mirror?.settings ?? { name: "", language: game.i18n.lang, options: {} },
  };
}

/** Call it before anything else listens to the bridge, so that no listener reads the old state. */
export function startHost() {
  bridge.on("change", () => (known = null));
  const changed = () => {
    known = null;
    bridge.changed();
  };
  for (const name of /** @type {const} */ (["catalog", "ledger", "mirror", "question"]))
    storedChanges.on(name, changed);
  // Without a connection, this is the only news of an event that changed nothing in sight.
  storedChanges.on("written", () => bridge.connection?.isOpen || bridge.changed());
  for (const hook of /** @type {const} */ ([
    "createActor",
    "updateActor",
    "deleteActor",
    "createToken",
    "deleteToken",
    "createCombatant",
    "deleteCombatant",
    "deleteCombat",
    "canvasReady",
    "controlToken",
    "targetToken",
  ])) {
    Hooks.on(hook, changed);
  }
  Hooks.on("updateChatMessage", (message) => {
    if (!readFlag(message, "card")) return;
    undoneIds = null;
    bridge.changed();
  });
  // Any other update may be a move, which changes distances but not the state.
  Hooks.on("updateToken", (_token, update) => (touchesCharacter(update) ? changed() : bridge.changed()));
  Hooks.on("updateCombatant", (_combatant, update) => ("hidden" in update ? changed() : bridge.changed()));
  Hooks.on("recordToken", () => bridge.changed());
  // It fires for every frame of a move.
  let inSight = "";
  Hooks.on("sightRefresh", () => {
    const ids = canvas.tokens?.placeables.filter((token) => token.visible).map((token) => token.id);
    if (!game.user.isGM && inSight !== (inSight = String(ids))) bridge.changed();
  });
}
