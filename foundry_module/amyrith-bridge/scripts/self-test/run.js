// Runs the checks, and words their outcome for a bug report.

import { ID } from "../helpers/constants.js";
import { FORMAT, load } from "../helpers/settings.js";
import { condition } from "../link/presence.js";
import { CHAT_CHECKS } from "./chat-checks.js";
import { Skipped } from "./check.js";
import { COMBAT_CHECKS } from "./combat-checks.js";
import { ITEM_CHECKS } from "./item-checks.js";
import { MAP_CHECKS } from "./map-checks.js";
import { Samples } from "./samples.js";
import { SETUP_CHECKS } from "./setup-checks.js";
import { TOKEN_CHECKS } from "./token-checks.js";

/** @import {Check} from "./check.js" */
/** @typedef {{id: string, claim: string, verdict: "ok" | "FAILED" | "skipped", detail?: string}} Outcome */

export const CHECKS = {
  ...SETUP_CHECKS,
  ...CHAT_CHECKS,
  ...TOKEN_CHECKS,
  ...ITEM_CHECKS,
  ...COMBAT_CHECKS,
  ...MAP_CHECKS,
};
const PATIENCE_MS = 20_000;

/**
 * @param {Record<string, Check>} checks
 * @param {(done: number) => void} [onProgress]
 * @returns {Promise<Outcome[]>} with two of its own at the end, for the clean-up and the browser's console
 */
export async function runChecks(checks, onProgress) {
  const samples = new Samples();
  const complaints = /** @type {string[]} */ ([]);
  const stopListening = listenToConsole(complaints);
  /** @type {Record<string, Check>} */
  const closing = {
    cleanup: { claim: "All that the self-test has made is gone again", run: () => samples.remove() },
    console: {
      claim: "Foundry logged no error or warning that names this module, and no promise failed unheard",
      run: async () => complaints.length && Promise.reject(new Error([...new Set(complaints)].join("\n"))),
    },
  };
  const outcomes = [];
  for (const [id, check] of Object.entries({ ...checks, ...closing })) {
    outcomes.push({ id, claim: check.claim, ...(await attempt(check, samples)) });
    onProgress?.(outcomes.length);
  }
  stopListening();
  return outcomes;
}

/**
 * @param {Check} check
 * @param {Samples} samples
 * @returns {Promise<Pick<Outcome, "verdict" | "detail">>}
 */
async function attempt(check, samples) {
  const late = new Promise((_, reject) => setTimeout(() => reject(new Error("no answer in time")), PATIENCE_MS));
  try {
    await Promise.race([check.run(samples), late]);
    return { verdict: "ok" };
  } catch (error) {
    return { verdict: error instanceof Skipped ? "skipped" : "FAILED", detail: describe(error) };
  }
}

const describe = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** Foundry tells of deprecations and of errors in hooks only there. @param {string[]} complaints */
function listenToConsole(complaints) {
  const before = { warn: console.warn, error: console.error };
  for (const level of /** @type {const} */ (["warn", "error"])) {
    console[level] = (...parts) => {
      const trace = parts.map((part) => `${part?.stack ?? ""} ${part}`).join(" ");
      if (trace.includes(`/${ID}/`)) complaints.push(parts.map(describe).join(" ").slice(0, 400));
      before[level](...parts);
    };
  }
  // Core's own failures, such as its tracker's, come with a trace that names no module.
  const unheard = (/** @type {PromiseRejectionEvent} */ { reason }) => complaints.push(describe(reason).slice(0, 400));
  addEventListener("unhandledrejection", unheard);
  return () => {
    removeEventListener("unhandledrejection", unheard);
    Object.assign(console, before);
  };
}

/** Plain English text, without keys and without the addresses of Foundry and the service. @param {Outcome[]} outcomes */
export function reportOf(outcomes) {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const lines = [
    `Amyrith Bridge self-test, format ${FORMAT}`,
    `Foundry ${game.version}, system ${game.system.id} ${game.system.version}, ${location.protocol.slice(0, -1)}`,
    `Modules: ${modules.join(", ")}`,
    `Browser: ${navigator.userAgent}`,
    `Connection: ${condition()}, ruleset ${load("mirror")?.ruleset ?? "unknown"}`,
    "",
    ...outcomes.map(
      ({ id, claim, verdict, detail }) => `[${verdict}] ${id}: ${claim}${detail ? `\n    ${detail}` : ""}`,
    ),
  ];
  const kept = Object.values(load("credentials") ?? {}).flatMap(({ key, address }) => [key, new URL(address).host]);
  return [...kept, location.host].reduce((text, secret) => text.replaceAll(secret, "…"), lines.join("\n"));
}
