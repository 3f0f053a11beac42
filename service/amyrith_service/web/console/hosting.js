// The host's rights in this tab. They stay out of the browser's lasting storage, which whatever listens on this port
// tomorrow could read.

import { readStored, writeStored } from "../amyrith-bridge/kit/client/index.js";
import { api } from "./api.js";

const VERSION = 1;
const NAME = `amyrith-host:${location.pathname}`;

/**
 * @typedef {{open: boolean, switchable: boolean, urls: string[]}} Network
 * @typedef {{version: string, folder: string | null, public_url: string | null, network: Network, can_quit: boolean}} Service
 * @typedef {{table: string, name: string, ruleset: string, seq: number, bytes: number, used: number | null}} Summary
 */

const stored = readStored("sessionStorage", NAME);
/** @type {string | undefined} */
let key = stored?.version === VERSION ? stored.key : undefined;

/** @param {string | undefined} next */
function keep(next) {
  key = next;
  writeStored("sessionStorage", NAME, { version: VERSION, key });
}

export const hostKey = () => key;
export const signOut = () => keep(undefined);

/** @param {string} secret From the link that the program opens. */
export const signInByLink = async (secret) => keep((await api("POST", "/api/host/sign-in", { body: { secret } })).key);

/** @param {string} adminKey */
export async function signInByKey(adminKey) {
  await api("GET", "/api/host", { key: adminKey });
  keep(adminKey);
}

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
export const hostApi = (method, path, body) => api(method, `/api${path}`, { key, body });
