// The tab that holds the lease. It runs the queue's steps and writes the service's events to Foundry, one thing at a
// time, and works all out anew from the state of both, so a successor needs nothing from it.

import { Refused, isInterruption, randomId } from "../../kit/client/index.js";
import { allCharacters } from "../documents/characters.js";
import { explain, t } from "../helpers/i18n.js";
import { notify, report } from "../helpers/notifications.js";
import { save } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { postReport, queue } from "../link/queue.js";
import { carryOut } from "../link/requests.js";
import { mirrorCharacters } from "./actors.js";
import { postCards } from "./cards.js";
import { clockDifferences, followClocks, reportClock } from "./clocks.js";
import { adoptTable, lastWritten } from "./history.js";
import { fillTracker } from "./initiative.js";
import { mirrorLibrary } from "./items.js";
import { publishCatalog, publishMirror } from "./publish.js";
import { closeStaleQuestion } from "./questions.js";
import { rememberCharacters, reportCharacter, rosterDifferences } from "./roster.js";
import { followTurns } from "./turns.js";

/** @import {Connection} from "../../kit/client/index.js" */
/** @import {TableEvent, View} from "../../kit/client/frames.js" */
/** @import {Answer, Step} from "../../kit/client/queue.js" */
/** @import {Table} from "../../kit/client/table.js" */
/** @import {TableEntry} from "../link/user-store.js" */

// Starts the ids of the writers' own commands, so that any writer can tell them from everyone else's.
const OWN = "foundry-";
// The ids of a card's buttons start with that of its event.
const OWN_ID = new RegExp(`^${OWN}\\w+$`);
const HANDOVER_MS = 5000;
const RETRY_MS = 2000;
const TRIES = 3;

/** @param {TableEvent} event */
const isForeign = ({ id = "" }) => !OWN_ID.test(id);

/** @type {Promise<unknown>} */
let predecessor = Promise.resolve();

export class Writer {
  /** It has caught up, and runs the queue. */
  isReady = false;
  /** Settles when all that it has taken on so far is done. @type {Promise<unknown>} */
  idle;
  /** The steps that have run, while their entry still waits. @type {Set<string>} */
  done = new Set();
  /** Only the world has lost something, so the library needs nothing from its Items. */
  isTableAhead = false;
  /** The views that it last wrote, with their secrets, also of characters who have gone. @type {Map<string, View>} */
  mirrored = new Map();

  #lease = new AbortController();
  /** @type {TableEvent[]} */
  #unwritten = [];
  #taken;
  #isPlanned = false;
  #mayDiffer = true;
  #hasAdopted = false;
  #failures = 0;

  /**
   * @param {Connection} connection
   * @param {boolean} afterGap the service could not resume this tab, so it may have lost history
   */
  constructor(connection, afterGap) {
    this.connection = connection;
    this.afterGap = afterGap;
    /** The last event that any writer of this table has confirmed. */
    this.confirmed = this.#taken = connection.handedToWriter;
    this.idle = Promise.race([predecessor, new Promise((resolve) => setTimeout(resolve, HANDOVER_MS))]);
    this.wake();
  }

  get table() {
    return /** @type {Table} */ (this.connection.table);
  }

  /** The queue's steps that have yet to run. */
  get ahead() {
    return queue.waiting.flatMap(({ steps, report }) => (report ? steps : [])).filter(({ id }) => !this.done.has(id));
  }

  resign() {
    this.#lease.abort();
    predecessor = this.idle;
  }

  /** Call it before each write, for the lease may have passed on during the last. */
  checkLease() {
    if (this.#lease.signal.aborted) throw Refused.local("offline");
  }

  /** @param {TableEvent} event */
  take(event) {
    this.#unwritten.push(event);
    this.#taken = event.seq;
    this.wake();
  }

  /** @param {{compare?: boolean}} [what] `compare`: Foundry and the service may differ in what no entry says */
  wake({ compare = false } = {}) {
    this.#mayDiffer ||= compare;
    if (this.#isPlanned) return;
    this.#isPlanned = true;
    void this.#inTurn(async () => {
      this.#isPlanned = false;
      if (await this.#settle()) queue.wake();
    });
  }

  /**
   * Run a step of the queue, and answer once Foundry shows its outcome.
   * @param {Step} step
   * @param {TableEntry} entry
   * @param {AbortSignal} cancelled
   * @returns {Promise<Answer>}
   */
  run(step, entry, cancelled) {
    return this.#inTurn(async () => {
      if (!(await this.#settle()) || cancelled.aborted) throw Refused.local("offline");
      const signal = AbortSignal.any([cancelled, this.#lease.signal]);
      if (step.id === entry.steps[0].id) this.done.clear();
      const report = step.kind === "clock" ? reportClock : reportCharacter;
      const answer = await (entry.report ? report(this, step) : carryOut(this.connection, step, entry, signal));
      this.done.add(step.id);
      await this.#settle();
      return answer ?? {};
    });
  }

  /**
   * A command of the writer's own.
   * @param {string} name
   * @param {Record<string, any>} args
   * @param {string} [id] letters and digits
   */
  tell(name, args, id = randomId()) {
    return this.connection.command(name, args, { id: OWN + id, signal: this.#lease.signal });
  }

  /**
   * Like `tell`, for what is not worth holding the table up: a refusal is only shown.
   * @param {string} name
   * @param {Record<string, any>} args
   * @param {string} subject what to call it then
   */
  async tellOrWarn(name, args, subject) {
    await this.tell(name, args).catch((error) => {
      if (!(error instanceof Refused) || isInterruption(error)) throw error;
      notify("warn", t("foundry.notSynced", { subject, reason: explain(error) }));
    });
  }

  /** One thing that Foundry will not take must not hold up all later ones. @param {unknown} error */
  #giveUpAtLast = (error) => {
    if (isInterruption(error) || this.#failures < TRIES - 1) throw error;
    report(error);
  };

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #inTurn(job) {
    const done = this.idle.then(job);
    this.idle = done.catch(() => {});
    return done;
  }

  /** @returns {Promise<boolean>} whether Foundry shows all that the service has */
  async #settle() {
    try {
      this.checkLease();
      // The events that a predecessor left are still on their way, and one of them may move a clock.
      if (this.#taken < this.table.seq || !(this.#hasAdopted ||= await this.#adopt())) return false;
      await this.#write();
      // A change to a tracker that was refused or cancelled leaves no event.
      await followTurns(this, []).catch(this.#giveUpAtLast);
      if (!this.isReady) {
        await publishMirror(this);
        await mirrorLibrary(this, []).catch(this.#giveUpAtLast);
        this.isReady = true;
        bridge.changed();
      }
      await closeStaleQuestion();
      if (this.#mayDiffer && !queue.waiting.length) await this.#compare();
      this.#failures = 0;
      return true;
    } catch (error) {
      if (isInterruption(error)) return false;
      // The badge already says so when the service is in trouble.
      const isPassing = error instanceof Refused && ["unavailable", "rate_limited"].includes(error.code);
      if (!isPassing && ++this.#failures === TRIES) report(error);
      setTimeout(() => this.wake({ compare: true }), RETRY_MS * Math.min(this.#failures + 1, TRIES));
      return false;
    }
  }

  async #adopt() {
    // Once Foundry has answered a write, this tab has had all earlier ones, a predecessor's last included.
    await save("writer", randomId());
    this.checkLease();
    await publishCatalog(this);
    return adoptTable(this);
  }

  /** Queue whatever no tab has reported, such as changes that were made while the module was off. */
  async #compare() {
    this.#mayDiffer = false;
    // First the other way, so that a name that was changed at the service is not changed back.
    await mirrorCharacters(this, allCharacters().keys()).catch(this.#giveUpAtLast);
    await this.#write();
    if (queue.waiting.length) this.#mayDiffer = true;
    else postReport([...rosterDifferences(this), ...clockDifferences(this)]);
    await rememberCharacters(this);
  }

  /** Write the events that have come in, and confirm them. */
  async #write() {
    while (this.#unwritten.length) {
      const count = this.#unwritten.length;
      const last = this.#unwritten[count - 1].seq;
      const events = this.#unwritten.filter(({ seq }) => seq > lastWritten());
      const foreign = events.filter(isForeign);
      // Someone else may have removed a character, or given it other owners than Foundry's.
      this.#mayDiffer ||= foreign.some(({ name = "" }) => /^(undo|retract|character\.)/.test(name));
      if (events.some((event) => event.settings)) await publishCatalog(this);
      // First, since that is what the table waits for.
      for (const event of events) await postCards(this, event).catch(this.#giveUpAtLast);
      const changed = events.flatMap((event) => Object.keys(event.characters ?? {}));
      await mirrorCharacters(this, changed).catch(this.#giveUpAtLast);
      await publishMirror(this);
      await followClocks(this, events, foreign);
      await followTurns(this, events).catch(this.#giveUpAtLast);
      await mirrorLibrary(this, events).catch(this.#giveUpAtLast);
      for (const event of events) await fillTracker(this, event);
      // Before the confirmation, so that only a world that has lost something is ever behind it.
      this.checkLease();
      if (events.length) await save("written", last);
      this.#unwritten.splice(0, count);
      this.connection.ack(last);
    }
  }
}
