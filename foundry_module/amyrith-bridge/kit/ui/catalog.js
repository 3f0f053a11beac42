// Questions to the catalog that need no DOM.

import { baseActorOf } from "../client/ids.js";
import { entries, own, read, withValue } from "./paths.js";

/** @import { Args, Bar, Catalog, Command, Field, Host, Shortcut, Status, View, Window } from "./types.js" */

/**
 * @param {Catalog} catalog
 * @param {string} name
 * @returns {Command}
 */
export function commandOf(catalog, name) {
  return own(catalog.commands, name) ?? { label: name, fields: [] };
}

/** The commands that share a form with this one. @param {Catalog} catalog @param {string} name */
export const familyOf = (catalog, name) => catalog.menu?.families.find(({ commands }) => commands.includes(name));

/** @type {(catalog: Catalog, query: string) => Window | undefined} */
export const windowOf = (catalog, query) => catalog.windows.find((window) => window.query === query);

/**
 * @param {Field[]} fields
 * @param {string | undefined} path
 * @returns {Field | undefined}
 */
export function fieldAt(fields, path) {
  const [name, ...rest] = (path ?? "").split(".");
  const field = fields.find((candidate) => candidate.name === name);
  return rest.length ? fieldAt(field?.fields ?? [], rest.join(".")) : field;
}

/**
 * The argument that a command is about when it is opened for one character: who acts, unless nobody has to.
 * @param {Command} command
 */
export function subjectPath(command) {
  const needsActor = fieldAt(command.fields, command.actor)?.required;
  return needsActor ? command.actor : (command.target ?? command.actor);
}

/**
 * @param {Catalog} catalog
 * @param {string} name
 * @param {Args} args
 * @param {string | undefined} id
 * @returns {Args}
 */
export function withCharacter(catalog, name, args, id) {
  const command = commandOf(catalog, name);
  const path = subjectPath(command);
  if (!path || id === undefined || read(args, path) !== undefined) return args;
  return withValue(args, path, fieldAt(command.fields, path)?.type === "characters" ? [id] : id);
}

/**
 * The arguments of a chat command or a journal link; null if the text does not fit.
 * @param {Catalog} catalog
 * @param {Shortcut} shortcut
 * @param {string} text
 * @param {string} [id] Who acts.
 * @returns {Args | null}
 */
export function shortcutArgs(catalog, shortcut, text, id) {
  const typed = text.trim();
  const found = shortcut.pattern
    ? new RegExp(shortcut.pattern, "iu").exec(typed)?.groups
    : typed && { [shortcut.argument ?? ""]: shortcut.whole ? `${shortcut.name} ${typed}` : typed };
  if (!found) return null;
  const { fields } = commandOf(catalog, shortcut.command);
  const args = Object.entries(found).flatMap(([name, value]) => {
    if (!value) return [];
    return [[name, fieldAt(fields, name)?.type === "number" ? Number(value) : value.trim()]];
  });
  return withCharacter(catalog, shortcut.command, Object.fromEntries(args), id);
}

/**
 * @param {Catalog} catalog
 * @param {Bar} bar
 * @param {string} id
 * @param {number} value
 */
export function barCommand(catalog, bar, id, value) {
  if (!bar.command || !bar.argument) return null;
  return { command: bar.command, args: withCharacter(catalog, bar.command, withValue({}, bar.argument, value), id) };
}

/**
 * @param {Status} status
 * @param {View} view
 * @returns {number | undefined}
 */
export function statusCount(status, view) {
  const count = status.count ? read(own(view.statuses, status.id), status.count) : undefined;
  return typeof count === "number" ? count : undefined;
}

/**
 * The result of the initiative command, first to act first.
 * @param {Catalog} catalog
 * @param {unknown} result
 * @returns {{id: string, value: number, tie: number, steps: number[]}[]}
 */
export function initiativeEntries(catalog, result) {
  const paths = catalog.initiative;
  if (!paths) return [];
  return entries(read(result, paths.each))
    .map((entry) => ({
      id: read(entry, paths.character),
      value: read(entry, paths.value),
      tie: (paths.tie && read(entry, paths.tie)) || 0,
      steps: (paths.steps && read(entry, paths.steps)) || [],
    }))
    .filter((entry) => entry.id != null)
    .sort((a, b) => b.value - a.value || b.tie - a.tie);
}

/**
 * The ids of those whom a previewed jump of the clock may kill.
 * @param {Catalog} catalog
 * @param {unknown} result
 * @returns {string[]}
 */
export function endangered(catalog, result) {
  const paths = catalog.time_preview;
  return paths ? (read(result, paths.each) ?? []).map((/** @type {any} */ entry) => read(entry, paths.character)) : [];
}

/** @type {WeakMap<View, View>} */
const wholeViews = new WeakMap();

/**
 * A GM's view, with the secrets back in the parts that they were cut from. It must enter no document.
 * @template {View | undefined} Given
 * @param {Given} view
 * @returns {Given}
 */
export function withSecrets(view) {
  if (!view?.secret?.whole) return view;
  if (!wholeViews.has(view)) wholeViews.set(view, { ...view, ...view.secret.whole });
  return /** @type {Given} */ (wholeViews.get(view));
}

/**
 * @param {Host} host
 * @param {string | null | undefined} id
 * @returns {View | undefined}
 */
export const viewOf = (host, id) => (id == null ? undefined : withSecrets(own(host.state().characters, id)));

/**
 * @param {Host} host
 * @param {string | null | undefined} id
 * @returns {boolean}
 */
export const mayAct = (host, id) => host.isGM || Boolean(viewOf(host, id)?.owners?.includes(host.user));

/**
 * @param {Host} host
 * @param {string | undefined} name
 */
export function maySend(host, name) {
  return (
    name !== undefined && Object.hasOwn(host.catalog.commands, name) && (host.isGM || !commandOf(host.catalog, name).gm)
  );
}

/**
 * A template is an actor of Foundry's that nobody plays, and that only stands behind unlinked tokens.
 * @param {Host} host
 * @returns {(id: string) => boolean}
 */
export function templateTest(host) {
  const { characters } = host.state();
  const [bases, fighting] = [new Set(Object.keys(characters).map(baseActorOf)), fightersOf(host)];
  return (id) => {
    const view = bases.has(id) && own(characters, id);
    return Boolean(view) && !(view.party || view.owners?.length || fighting.has(id) || host.isPresent?.(id));
  };
}

/**
 * All characters but the templates.
 * @param {Host} host
 * @returns {[string, View][]}
 */
export function byName(host) {
  const { compare } = new Intl.Collator(host.catalog.language, { numeric: true });
  const isTemplate = templateTest(host);
  const listed = Object.entries(host.state().characters).filter(([id]) => !isTemplate(id));
  return listed.sort(([, a], [, b]) => compare(a.name, b.name));
}

/** @param {Host} host */
function fightersOf(host) {
  const ordered = Object.values(itemsOf(host, "order")).flatMap((order) => order.fighters ?? []);
  return new Set([
    ...ordered.map((fighter) => fighter.who?.id),
    ...Object.values(host.state().clocks.combats ?? {}).flatMap((combat) => combat.characters ?? []),
  ]);
}

/**
 * The characters as a list offers them: those in a combat, then those on the scene, then the rest.
 * @param {Host} host
 */
export function nearestFirst(host) {
  const fighting = fightersOf(host);
  const distance = (/** @type {string} */ id) => (fighting.has(id) ? 0 : host.isPresent?.(id) ? 1 : 2);
  const listed = byName(host).filter(([id]) => host.isListed?.(id) ?? true);
  return listed.sort(([a], [b]) => distance(a) - distance(b));
}

/**
 * The table's items of one kind, by id.
 * @param {Host} host
 * @param {string} kind
 * @returns {Record<string, any>}
 */
export function itemsOf(host, kind) {
  const found = Object.entries(host.state().items).filter(([key]) => key.startsWith(`${kind}:`));
  return Object.fromEntries(found.map(([key, item]) => [key.slice(kind.length + 1), item]));
}
