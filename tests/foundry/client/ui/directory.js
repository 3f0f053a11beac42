// The sidebar's lists of documents, and the windows of compendium packs.
import { attachContextMenu } from "../apps/menu.js";
import { element, icon } from "../core/html.js";
import { Panel, acceptDrops, makeDraggable } from "./panel.js";

const byName = (a, b) => a.name.localeCompare(b.name);

class DocumentDirectory extends Panel {
  static DEFAULT_OPTIONS = {
    classes: ["directory"],
    actions: {
      async activateEntry(_event, target) {
        (await fromUuid(target.closest("[data-uuid]").dataset.uuid)).sheet?.render({ force: true });
      },
      createEntry() {
        return getDocumentClass(this.documentName).createDialog({ folder: null });
      },
    },
  };

  get documentName() {
    return this.options.documentName;
  }

  get collection() {
    return game.collections.get(this.documentName);
  }

  _entries() {
    return this.collection.filter(({ visible }) => visible);
  }

  /** A player sees a folder only if they see something in it. */
  #tree(entries, parent = null) {
    const folders = game.folders.filter((folder) => folder.type === this.documentName && folder.folder === parent);
    const branches = folders.sort(byName).map((folder) => {
      const rows = this.#tree(entries, folder);
      const header = element("header", { class: "folder-header" }, icon("fa-solid fa-folder-open"), folder.name);
      const attributes = { class: "directory-item folder", "data-folder-id": folder.id };
      const list = element("ol", { class: "subdirectory plain" }, rows);
      return (rows.length > 0 || (game.user.isGM && !this.hasFrame)) && element("li", attributes, header, list);
    });
    const rows = entries.filter((entry) => (entry.folder ?? null) === parent).sort(byName);
    return [...branches.filter(Boolean), ...rows.map((entry) => this.#row(entry))];
  }

  #row({ _id, uuid, name, img }) {
    const row = element(
      "li",
      { class: "directory-item entry document", "data-entry-id": _id, "data-uuid": uuid },
      img && element("img", { class: "thumbnail", src: img, draggable: "false" }),
      element("a", { class: "entry-name", "data-action": "activateEntry" }, name),
    );
    return makeDraggable(row, { type: this.documentName, uuid });
  }

  draw() {
    const create = element(
      "button",
      { type: "button", "data-action": "createEntry" },
      icon("fa-solid fa-plus"),
      "Create",
    );
    const mayCreate = game.user.isGM && !this.hasFrame;
    const actions = element("div", { class: "header-actions action-buttons flexrow" }, mayCreate && create);
    return [
      element("header", { class: "directory-header flexcol" }, actions),
      element("ol", { class: "directory-list plain" }, this.#tree(this._entries())),
      element("footer", { class: "directory-footer action-buttons flexcol" }),
    ];
  }

  async _onFirstRender() {
    attachContextMenu(this, "[data-entry-id]", `get${this.documentName}ContextOptions`);
    acceptDrops(this.element, async (data, { target }) => {
      if (data.type !== this.documentName || !game.user.isGM) return;
      const entry = await getDocumentClass(data.type).fromDropData(data);
      await this._dropEntry(entry, target.closest("[data-folder-id]")?.dataset.folderId ?? null);
    });
  }

  /** What is here already moves to the folder; anything else is copied in, and a pack's entry keeps its id. */
  _dropEntry(entry, folder) {
    if (this.collection.get(entry.id) === entry) return entry.update({ folder });
    const data = { ...entry.toCompendium(null, { keepId: true }), folder };
    return entry.constructor.create(data, { keepId: entry.inCompendium && !this.collection.has(entry.id) });
  }
}

export class ActorDirectory extends DocumentDirectory {
  static DEFAULT_OPTIONS = { id: "actors", classes: ["sidebar-tab"], documentName: "Actor" };
}

export class ItemDirectory extends DocumentDirectory {
  static DEFAULT_OPTIONS = { id: "items", classes: ["sidebar-tab"], documentName: "Item" };
}

export class JournalDirectory extends DocumentDirectory {
  static DEFAULT_OPTIONS = { id: "journal", classes: ["sidebar-tab"], documentName: "JournalEntry" };
}

export class Compendium extends DocumentDirectory {
  static DEFAULT_OPTIONS = {
    window: { frame: true, positioned: true },
    position: { left: 120, top: 70, width: 300, height: 400 },
  };

  get collection() {
    return game.packs.get(this.options.pack);
  }

  get documentName() {
    return this.collection.documentName;
  }

  get title() {
    return this.collection.title;
  }

  _entries() {
    return this.collection.index.contents;
  }

  _dropEntry(entry) {
    return entry.pack === this.options.pack ? null : this.collection.importDocument(entry);
  }
}

export class CompendiumDirectory extends Panel {
  static DEFAULT_OPTIONS = {
    id: "compendium",
    classes: ["sidebar-tab", "directory"],
    actions: { activateEntry: (_event, target) => game.packs.get(target.dataset.pack).render(true) },
  };

  draw() {
    const row = ({ collection, title }) =>
      element("li", { class: "directory-item", "data-action": "activateEntry", "data-pack": collection }, title);
    return [element("ol", { class: "directory-list plain" }, game.packs.map(row))];
  }
}
