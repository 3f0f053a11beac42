import { reachableUrl } from "./address.js";
import { blockOf } from "./blocks.js";
import { Refused } from "./refused.js";

const PATIENCE_MS = 15_000;

/** Refusals are to come in the page's language, which need not be the browser's. @param {string} [key] */
export function headersFor(key) {
  const { lang } = document.documentElement;
  // A header holds bytes, and `fetch` fails on any letter beyond Latin-1 as if the service were away.
  const bytes = String.fromCharCode(...new TextEncoder().encode(key));
  return { ...(lang && { "Accept-Language": lang }), ...(key && { Authorization: `Bearer ${bytes}` }) };
}

/**
 * Call the service's HTTP API.
 * @param {string} address
 * @param {string} method
 * @param {string} path
 * @param {{key?: string, body?: object}} [options]
 * @returns {Promise<any>} the answer's JSON; null for 204
 * @throws {Refused}
 */
export async function callApi(address, method, path, { key, body } = {}) {
  const url = reachableUrl(address) + path;
  const response = await fetch(url, {
    method,
    headers: { ...headersFor(key), ...(body && { "Content-Type": "application/json" }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  if (!response) throw Refused.local((await blockOf(url)) ?? "unreachable");
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  if (answer?.code && answer.message) throw new Refused(answer);
  throw Refused.local(response.status >= 500 ? "unreachable" : "not_a_service");
}

/**
 * Trade a pairing code for a key.
 * @param {string} address
 * @param {string} code
 * @param {string} [label] what the table's list of keys calls this one
 * @returns {Promise<{table: string, key: string, role: "gm" | "player", user: string | null}>}
 */
export function pair(address, code, label) {
  return callApi(address, "POST", "/api/pair", { body: { code: code.trim(), label } });
}
