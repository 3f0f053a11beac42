// The world's one queue: all that leaves Foundry goes through it.

import { Queue, Refused, randomId } from "../../kit/client/index.js";
import { worded } from "../helpers/i18n.js";
import { report } from "../helpers/notifications.js";
import { historyId, load } from "../helpers/settings.js";
import { bridge } from "./bridge.js";
import { condition, isOnline, isServed, writingUser } from "./presence.js";
import { ask, isQuery } from "./queries.js";
import { carryOut } from "./requests.js";
import { UserStore } from "./user-store.js";

/** @import {Answer, NewStep} from "../../kit/client/queue.js" */
/** @import {TableEntry} from "./user-store.js" */

// After an outage or a reload, every browser that can has connected again within this time.
const RECONNECTED_MS = 15_000;

const store = new UserStore();
const standing = { text: "", since: 0 };

/** Whether this tab has only just connected or got the lease, so that others may still be on their way back. */
function isPatient() {
  const text = `${bridge.connection?.isOpen} ${Boolean(bridge.writer)}`;
  if (text !== standing.text) {
    Object.assign(standing, { text, since: performance.now() });
    setTimeout(queue.wake, RECONNECTED_MS + 100);
  }
  return performance.now() - standing.since < RECONNECTED_MS;
}

/** @type {Queue<TableEntry>} */
export const queue = new Queue(
  store,
  {
    next,
    run(step, entry, signal) {
      const { writer, connection } = bridge;
      if (writer) return writer.run(step, entry, signal);
      return connection ? carryOut(connection, step, entry, signal) : Promise.reject(Refused.local("offline"));
    },
    isFlowing: isServed,
  },
  () => game.time.serverTime,
);

/**
 * The writer runs the queue. Another tab with a key runs only its user's own entries, and only those that no writer can:
 * a GM's secrets, and a player's while no GM is there.
 * @param {TableEntry[]} waiting
 */
function next(waiting) {
  const othersMayFollow = isPatient();
  if (!bridge.connection?.isOpen || bridge.writer?.isReady === false || !load("catalog")) return undefined;
  const hasWriter = Boolean(bridge.writer || writingUser());
  // What no tab can run now is passed over.
  const counts = (/** @type {TableEntry} */ { user, sealed }) => {
    const { isSelf, isGM, active } = game.users.get(user) ?? {};
    if (!sealed && (hasWriter || isSelf || isGM)) return true;
    return !isSelf && (isOnline(user) || (othersMayFollow && (hasWriter || active)));
  };
  const first = waiting.find(counts);
  if (!first || first.sealed) return undefined;
  const isForThisTab = first.user === game.user.id && (hasWriter ? first.secret : !game.user.isGM);
  return bridge.writer || isForThisTab ? first : undefined;
}

/** @returns {Partial<TableEntry>} */
export const byThisUser = () => ({ id: game.user.id + randomId(), user: game.user.id, history: historyId() });

/** The names of all that is marked secret in it. @param {any} value @returns {string[]} */
const secretNames = (value) =>
  value?.secret === true
    ? [value.name]
    : Object.values(typeof value === "object" ? (value ?? {}) : {}).flatMap(secretNames);

/** Whether a GM's request may hold a secret: one that it marks, names, or links to. @param {NewStep} step */
function isSecret({ name, args }) {
  if (!game.user.isGM) return false;
  const catalog = load("catalog");
  const links = catalog?.library.flatMap((category) => category.links ?? []) ?? [];
  const names = [...(bridge.connection?.table?.characters.values() ?? [])].flatMap(({ secret }) => secretNames(secret));
  /** @type {(value: unknown) => boolean} */
  const holds = (value) =>
    Object.entries(typeof value === "object" ? (value ?? {}) : {}).some(([key, inner]) =>
      typeof inner === "string"
        ? links.includes(key) || names.includes(inner)
        : (key === "secret" && inner) || holds(inner),
    );
  return Boolean(catalog?.commands[name]?.secret) || holds(args);
}

/**
 * Make one entry of these requests, with this user's rights. Queries are asked at once instead.
 * @param {NewStep[]} steps
 * @param {AbortSignal} [signal] withdraws it
 * @returns {Promise<Answer>[]} each settles once Foundry shows its outcome, and rejects with a `Refused` in the user's
 *   language
 */
export function sendAll(steps, signal) {
  const secret = steps.some(isSecret) || undefined;
  const now = condition();
  const obstacle = ["unpaired", "newer", "other_system", "copied"].includes(now)
    ? now
    : secret && !bridge.connection && "needs_key";
  let answers;
  if (obstacle) answers = steps.map(() => Promise.reject(Refused.local(obstacle)));
  else if (steps.every((step) => !step.kind && isQuery(step.name))) answers = steps.map(ask);
  else answers = queue.send(steps, { ...byThisUser(), secret }, signal);
  return answers.map((answer) =>
    answer.catch((error) => Promise.reject(error instanceof Refused ? worded(error) : error)),
  );
}

/** Queue what has happened in Foundry. @param {NewStep[]} steps */
export function postReport(steps) {
  if (steps.length && historyId()) queue.post(steps, { ...byThisUser(), report: true });
}

export function startQueue() {
  store.watch(queue.refresh);
  store.recover().catch(report);
  bridge.on("change", queue.wake);
  queue.refresh();
}
