import { callApi, headersFor, Refused } from "../amyrith-bridge/kit/client/index.js";
import { saveFile } from "../amyrith-bridge/kit/ui/download.js";
import { rethrow, t } from "./words.js";

/** @import { Session } from "./session.js" */

/** The service is wherever this page came from, under any path prefix. */
export const ADDRESS = new URL(".", location.href).href;

/** @type {(method: string, path: string, options?: {key?: string, body?: object}) => Promise<any>} */
export const api = (method, path, options) => callApi(ADDRESS, method, path, options).catch(rethrow);

/** @type {(session: Session, method: string, path: string, body?: object) => Promise<any>} */
export const tableApi = (session, method, path, body) =>
  api(method, `/api/tables/${session.table.id}${path}`, { key: session.key, body });

/**
 * Fetch a file, or with `body` send one. That may take longer than a call is given.
 * @param {string} path
 * @param {string} key
 * @param {Blob} [body]
 */
export async function transfer(path, key, body) {
  const options = { method: body ? "POST" : "GET", headers: headersFor(key), body };
  const response = await fetch(ADDRESS + path, options).catch(() => null);
  if (response?.ok) return response;
  const problem = await response?.json().catch(() => null);
  throw problem?.message ? new Refused(problem) : new Error(t("status.unreachable"));
}

/**
 * Save a table's file as it comes, since parsing it could round its numbers.
 * @param {Session} session
 * @param {string} path
 * @param {string} name
 */
export async function download({ table, key }, path, name) {
  saveFile(await (await transfer(`api/tables/${table.id}${path}`, key)).blob(), name);
}
