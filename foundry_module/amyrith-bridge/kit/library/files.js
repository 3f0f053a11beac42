// Spreadsheets on their way to the service and back.

import { reachableUrl } from "../client/address.js";
import { saveFile } from "../ui/download.js";
import { words } from "../ui/words.js";

/** @import { LibraryHost } from "./categories.js" */

/** @typedef {{table: number | null, row: number | null, column: string | null, message: string}} Message */

/**
 * @typedef {object} Preview The answer to an import with `preview`, or its refusal.
 * @property {number} [added]
 * @property {number} [changed]
 * @property {ImportedTable[]} [tables]
 * @property {Message[]} [problems]
 * @property {Message[]} [remarks]
 */

/**
 * @typedef {object} ImportedTable
 * @property {string} title
 * @property {string | null} category
 * @property {number | null} header Its row.
 * @property {{index: number, header: string, field: string | null}[]} columns
 * @property {Record<string, string>} fields What a column can be assigned to: labels by path.
 * @property {{row: number, cells: string[], state: "added" | "changed" | "same" | "problem" | "skipped"}[]} rows
 * @property {number} count Of all rows; `rows` are the first ones.
 */

/**
 * @typedef {object} Correction What the GM says about one table.
 * @property {string} [category]
 * @property {number} [header] Its row, or 0 for none.
 * @property {Record<number, string>} [columns]
 * @property {Record<number, boolean>} [rows] Whether a row is an entry.
 */
/** @typedef {Record<number, Correction>} Corrections */

/** @type {(seat: {address: string, table: string, key: string}, path: string, init?: RequestInit) => Promise<Response>} */
export const fetchWithKey = async ({ address, table, key }, path, init) =>
  fetch(`${reachableUrl(address)}/api/tables/${table}${path}`, {
    ...init,
    headers: { Authorization: `Bearer ${key}` },
  });

/** @type {(host: LibraryHost, path: string, init?: RequestInit) => Promise<Response>} */
async function ask(host, path, init) {
  const response = await host.fetchTable(path, init).catch(() => undefined);
  if (!response) throw new Error(words(host)("library.noService"));
  return response;
}

/** @type {(host: LibraryHost, response: Response) => Promise<any>} */
const answerOf = (host, response) => response.json().catch(() => ({ message: words(host)("library.noService") }));

/**
 * @param {LibraryHost} host
 * @param {File[]} files
 * @param {Corrections} tables
 * @param {boolean} isPreview
 * @returns {Promise<Preview>} With `problems` if nothing could be stored.
 */
export async function sendFiles(host, files, tables, isPreview) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const query = new URLSearchParams({ preview: isPreview ? "1" : "0", corrections: JSON.stringify({ tables }) });
  const response = await ask(host, `/library?${query}`, { method: "POST", body });
  const answer = await answerOf(host, response);
  if (!response.ok && !answer.problems) throw new Error(answer.message);
  return answer;
}

/** @param {LibraryHost} host */
export async function saveWorkbook(host) {
  const response = await ask(host, "/library");
  if (!response.ok) throw new Error((await answerOf(host, response)).message);
  saveFile(await response.blob(), `${words(host)("library.library")}.xlsx`);
}

/**
 * @param {HTMLElement} element
 * @param {(files: File[]) => unknown} take
 */
export function acceptFiles(element, take) {
  const holdsFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  element.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    element.classList.add("am-dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("am-dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("am-dropping");
    if (!holdsFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    take([...(event.dataTransfer?.files ?? [])]);
  });
}
