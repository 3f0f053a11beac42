// Which GMs' tabs there are, whether this tab's requests can be served, and if not, why.

import { randomId } from "../../kit/client/index.js";
import { load, standstill } from "../helpers/settings.js";
import { hear, tell } from "../helpers/socket.js";
import { bridge } from "./bridge.js";

/**
 * `online`, or the cause of trouble: a key of `state` in the language files.
 * @typedef {"online" | "connecting" | "unpaired" | "no_key" | "no_gm" | "unreachable" | "unavailable" | "unauthorized"
 *   | "refused" | "mixed_content" | "bad_address" | "question" | "newer" | "relayed" | "copied"
 *   | "socket_blocked" | "insecure_page" | "safari" | "not_permitted" | "old_service" | "old_client" | "other_system"} Condition
 */

/** @typedef {{user: string, opened: number, condition: Condition | null, writes: boolean}} Presence */

export const TAB = randomId();

/** What the GMs' other tabs last said of themselves. @type {Map<string, Presence>} */
const others = new Map();
let opened = 0;
let announced = "";

/** @returns {Condition | null} null in a tab without a key */
function ownCondition() {
  if (!bridge.connection) return null;
  const { state, cause } = bridge.connection.status;
  if (state !== "online") return cause ?? "connecting";
  if (load("question")?.kind === "history") return "question";
  return bridge.writer?.isReady === false ? "connecting" : "online";
}

const writingTab = () => [...others.values()].find(({ writes }) => writes);

export const writingUser = () => writingTab()?.user;

/** @returns {Condition} */
export function condition() {
  const halted = standstill();
  if (halted || !load("pairing")) return halted ?? "unpaired";
  const own = ownCondition();
  if (own && game.user.isGM) return own;
  const writing = writingTab()?.condition;
  if (writing) return writing === "online" && game.user.isGM ? "relayed" : writing;
  if (own === "online") return own;
  const trouble = [...others.values()].findLast((other) => other.condition && other.condition !== "online");
  return trouble?.condition ?? (game.user.isGM ? "no_key" : "no_gm");
}

export const isServed = () => ["online", "relayed"].includes(condition());

/** Whether another tab of this GM reaches the service. @param {string} user */
export const isOnline = (user) => [...others.values()].some((tab) => tab.user === user && tab.condition === "online");

/** Of one GM's tabs, the newest acts for all. */
export const isUsersNewestTab = () =>
  ![...others.values()].some((tab) => tab.user === game.user.id && tab.opened > opened);

/** @param {boolean} [always] */
function announce(always = false) {
  const presence = { tab: TAB, opened, condition: ownCondition(), writes: Boolean(bridge.writer) };
  const text = JSON.stringify(presence);
  if (game.user.isGM && (always || text !== announced)) tell("presence", presence);
  announced = text;
}

export function startPresence() {
  opened = game.time.serverTime;
  hear("presence", "gm", ({ tab, opened, condition, writes }, sender) => {
    others.delete(tab);
    if (writes) for (const other of others.values()) other.writes = false;
    if (opened) others.set(tab, { user: String(sender.id), opened, condition, writes });
    bridge.changed();
  });
  hear("who", "anyone", () => announce(true));
  Hooks.on("userConnected", (user, connected) => {
    for (const [tab, other] of others) if (!connected && other.user === user.id) others.delete(tab);
    bridge.changed();
  });
  bridge.on("change", () => announce());
  // Whoever uses a tab makes it the newest, for a tab that has crashed never said goodbye.
  globalThis.addEventListener("focus", () => {
    opened = game.time.serverTime;
    announce();
  });
  globalThis.addEventListener("pagehide", () => game.user.isGM && tell("presence", { tab: TAB }));
  game.socket?.on("connect", () => tell("who", {}));
  tell("who", {});
  announce();
}
