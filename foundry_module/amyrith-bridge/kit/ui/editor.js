// Forms that store something: a character's sheet, and the table's rules.

import { commandOf, viewOf } from "./catalog.js";
import { presetMenu } from "./controls/compound.js";
import { formFields } from "./controls/index.js";
import { el, fill } from "./dom.js";
import { blame, formFrame, saveOrCancel } from "./frame.js";
import { difference, isSame, mergeEdits } from "./merge.js";
import { requester } from "./request.js";
import { words } from "./words.js";
import { tabList } from "./tabs.js";
import { discarding, guard, question, unsavedIn } from "./unsaved.js";

/** @import { Clash } from "./merge.js" */
/** @import { Args, Field, Host, Widget } from "./types.js" */

const ACCESS = ["owners", "hidden"];

/**
 * Edits whose editor went away unasked, as when the table's language changes; by table and character.
 * @type {Map<string, {stored: Args, opened: Args, entered: Args}>}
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
 * A clash in the form's words: "Waffen › Axt › Schaden (jetzt 5)".
 * @type {(host: Host, fields: Field[], clash: Clash) => string}
 */
function clashText(host, fields, { path, theirs }) {
  /** @type {Partial<Field> | undefined} */
  let field = { fields };
  const labels = path.map((step) => {
    const member = field?.fields?.find((each) => each.name === step);
    field = member ?? field?.item;
    return member?.label || step;
  });
  const name = labels.join(" › ");
  const isShort = typeof theirs === "number" || (typeof theirs === "string" && field?.type === "text");
  return isShort ? words(host)("editor.clashValue", { name, value: theirs }) : name;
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
    const built = formFields(host, shown, start, { view: (values) => ({ sheet: values }) });
    guard(host, built.element, () => !isDone && !isSame(opened, entered()));
    fill(body, built.element);
    tabs.show();
    return built;
  };
  // A list that was emptied is still there, for rows that someone else has added.
  const empty = shown.flatMap(({ name, type }) =>
    type === "list" ? [[name, []]] : type === "map" ? [[name, {}]] : [],
  );
  const entered = () => ({ ...Object.fromEntries(empty), ...fields.value() });

  const key = draftKey(host, id);
  const draft = drafts.get(key);
  drafts.delete(key);
  const stored = draft?.stored ?? storedSheet(host, id);
  let fields = build(draft?.entered ?? stored);
  const opened = draft?.opened ?? entered();

  const request = requester(host, (failure) => blame(element, shown, failure));
  const create = () =>
    request.run((signal, changes) =>
      host.send("character.put", { ...fields.value(), ...changes, id }, { signal }).then(close),
    );
  /** @type {(winner: "mine" | "theirs" | undefined, signal: AbortSignal, changes: Args) => Promise<unknown>} */
  const send = async (winner, signal, changes) => {
    // The form leaves defaults out, so only its own changes are laid over what was stored.
    const edited = mergeEdits(opened, entered(), stored).value;
    const current = storedSheet(host, id);
    const { value, clashes } = mergeEdits(stored, edited, current, winner);
    if (clashes.length && !winner) {
      const text = t("editor.clash", { fields: clashes.map((clash) => clashText(host, shown, clash)).join(", ") });
      return question(element, text, [
        [t("editor.keepMine"), () => save("mine")],
        [t("editor.keepTheirs"), () => save("theirs")],
      ]);
    }
    const edit = difference(current, value);
    if (!Object.keys(edit.patch).length) return close();
    return host.send("character.edit", { id, ...edit, ...changes }, { signal }).then(close, (failure) => {
      // Someone changed the same value while this waited, so there is a question to ask.
      if (failure.code !== "conflict" || isSame(current, storedSheet(host, id))) throw failure;
      return send(undefined, signal, changes);
    });
  };
  /** @type {(winner?: "mine" | "theirs") => unknown} */
  const save = (winner) => request.run((signal, changes) => send(winner, signal, changes));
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
    if (!isNew && unsavedIn(element)) drafts.set(key, { stored, opened, entered: entered() });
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
      const { value } = mergeEdits(opened, fields.value(), host.state().settings.options);
      await host.send("table.configure", { options: value }, { signal });
      close();
    });
  const element = formFrame(save, fields.element, request.element, saveOrCancel(host, close));
  return { element, destroy() {} };
}
