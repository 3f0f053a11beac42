// Forms that store something: a character's sheet, and the table's rules.

import { commandOf, viewOf } from "./catalog.js";
import { presetMenu } from "./controls/compound.js";
import { formFields } from "./controls/index.js";
import { el, fill } from "./dom.js";
import { blame, formFrame, saveOrCancel } from "./frame.js";
import { difference, isSame } from "./patches.js";
import { merged } from "./paths.js";
import { reasonOf, requester } from "./request.js";
import { words } from "./words.js";
import { tabList } from "./tabs.js";
import { discarding, guard, question, unsavedIn } from "./unsaved.js";

/** @import { Args, Failure, Field, Host, Widget } from "./types.js" */

const ACCESS = ["owners", "hidden"];

/**
 * Edits whose editor went away unasked, as when the table's language changes; by table and character.
 * @type {Map<string, {opened: Args, entered: Args}>}
 */
const drafts = new Map();

/** @type {(host: Host, id: string) => string} */
const draftKey = (host, id) => JSON.stringify([host.state().settings.name, id]);

/** @type {(host: Host, id: string) => boolean} */
export const hasDraft = (host, id) => drafts.has(draftKey(host, id));

/** @type {(host: Host, id: string) => Args} */
function storedSheet(host, id) {
  const view = viewOf(host, id);
  return view ? { ...view.sheet, name: view.name, owners: view.owners, hidden: view.hidden } : host.catalog.new_sheet;
}

/** @type {(host: Host) => Field[]} */
function editableFields(host) {
  const all = commandOf(host.catalog, "character.put").fields.filter((field) => field.name !== "id");
  const access = host.isGM && !host.keepsAccess ? all.filter((field) => ACCESS.includes(field.name)) : [];
  const fields = [...all.filter((field) => !ACCESS.includes(field.name)), ...access];
  const order = host.catalog.tabs.flatMap((tab) => tab.edits);
  fields.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  // Tabs keep the form short, so nothing is folded away.
  return order.length ? fields.map((field) => ({ ...field, advanced: false })) : fields;
}

/**
 * Tabs that show some of a form's fields at a time.
 * @param {Host} host
 * @param {HTMLElement} body
 * @param {string} [start]
 */
function fieldTabs(host, body, start) {
  const all = host.catalog.tabs.filter((tab) => !tab.stat_block);
  const tabs = all.filter((tab, index) => !index || tab.edits.length);
  const rows = () =>
    /** @type {NodeListOf<HTMLElement>} */ (body.querySelectorAll(":scope > .am-fields > [data-path]"));
  const tabOf = (/** @type {HTMLElement | undefined} */ row) =>
    (tabs.find((tab) => tab.edits.includes(row?.dataset.path ?? "")) ?? tabs.at(0))?.id;
  let current = (tabs.find((tab) => tab.id === start) ?? tabs.at(0))?.id;
  const show = (id = current) => {
    current = id;
    rows().forEach((row) => (row.hidden = tabOf(row) !== id));
  };
  const list = tabList(tabs, current, show);
  body.addEventListener("reveal", (event) => {
    const id = tabOf([...rows()].find((row) => row.contains(/** @type {Node} */ (event.target))));
    if (id) list.choose(id);
  });
  return { element: list.element, show };
}

/**
 * If the service says that someone else has changed the same value, ask whose counts. Other failures are thrown.
 * @param {Host} host
 * @param {HTMLElement} form
 * @param {Failure} failure
 * @param {string} reason
 * @param {(keep: "mine" | "theirs") => unknown} save
 */
export function askWhose(host, form, failure, reason, save) {
  if (!failure.retry?.keep) throw failure;
  const t = words(host);
  if (failure.retry.keep === "theirs") return question(form, reason, [[t("common.save"), () => save("theirs")]]);
  question(form, t("editor.clash", { reason }), [
    [t("editor.keepMine"), () => save("mine")],
    [t("editor.keepTheirs"), () => save("theirs")],
  ]);
}

/**
 * @param {Host} host
 * @param {string} id Of a character, or one for a new character.
 * @param {() => void} closed
 * @param {string} [tab] The sheet's tab that it opens on.
 * @returns {Widget}
 */
export function sheetEditor(host, id, closed, tab) {
  const t = words(host);
  let isDone = false;
  const close = () => {
    isDone = true;
    closed();
  };
  const isNew = !viewOf(host, id);
  const shown = editableFields(host);
  const body = el("div");
  const tabs = fieldTabs(host, body, tab);
  const build = (/** @type {Args} */ start) => {
    // Lists such as a weapon's skill offer what the form holds now, not what was stored.
    const built = formFields(host, shown, start, { view: (values) => ({ sheet: values }), isStored: !isNew });
    guard(host, built.element, () => !isDone && !isSame(opened, entered()));
    fill(body, built.element);
    tabs.show();
    return built;
  };
  // An emptied map is still there, so that the patch names each key that went, and none that someone else has added.
  const empty = shown.flatMap(({ name, type }) => (type === "map" ? [[name, {}]] : []));
  const entered = () => ({ ...Object.fromEntries(empty), ...fields.value() });

  const key = draftKey(host, id);
  const draft = drafts.get(key);
  drafts.delete(key);
  let fields = build(draft?.entered ?? storedSheet(host, id));
  const opened = draft?.opened ?? entered();

  const request = requester(host, (failure) => blame(element, shown, failure));
  const create = () =>
    request.run((signal, changes) =>
      host.send("character.put", { ...fields.value(), ...changes, id }, { signal }).then(close),
    );
  /** @type {(keep?: "mine" | "theirs") => unknown} */
  const save = (keep) =>
    request.run(async (signal, changes) => {
      const { patch, base } = difference(opened, entered());
      if (!Object.keys(patch).length) return close();
      // They say which skill a name meant when the form opened.
      const ids = Object.fromEntries(shown.flatMap(({ name, ids_of }) => (ids_of ? [[name, opened[name]]] : [])));
      const edit = { id, patch, base: merged(ids, base), keep, ...changes };
      await host
        .send("character.edit", edit, { signal })
        .then(close, (failure) => askWhose(host, element, failure, reasonOf(failure), save));
    });
  const insert = (/** @type {Args} */ example) => {
    const { owners, hidden } = fields.value();
    const replace = () => (fields = build({ ...example, owners, hidden }));
    discarding(element, replace);
  };
  const { examples } = host.catalog;
  const element = formFrame(
    isNew ? create : save,
    isNew && examples.length > 0 && presetMenu(examples, t("editor.addExample"), insert),
    tabs.element,
    body,
    request.element,
    saveOrCancel(host, close),
  );
  element.classList.add("am-editor");

  const warn = (/** @type {Event} */ event) => unsavedIn(element) && event.preventDefault();
  addEventListener("beforeunload", warn);
  const destroy = () => {
    removeEventListener("beforeunload", warn);
    if (!isNew && unsavedIn(element)) drafts.set(key, { opened, entered: entered() });
  };
  return { element, destroy };
}

/**
 * @param {Host} host
 * @param {() => void} close
 * @returns {Widget}
 */
export function optionsForm(host, close) {
  const { options } = host.catalog;
  const fields = formFields(host, options, host.state().settings.options, { explicit: true });
  const opened = fields.value();
  guard(host, fields.element, () => !isSame(opened, fields.value()));
  const request = requester(host, (failure) => blame(element, options, failure));
  const save = () =>
    request.run(async (signal) => {
      await host.send("table.configure", { options: difference(opened, fields.value()).patch }, { signal });
      close();
    });
  const element = formFrame(save, fields.element, request.element, saveOrCancel(host, close));
  return { element, destroy() {} };
}
