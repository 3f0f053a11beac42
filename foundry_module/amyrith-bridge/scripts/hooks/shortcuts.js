// Chat commands and journal links. Their names come from the ruleset.

import { el, shortcutArgs } from "../../kit/ui/index.js";
import { host } from "../applications/host.js";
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
  const text = plain(source);
  /** @param {string} icon @param {string} title @param {string} [content] */
  const link = (icon, title, content) => {
    const element = el("a", { class: LINK_CLASS, tabindex: 0, role: "button", title });
    element.append(el("i", { class: `fa-solid fa-${icon}` }), content ? ` ${content}` : "");
    Object.assign(element.dataset, { name, text, ask: String(!content) });
    return element;
  };
  const roll = link("dice", t("foundry.link.roll"), label ?? text);
  return el("span", { class: `${LINK_CLASS}s` }, roll, game.user.isGM && link("comment", t("foundry.link.request")));
}

/**
 * @param {Event} event
 * @param {HTMLElement} link
 */
function followLink(event, link) {
  event.preventDefault();
  const { name = "", text = "", ask } = link.dataset;
  run(named("links", name), text, (example) => `@${name}[${example}]`, ask === "true").catch(report);
}

export function registerShortcuts() {
  registerChatCommands();
  const enricher = { pattern: linkPattern(), enricher: drawLink };
  CONFIG.TextEditor.enrichers.push(enricher);
  storedChanges.on("catalog", () => (enricher.pattern = linkPattern()));
  listenEverywhere("click", `.${LINK_CLASS}`, followLink);
  listenEverywhere("keydown", `.${LINK_CLASS}`, (event, link) => event.key === "Enter" && followLink(event, link));
}
