// Every write goes: checks and `pre` hooks here, the server, then callbacks and hooks in every tab.
import { Hooks } from "../core/hooks.js";
import { fail } from "../core/strict.js";
import { expandObject, fromUuidSync, isEmpty, randomID } from "../core/utils.js";
import { toPackage } from "./changes.js";

/** Tells the stand-in's own interface that documents changed. */
export const changes = new EventTarget();

export async function createDocuments(Class, list, { parent = null, ...given }) {
  const options = { render: true, ...given };
  const entries = [];
  for (const item of list) {
    const data = item.toObject?.() ?? expandObject(item);
    if (!options.keepId) delete data._id;
    const draft = new Class(data, { parent, pack: options.pack });
    if ((await draft._preCreate(data, options, game.user)) === false) continue;
    if (!options.noHook && !Hooks.call(`preCreate${Class.documentName}`, draft, data, options, game.userId)) continue;
    entries.push(Class._forServer(withEmbeddedIds(Class, draft.toObject())));
  }
  return send("create", Class, parent, entries, options);
}

function withEmbeddedIds(Class, source) {
  for (const name of Object.values(Class.metadata.embedded)) for (const child of source[name]) child._id ??= randomID();
  return source;
}

export async function updateDocuments(Class, list, { parent = null, ...given }) {
  const options = { diff: true, recursive: true, render: true, ...given };
  const entries = [];
  for (const item of list) {
    const target = existing(Class, parent, item._id, options);
    const changed = expandObject(item);
    if ((await target._preUpdate(changed, options, game.user)) === false) continue;
    if (!options.noHook && !Hooks.call(`preUpdate${Class.documentName}`, target, changed, options, game.userId))
      continue;
    const { diff } = target._preview(changed, options);
    if (options.recursive && Object.values(Class.metadata.embedded).some((name) => name in diff)) {
      fail("The stand-in changes embedded documents only through the ...EmbeddedDocuments methods");
    }
    if (!isEmpty(diff)) entries.push(Class._forServer({ ...diff, _id: target.id }));
  }
  return send("update", Class, parent, entries, options);
}

export async function deleteDocuments(Class, ids, { parent = null, ...given }) {
  const options = { render: true, ...given };
  const entries = [];
  for (const id of options.deleteAll ? siblings(Class.documentName, parent).map((each) => each.id) : ids) {
    const target = existing(Class, parent, id, options);
    if ((await target._preDelete(options, game.user)) === false) continue;
    if (!options.noHook && !Hooks.call(`preDelete${Class.documentName}`, target, options, game.userId)) continue;
    entries.push({ _id: id });
  }
  return send("delete", Class, parent, entries, options);
}

const siblings = (type, parent) => (parent ? parent.getEmbeddedCollection(type) : game.collections.get(type));

function locate(type, parent, id, { pack }) {
  if (pack) return game.packs.get(pack)._load(id);
  return type === "Actor" && parent ? parent.actor : siblings(type, parent).get(id);
}

function existing({ documentName }, parent, id, options) {
  return locate(documentName, parent, id, options) ?? fail(`${documentName} "${id}" does not exist!`);
}

function send(action, Class, parent, entries, options) {
  if (!entries.length) return [];
  const request = { action, type: Class.documentName, parentUuid: parent?.uuid, entries, options };
  return new Promise((resolve, reject) => {
    game.socket.emit("modifyDocument", request, ({ result, error }) => {
      if (error) reject(new Error(error));
      else resolve(receive(result));
    });
  });
}

export function receive({ action, type, parentUuid, entries, options, userId, rootType, roots }) {
  const parent = parentUuid ? fromUuidSync(parentUuid) : null;
  const lookUp = () => entries.map(({ _id }) => locate(type, parent, _id, options));
  const doomed = action === "delete" && lookUp();
  for (const [id, source] of Object.entries(roots)) {
    if (options.pack) game.packs.get(options.pack)._store(id, source);
    else store(rootType, id, source);
  }
  const documents = doomed || lookUp();
  const event = action.capitalize();
  const shared = { ...options, action, parent };
  documents.forEach((document, index) => {
    const data = action === "delete" ? [] : [toPackage(entries[index])];
    guarded(() => document[`_on${event}`](...data, shared, userId));
    Hooks.callAll(`${action}${type}`, document, ...(action === "update" ? data : []), shared, userId);
  });
  if (parent && type !== "Actor") {
    const collection = parent.constructor.metadata.embedded[type];
    const data = action === "delete" ? documents.map(({ id }) => id) : entries;
    guarded(() => parent[`_on${event}DescendantDocuments`](parent, collection, documents, data, shared, userId));
  }
  changes.dispatchEvent(new CustomEvent("change", { detail: { action, type, documents, options } }));
  return documents;
}

function guarded(callback) {
  try {
    callback();
  } catch (error) {
    Hooks.onError("a document's callback", error);
  }
}

export function store(type, id, source) {
  const collection = game.collections.get(type);
  if (!source) collection.delete(id);
  else if (collection.has(id)) collection.get(id)._adopt(source);
  else collection.set(id, new CONFIG[type].documentClass(source));
  // Unlinked tokens follow their base actor, and no hook says so.
  if (type === "Actor") for (const scene of game.scenes ?? []) for (const token of scene.tokens) token._followBase(id);
}
