// Chat commands and journal links. Their names come from the ruleset.

import { runClick } from "../../kit/ui/clicks.js";
import { el, openCommand, shortcutArgs } from "../../kit/ui/index.js";
import { actingCharacters, host } from "../applications/host.js";
import { placeEncounter } from "../applications/spawn.js";
import { requestRoll } from "../documents/roll-requests.js";
import { ID } from "../helpers/constants.js";
import { t } from "../helpers/i18n.js";
import { notify, report } from "../helpers/notifications.js";
import { listenEverywhere, textOf } from "../helpers/page.js";
import { load, storedChanges } from "../helpers/settings.js";
import { rollForSelected } from "./rolling.js";

/** @import {Shortcut} from "../../kit/ui/types.js" */

const LINK_CLASS = "amyrith-bridge-link";
const NOTHING = "(?!)";

/** @param {string} command */
function places(command) {
  const encounters = load("catalog")?.encounters;
  return command === encounters?.place || command === encounters?.creatures;
}

/** @param {"chat" | "links"} kind */
const shortcuts = (kind) => load("catalog")?.[kind] ?? [];
/** @param {"chat" | "links"} kind */
const names = (kind) =>
  shortcuts(kind)
    .map(({ name }) => name.replace(/\W/g, "\\$&"))
    .join("|") || NOTHING;
/** @param {"chat" | "links"} kind @param {string} name */
const named = (kind, name) => shortcuts(kind).find((shortcut) => shortcut.name.toLowerCase() === name.toLowerCase());
/** Texts that were pasted as source keep their entities. @param {string} text */
const plain = (text) => text.replace(/&#?\w+;/g, textOf).trim();

const chatPattern = () => new RegExp(`^(?:<p>)?\\s*/(${names("chat")})(?!\\w)([^]*)$`, "i");
const linkPattern = () => new RegExp(`@(${names("links")})\\[((?:[^[\\]]|\\[[^[\\]]*\\])+)\\](?:\\{([^}]+)\\})?`, "gi");

/**
 * @param {Shortcut | undefined} shortcut
 * @param {string} text
 * @param {(example: string) => string} written
 * @param {boolean} [ask] request it from the players
 */
async function run(shortcut, text, written, ask = false) {
  if (!shortcut) return;
  const { catalog } = host;
  const args = shortcutArgs(catalog, shortcut, text);
  if (!args) return notify("warn", t("foundry.usage", { example: written(shortcut.example ?? "") }));
  const { command } = shortcut;
  if (ask) return requestRoll({ label: catalog.commands[command].label, command, args });
  if (places(command)) return void (await placeEncounter(args));
  if (catalog.commands[command].gm && !actingCharacters().length) return openCommand(host, command, { args });
  await rollForSelected(command, (id) => shortcutArgs(catalog, shortcut, text, id) ?? args);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {false} so that Foundry posts nothing
 */
function runChatCommand(name, text) {
  run(named("chat", name), plain(text), (example) => `/${name} ${example}`).catch(report);
  return false;
}

function registerChatCommands() {
  const { CHAT_COMMANDS } = /** @type {{CHAT_COMMANDS?: Record<string, object>}} */ (
    foundry.applications.sidebar.tabs.ChatLog
  );
  if (!CHAT_COMMANDS) {
    Hooks.on("chatMessage", (_log, text) => {
      const match = chatPattern().exec(text);
      return match ? runChatCommand(match[1], match[2].replaceAll("<br>", " ")) : true;
    });
    return;
  }
  const fn = (/** @type {string} */ _command, /** @type {string[]} */ match) =>
    runChatCommand(match[1], textOf(match[2]));
  const register = () => (CHAT_COMMANDS[ID] = { rgx: chatPattern(), fn });
  register();
  storedChanges.on("catalog", register);
}

/** @param {RegExpMatchArray} match */
async function drawLink([, name, source, label]) {
  const [text, shortcut] = [plain(source), named("links", name)];
  const command = shortcut && load("catalog")?.commands[shortcut.command];
  /** @param {string | null} icon @param {string} title @param {string} content @param {object} [data] */
  const link = (icon, title, content, data) => {
    const element = el("a", { class: LINK_CLASS, tabindex: 0, role: "button", title });
    element.append(
      icon ? el("i", { class: `fa-solid fa-${icon}`, "aria-hidden": "true" }) : "",
      icon && content ? ` ${content}` : content,
    );
    Object.assign(element.dataset, { name, text, ...data });
    return element;
  };
  if (!shortcut || !command?.gm) {
    const ask = game.user.isGM && link("comment", t("foundry.link.request"), "", { ask: true });
    return el("span", { class: `${LINK_CLASS}s` }, link("dice", t("foundry.link.roll"), label ?? text), ask);
  }
  // A player reads only what the GM wrote to be read.
  if (!game.user.isGM) return el("span", {}, label ?? "…");
  const written = shortcut.whole ? `${name} ${text}` : text;
  const main = places(shortcut.command)
    ? link("location-dot", `${t("library.ontoMap")}: ${text}`, label ?? text)
    : link("triangle-exclamation", `${command.label}: ${written}`, label ?? written);
  const further = (shortcut.also ?? []).map(({ label }, also) => link(null, `${label}: ${text}`, label, { also }));
  return el("span", { class: `${LINK_CLASS}s` }, main, further);
}

/**
 * @param {Event} event
 * @param {HTMLElement} link
 */
function followLink(event, link) {
  event.preventDefault();
  // A double click must not spring a trap twice.
  if (Number(Object(event).detail) > 1) return;
  const { name = "", text = "", ask, also } = link.dataset;
  const shortcut = named("links", name);
  const action = also && shortcut?.also?.[Number(also)];
  if (action) runClick(host, action.click, { name: text }, { title: text }).catch(report);
  else run(shortcut, text, (example) => `@${name}[${example}]`, ask === "true").catch(report);
}

export function registerShortcuts() {
  registerChatCommands();
  const enricher = { pattern: linkPattern(), enricher: drawLink };
  CONFIG.TextEditor.enrichers.push(enricher);
  storedChanges.on("catalog", () => (enricher.pattern = linkPattern()));
  listenEverywhere("click", `.${LINK_CLASS}`, followLink);
  listenEverywhere("keydown", `.${LINK_CLASS}`, (event, link) => event.key === "Enter" && followLink(event, link));
}
