// The list of actions: the frequent ones, the others folded away, and a search through all.

import { commandOf, familyOf, maySend, subjectPath } from "./catalog.js";
import { button, el, fill } from "./dom.js";
import { openCommand } from "./form.js";
import { read } from "./paths.js";
import { words } from "./words.js";

/** @import { Sideline } from "../client/catalog.js" */
/** @import { Host } from "./types.js" */

/** @type {(host: Host, name: string, character?: string, label?: string) => HTMLElement} */
export function commandButton(host, name, character, label) {
  const command = commandOf(host.catalog, name);
  const open = () => openCommand(host, name, { character });
  return button(label ?? command.label, open, { title: command.help, "data-command": name, "data-key": name });
}

/** @type {(host: Host, names: string[], character?: string, labelOf?: (name: string) => string) => HTMLElement} */
export function commandRow(host, names, character, labelOf) {
  const buttons = names.map((name) => commandButton(host, name, character, labelOf?.(name)));
  return el("div", { class: "am-buttons am-group" }, buttons);
}

/** @type {(host: Host, sideline: Sideline) => Promise<boolean>} */
async function isInUse(host, { category, path }) {
  if (Object.values(host.state().characters).some((view) => read(view, path))) return true;
  const found = await host.send("library.search", { category, limit: 1 }).catch(() => null);
  return found?.result.entries.length > 0;
}

/**
 * The commands that this user may send. Enter in the search opens the first that it has found.
 * @param {Host} host
 * @param {string} [character] Only those that can be about that character.
 * @param {string[]} [inSight] These have a button nearby, so only the search finds them here.
 */
export function commandSearch(host, character, inSight = []) {
  const t = words(host);
  const { catalog } = host;
  const offered = Object.keys(catalog.commands).filter((name) => {
    const command = catalog.commands[name];
    const fits = character === undefined || subjectPath(command);
    return command.group && fits && maySend(host, name) && !(command.creates && host.keepsAccess);
  });
  const leadOf = (/** @type {string} */ name) => familyOf(catalog, name)?.commands[0] ?? name;
  const labelOf = (/** @type {string} */ name) =>
    (leadOf(name) === name && familyOf(catalog, name)?.label) || catalog.commands[name].label;
  const row = (/** @type {string[]} */ names) => commandRow(host, names, character, labelOf);

  const listed = offered.filter((name) => leadOf(name) === name && !inSight.includes(name));
  const first = catalog.menu?.first.filter((name) => listed.includes(name)) ?? listed;
  const others = listed.filter((name) => !first.includes(name));
  const groups = el("div", { class: "am-stack" });
  /** @type {Set<Sideline>} */
  const unused = new Set(catalog.menu?.sidelines);
  const drawGroups = () => {
    const shown = others.filter((name) => ![...unused].some(({ commands }) => commands.includes(name)));
    const sections = catalog.groups.map(({ id, label }) => {
      const names = shown.filter((name) => catalog.commands[name].group === id);
      return names.length > 0 && el("section", { class: "am-group" }, el("h3", {}, label), row(names));
    });
    fill(groups, sections);
  };
  const ontoggle = async () => {
    for (const sideline of more.open ? unused : [])
      if ((await isInUse(host, sideline)) && unused.delete(sideline)) drawGroups();
  };
  const summary = el("summary", {}, t("sheet.moreActions"));
  const more = el("details", { class: "am-more", hidden: !others.length, ontoggle }, summary, groups);
  const browsing = [row(first), more];
  drawGroups();

  const body = el("div", { class: "am-stack" }, browsing);
  const label = t("sheet.findAction");
  const input = el("input", { type: "search", placeholder: label, "aria-label": label });
  input.hidden = offered.length === first.length;
  // A phone's keyboard would cover the buttons.
  input.autofocus = character !== undefined && matchMedia("(pointer: fine)").matches;
  input.addEventListener("input", () => {
    const wanted = input.value.trim().toLowerCase();
    if (!wanted) return fill(body, browsing);
    const has = (/** @type {string | undefined} */ text) => text?.toLowerCase().includes(wanted);
    const byLabel = offered.filter((name) => name === wanted || has(catalog.commands[name].label));
    const bySense = offered.filter((name) => has(labelOf(name)) || has(catalog.commands[name].help));
    const found = [...new Set([...byLabel, ...bySense])];
    fill(body, found.length ? commandRow(host, found, character) : el("p", { class: "am-hint" }, t("sheet.noAction")));
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    body.querySelector("button")?.click();
  });
  return el("div", { class: "am-stack am-commands" }, input, body);
}
