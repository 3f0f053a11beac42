// Spreadsheets on their way to the service and back.

import { reachableUrl } from "../client/address.js";
import { saveFile } from "../ui/download.js";
import { words } from "../ui/words.js";

/** @import { LibraryHost, Preview } from "./categories.js" */
/** @typedef {Record<number, {category?: string, columns?: Record<number, string>}>} Corrections */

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
