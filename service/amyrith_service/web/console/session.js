// One key's connection to its table, and the kit's host on top of it.

import { BrowserStore, Connection, Emitter, Queue, stableId } from "../amyrith-bridge/kit/client/index.js";
import { commandOf } from "../amyrith-bridge/kit/ui/index.js";
import { runStep, senders } from "../amyrith-bridge/kit/ui/queued.js";
import { isStruck } from "../amyrith-bridge/kit/ui/retract.js";
import { ADDRESS } from "./api.js";
import { openWindow } from "./dialogs.js";
import { rethrow, t } from "./words.js";

/** @import { TableEvent } from "../amyrith-bridge/kit/client/frames.js" */
/** @import { NewStep } from "../amyrith-bridge/kit/client/queue.js" */
/** @import { Catalog, Host, TableState } from "../amyrith-bridge/kit/ui/types.js" */

const PAGE = 200;

/** @extends {Emitter<{change: [], ready: [], refused: [string], fresh: [TableEvent]}>} */
export class Session extends Emitter {
  /** The part of the log that is loaded, oldest first. @type {TableEvent[]} */
  events = [];
  hasOlder = false;
  /** The user is ending this key themselves, so its refusal is no news. */
  isLeaving = false;
  /** @type {string | undefined} */
  selected;
  /** @type {Set<string>} */
  targets = new Set();
  /** Set before "ready", and anew when the table's language changes. @type {Host} */
  host = blankHost("en");

  /** @type {TableState | null} */
  #state = null;
  #described = "";
  #explained = "";

  /** @param {string} key */
  constructor(key) {
    super();
    this.key = key;
    this.connection = new Connection({ address: ADDRESS, key });
    // What waits is this key's alone, and its name must not give the key away.
    const store = new BrowserStore(`amyrith.queue.${stableId(key)}`);
    const isFlowing = () => this.connection.isOpen && Boolean(this.host.catalog.commands);
    this.queue = new Queue(store, {
      isFlowing,
      next: ([first]) => (isFlowing() ? first : undefined),
      run: (step, _entry, signal) => runStep(this.connection, this.host.catalog, step, { signal }),
    });
    store.watch(this.queue.refresh);
    this.connection.on("status", this.queue.wake);
    this.on("ready", this.queue.wake);
    this.connection.on("welcome", ({ gap }) => {
      if (gap) [this.events, this.#described] = [[], ""];
    });
    this.connection.on("event", (event) => {
      this.#take([{ at: Date.now() / 1000, ...event }]);
      this.emit("fresh", event);
    });
    this.connection.on("change", () => {
      this.#changed();
      if (this.#described !== this.table.settings.language) this.#describe(this.table.settings.language);
      else if (this.#explained !== JSON.stringify(this.table.settings.options)) this.#explain();
    });
    this.connection.on("status", this.#changed);
    this.connection.on("status", ({ state, cause, detail }) => {
      if (state === "stopped" && cause)
        this.emit("refused", cause === "unauthorized" ? t("status.unauthorized") : (detail ?? t("status.unreachable")));
    });
  }

  get table() {
    return /** @type {NonNullable<Connection["table"]>} */ (this.connection.table);
  }

  /** @returns {import("../amyrith-bridge/kit/ui/retract.js").Marks} Of the events that no longer count as told. */
  get marks() {
    return Object.assign({}, ...this.events.map(({ marks }) => marks));
  }

  /** @param {string} id */
  select(id) {
    this.selected = id;
    this.emit("change");
  }

  /** @param {string} id */
  toggleTarget(id) {
    if (!this.targets.delete(id)) this.targets.add(id);
    this.emit("change");
  }

  async loadOlder() {
    const before = this.events[0]?.seq;
    const { result } = await this.connection.query("log", { before, limit: PAGE }).catch(rethrow);
    this.hasOlder = result.events[0]?.seq > 1;
    this.#take(result.events);
  }

  /** @param {TableEvent[]} events */
  #take(events) {
    const bySeq = new Map([...this.events, ...events].map((event) => [event.seq, event]));
    this.events = [...bySeq.values()].sort((a, b) => a.seq - b.seq);
    this.emit("change");
  }

  #readState() {
    const { characters, prompts, items, combats, time, settings } = this.table;
    return {
      characters: Object.fromEntries(characters),
      prompts: Object.fromEntries(prompts),
      items: Object.fromEntries(items),
      clocks: { time, combats: Object.fromEntries(combats) },
      settings,
    };
  }

  #changed = () => {
    this.#state = null;
    this.emit("change");
  };

  /** @param {string} language */
  async #describe(language) {
    this.#described = language;
    this.#explained = JSON.stringify(this.table.settings.options);
    try {
      const { result } = await this.connection.query("describe", { language });
      if (this.events.length < PAGE) await this.loadOlder();
      this.host = this.#hostFor(result);
    } catch (error) {
      // The next welcome asks again.
      this.#described = "";
      if (this.connection.status.state === "online") this.emit("refused", /** @type {Error} */ (error).message);
      return;
    }
    this.emit("ready");
  }

  /** The help texts go by the table's options. Nothing else in the catalog does, so the page stays as it is. */
  async #explain() {
    this.#explained = JSON.stringify(this.table.settings.options);
    try {
      const { result } = await this.connection.query("describe");
      Object.assign(this.host.catalog, { statuses: result.statuses, glossary: result.glossary });
      this.emit("change");
    } catch {
      this.#explained = "";
    }
  }

  /**
   * @param {Catalog} catalog
   * @returns {Host}
   */
  #hostFor(catalog) {
    const { connection } = this;
    return {
      catalog,
      isGM: this.table.role === "gm",
      user: this.table.user,
      state: () => (this.#state ??= this.#readState()),
      isServed: () => connection.status.state === "online",
      seq: () => this.table.seq,
      subscribe: (listener) => this.on("change", listener),
      wasUndone: (id) => {
        const seq = this.events.find((event) => event.id === id)?.seq;
        return seq !== undefined && isStruck(this.marks[seq]);
      },
      ...senders(
        () => catalog,
        (steps, signal) => {
          const ask = (/** @type {NewStep} */ { name, args }) => connection.query(name, args);
          const isQuery = !steps[0].kind && commandOf(catalog, steps[0].name).query;
          const answers = isQuery ? steps.map(ask) : this.queue.send(steps, {}, signal);
          return answers.map((answer) => answer.catch(rethrow));
        },
      ),
      open: openWindow,
      actor: () => this.selected,
      targets: () => [...this.targets].filter((id) => this.table.characters.has(id)),
    };
  }
}

/**
 * A host for forms that are shown before there is a table.
 * @param {"de" | "en"} language
 */
export const blankHost = (language) => /** @type {Host} */ ({ catalog: { language } });
