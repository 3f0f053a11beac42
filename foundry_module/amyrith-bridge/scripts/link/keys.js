// A browser that can reach the service gets a key of its own from the writer, so that its user can play on without that
// tab. What passes through Foundry is a pairing code, sent to that user alone, which is used up at once.
// The service gives none for a user whose key the GM has revoked.

import { Refused, callApi, isLoopback, pair } from "../../kit/client/index.js";
import { load } from "../helpers/settings.js";
import { hear, tell } from "../helpers/socket.js";
import { bridge } from "./bridge.js";
import { credentials, keepKey, keyLabel, newCode, roleOf } from "./pairing.js";
import { TAB, isOnline, writingUser } from "./presence.js";

// Each code takes one of the table's places for keys.
const MOST_CODES_PER_USER = 5;

/** The pairing for which this tab has asked. @type {string | undefined} */
let askedFor;
/** @type {Map<string, number>} */
const codesGiven = new Map();

function needsKey() {
  const mine = credentials();
  const hasMoved = !game.user.isGM && mine?.address !== load("pairing")?.address;
  return !mine || hasMoved || bridge.connection?.status.cause === "unauthorized";
}

async function askForKey() {
  const pairing = load("pairing");
  const writer = writingUser();
  if (!pairing || askedFor === pairing.mark || !writer || !isOnline(writer)) return;
  // Also with a key, so that one which its user deletes is not fetched again at once.
  if (bridge.connection?.isOpen) askedFor = pairing.mark;
  if (!needsKey()) return;
  askedFor = pairing.mark;
  // The GM's own computer is not this one, and a browser would ask its user before it even tried.
  if (isLoopback(pairing.address) && !isLoopback(location.href)) return;
  const isReachable = await callApi(pairing.address, "GET", "/healthz").catch(() => false);
  if (isReachable) tell("key-wanted", { tab: TAB }, writer);
}

/** @param {string} code */
async function redeem(code) {
  const address = load("pairing")?.address ?? "";
  const { table, key, role } = await pair(address, code, keyLabel());
  await keepKey({ address, table, key, role });
}

/** Without a key, the writer goes on serving that user, so a failure needs no word. @param {unknown} error */
function doWithout(error) {
  if (!(error instanceof Refused)) throw error;
}

export function startKeys() {
  bridge.on("change", askForKey);
  hear("key", "gm", ({ tab, code }) => tab === TAB && redeem(code).catch(doWithout));
  hear("key-wanted", "anyone", async ({ tab }, sender) => {
    const user = String(sender.id);
    const count = (/** @type {number} */ more) => codesGiven.set(user, (codesGiven.get(user) ?? 0) + more);
    if (!bridge.writer || (codesGiven.get(user) ?? 0) >= MOST_CODES_PER_USER) return;
    count(1);
    const code = await newCode({ role: roleOf(sender), user, automatic: true }).catch(doWithout);
    if (code) tell("key", { tab, code }, user);
    else count(-1);
  });
}
