import { reachableUrl } from "./address.js";
import { BLOCKS } from "./blocks.js";
import { Emitter } from "./emitter.js";
import { LARGEST_FRAME, PROTOCOL, VERSION } from "./frames.js";
import { callApi } from "./http.js";
import { randomId } from "./ids.js";
import { Refused } from "./refused.js";
import { Table } from "./table.js";
import { compareReleases } from "./version.js";

/** @import {Command, ErrorFrame, Lease, ServerFrame, TableEvent, Welcome} from "./frames.js" */

/**
 * `offline` retries by itself, `stopped` does not.
 * @typedef {object} Status
 * @property {"connecting" | "online" | "offline" | "stopped"} state
 * @property {"unreachable" | "socket_blocked" | "unavailable" | "mixed_content" | "bad_address" | "unauthorized"
 *   | "refused" | "old_service" | "old_client" | (typeof BLOCKS)[number] | null} cause
 * @property {string} [detail] the service's own words, or its version
 */

/**
 * @typedef {object} Pending
 * @property {Command} command
 * @property {(event: TableEvent) => void} resolve
 * @property {(refusal: Refused) => void} reject
 * @property {boolean} insists it is sent again while the service is busy
 */

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
// Pages cannot send pings, so silence after a question is the only sign of a dead link.
const PATIENCE_MS = 15_000;
const KEY_REFUSED = 4401;
const FRAME_TOO_LARGE = 1009;
const LONGEST_ECHOED_ID = 1000;

/** @param {number} failures */
const pause = (failures) => Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures) * (0.5 + Math.random() / 2);

/**
 * A link to one table that outlives its sockets.
 * @extends {Emitter<{
 *   status: [Status], welcome: [Welcome], event: [TableEvent], change: [], lease: [boolean], write: [TableEvent],
 * }>}
 */
export class Connection extends Emitter {
  /** @type {Status} */
  status = { state: "stopped", cause: null };
  /** The last known state; null before the first welcome. @type {Table | null} */
  table = null;
  holdsLease = false;
  /** With the lease: the last event that was confirmed, or has since been emitted as `write`. */
  handedToWriter = 0;

  #options;
  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #failures = 0;
  /** Sockets in a row that never opened, though the service answered over HTTP. */
  #blocked = 0;
  /** The browser's rule that the last try ran into. @type {(typeof BLOCKS)[number] | undefined} */
  #forbidden;
  #hasOpened = false;
  #delivered = 0;
  /** @type {{seq: number, id: string} | undefined} */
  #seen;
  /** What has no answer yet, oldest first. @type {Map<string, Pending>} */
  #pending = new Map();
  /** @type {Partial<Record<"reconnect" | "resend" | "silence", ReturnType<typeof setTimeout>>>} */
  #timers = {};

  /** @param {{address: string, key: string, writer?: boolean}} options */
  constructor(options) {
    super();
    this.#options = options;
  }

  open() {
    document.addEventListener("visibilitychange", this.retryNow);
    globalThis.addEventListener("online", this.retryNow);
    this.#setStatus({ state: "connecting", cause: null });
    this.#connect();
    return this;
  }

  /** End the link for good. */
  close() {
    this.#stop({ state: "stopped", cause: null });
  }

  /** Skip the pause before the next attempt. Hidden tabs run timers as rarely as once a minute. */
  retryNow = () => {
    if (this.status.state === "offline" && !this.#socket) this.#connect();
  };

  /** Whether the service has welcomed this socket, even if it cannot store anything just now. */
  get isOpen() {
    return this.#welcomed;
  }

  /**
   * Send one command, and again while the service is busy. Waiting and order are the business of `Queue`.
   * @template {string} Name
   * @param {import("./commands.js").CommandName<Name>} name
   * @param {import("./commands.js").ArgsOf<Name>} [args]
   * @param {Partial<Omit<Command, "name" | "args">> & {signal?: AbortSignal}} [options]
   * @returns {Promise<TableEvent>} settles after `table` has the event's changes. After `offline` or `abandoned` it may
   *   have landed, and the same id makes a second try harmless
   */
  command(name, args, { signal, ...options } = {}) {
    return this.#request({ ...options, id: options.id ?? randomId(), name, args: args ?? {} }, true, signal);
  }

  /**
   * Ask something that changes nothing.
   * @template {string} Name
   * @param {import("./commands.js").CommandName<Name>} name
   * @param {import("./commands.js").ArgsOf<Name>} [args]
   * @param {Partial<Omit<Command, "id" | "name" | "args">>} [options]
   */
  query(name, args, options = {}) {
    return this.#request({ ...options, id: randomId(), name, args: args ?? {} }, false);
  }

  /** Confirm, as the lease's holder, that all up to this event is written. @param {number} seq */
  ack(seq) {
    if (this.holdsLease) this.#send({ type: "ack", seq });
  }

  /**
   * @param {Command} command
   * @param {boolean} insists
   * @param {AbortSignal} [signal]
   * @returns {Promise<TableEvent>}
   */
  #request(command, insists, signal) {
    const giveUp = () => this.#settle(command.id, Refused.local("abandoned"));
    /** @type {Promise<TableEvent>} */
    const answer = new Promise((resolve, reject) => {
      if (signal?.aborted) throw Refused.local("cancelled");
      if (!this.#welcomed) throw Refused.local("offline");
      const frame = { type: "command", ...command };
      if (new Blob([JSON.stringify(frame)]).size > LARGEST_FRAME) throw Refused.local("too_large");
      this.#pending.set(command.id, { command, resolve, reject, insists });
      signal?.addEventListener("abort", giveUp);
      this.#ask(frame);
    });
    return answer.finally(() => signal?.removeEventListener("abort", giveUp));
  }

  #connect() {
    clearTimeout(this.#timers.reconnect);
    let socket;
    try {
      socket = new WebSocket(`${reachableUrl(this.#options.address).replace(/^http/, "ws")}/ws`);
    } catch (error) {
      const blocked = error instanceof Refused ? error.code === "mixed_content" : location.protocol === "https:";
      return this.#stop({ state: "stopped", cause: blocked ? "mixed_content" : "bad_address" });
    }
    this.#socket = socket;
    this.#hasOpened = false;
    this.#expectFrame();
    socket.onopen = () => {
      [this.#hasOpened, this.#blocked, this.#forbidden] = [true, 0, undefined];
      const { key, writer = false } = this.#options;
      const resume = this.table && { since: this.#delivered, epoch: this.table.epoch, seen: this.#seen };
      this.#send({ type: "hello", protocol: PROTOCOL, key, writer, ...resume });
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code === KEY_REFUSED) return this.#stop({ state: "stopped", cause: "unauthorized" });
      if (code === FRAME_TOO_LARGE) for (const id of this.#pending.keys()) this.#settle(id, Refused.local("too_large"));
      this.#loseSocket();
    };
  }

  /** A proxy, VPN or filter may let HTTP pass and no WebSocket. Once may be a service that has just started. */
  #loseSocket = () => {
    this.#lose({ state: "offline", cause: this.#blocked > 1 ? "socket_blocked" : (this.#forbidden ?? "unreachable") });
    if (this.#hasOpened) return;
    callApi(this.#options.address, "GET", "/healthz").then(
      () => this.#blocked++,
      ({ code }) => {
        this.#blocked = 0;
        this.#forbidden = BLOCKS.find((block) => block === code);
      },
    );
  };

  /** @param {Status} status */
  #lose(status) {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#timers = {};
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#welcomed = false;
    if (status.state === "offline") this.#timers.reconnect = setTimeout(this.retryNow, pause(this.#failures++));
    for (const id of this.#pending.keys()) this.#settle(id, Refused.local("offline"));
    this.#setLease({ type: "lease", held: false });
    this.#setStatus(status);
  }

  /** @param {Status} status */
  #stop(status) {
    document.removeEventListener("visibilitychange", this.retryNow);
    globalThis.removeEventListener("online", this.retryNow);
    this.#lose(status);
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status.state === this.status.state && status.cause === this.status.cause) return;
    this.status = status;
    this.emit("status", status);
  }

  /** @param {object} frame */
  #send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** @param {object} frame */
  #ask(frame) {
    this.#send(frame);
    this.#expectFrame();
  }

  #expectFrame() {
    this.#timers.silence ??= setTimeout(this.#loseSocket, PATIENCE_MS);
  }

  #resend = () => {
    for (const { command, insists } of this.#pending.values()) if (insists) this.#ask({ type: "command", ...command });
  };

  /**
   * @param {string} id
   * @param {TableEvent | Refused} outcome
   */
  #settle(id, outcome) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if (outcome instanceof Refused) pending?.reject(outcome);
    else pending?.resolve(outcome);
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    clearTimeout(this.#timers.silence);
    delete this.#timers.silence;
    if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.type === "event") this.#event(frame);
    else if (frame.type === "error") this.#error(frame);
    else if (frame.type === "lease") this.#setLease(frame);
    if (this.#welcomed && this.#pending.size) this.#expectFrame();
  }

  /** @param {Welcome} welcome */
  #welcome(welcome) {
    const detail = welcome.version ?? "0.1.0";
    const lead = compareReleases(detail, VERSION);
    // It keeps trying, so a service that has been updated is found without a reload.
    if (lead) return this.#lose({ state: "offline", cause: lead < 0 ? "old_service" : "old_client", detail });
    if (!this.table || welcome.gap) {
      this.#delivered = welcome.seq;
      this.#seen = undefined;
    }
    this.table = new Table(welcome);
    this.#welcomed = true;
    this.#failures = 0;
    this.emit("welcome", welcome);
    this.#setStatus({ state: "online", cause: null });
    this.emit("change");
  }

  /** @param {TableEvent} event */
  #event(event) {
    if (!event.transient && this.table) {
      // An event was skipped; resuming fetches it.
      if (event.seq > this.#delivered + 1) return this.#lose({ state: "offline", cause: "unreachable" });
      const isNews = event.seq > this.table.seq;
      if (isNews) this.table.merge(event);
      if (event.seq > this.#delivered) {
        this.#delivered = event.seq;
        if (event.id) this.#seen = { seq: event.seq, id: event.id };
        this.emit("event", event);
      }
      if (this.holdsLease && event.seq > this.handedToWriter) {
        this.handedToWriter = event.seq;
        this.emit("write", event);
      }
      if (isNews) this.emit("change");
    }
    if (this.#pending.get(event.id ?? "")?.insists) this.#recover();
    this.#settle(event.id ?? "", event);
  }

  /** @param {ErrorFrame} error */
  #error(error) {
    const temporary = error.code === "unavailable" || error.code === "rate_limited";
    if (!this.#welcomed) {
      const detail = error.message;
      if (temporary || error.code === "limit") return this.#lose({ state: "offline", cause: "unavailable", detail });
      return this.#stop({
        state: "stopped",
        cause: error.code === "unauthorized" ? "unauthorized" : "refused",
        detail,
      });
    }
    // A frame that the service could not read has no id in its refusal, and one with an overlong id only its start.
    const isVague = !error.id || error.id.length >= LONGEST_ECHOED_ID;
    const id = [...this.#pending.keys()].find((id) => (isVague ? id.startsWith(error.id ?? "") : id === error.id));
    if (id === undefined) return;
    const insists = this.#pending.get(id)?.insists;
    if (insists && temporary) {
      if (error.code === "unavailable") this.#setStatus({ state: "offline", cause: "unavailable" });
      clearTimeout(this.#timers.resend);
      this.#timers.resend = setTimeout(this.#resend, pause(Math.min(this.#failures++, 4)));
      return;
    }
    if (insists) this.#recover();
    this.#settle(id, new Refused(error));
  }

  #recover() {
    this.#failures = 0;
    if (this.#welcomed) this.#setStatus({ state: "online", cause: null });
  }

  /** @param {Lease} lease */
  #setLease({ held, after }) {
    if (held) this.handedToWriter = after ?? this.#delivered;
    if (held === this.holdsLease) return;
    this.holdsLease = held;
    this.emit("lease", held);
  }
}
