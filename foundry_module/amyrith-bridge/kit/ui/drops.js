// Dragging entries between the library and sheets.

import { commandOf, maySend } from "./catalog.js";
import { isForSale } from "./cells.js";
import { runClick } from "./clicks.js";
import { entries } from "./paths.js";

/** @import { Requests } from "./request.js" */
/** @import { Args, Host } from "./types.js" */

// Foundry reads all drag data as JSON text with a `type`.
const TYPE = "AmyrithEntry";

/**
 * @param {HTMLElement} element
 * @param {{category: string, name: string, character?: string}} entry Without a character, it is the library's.
 */
export function draggableEntry(element, entry) {
  element.draggable = true;
  element.addEventListener("dragstart", (event) => {
    // A roll within the row is dragged by itself.
    if (event.target === element) event.dataTransfer?.setData("text/plain", JSON.stringify({ type: TYPE, ...entry }));
  });
}

/** @type {(event: DragEvent) => Args | null} */
export function dragData(event) {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "");
  } catch {
    return null;
  }
}

/**
 * @param {Host} host
 * @param {HTMLElement} element
 * @param {string} to The character who gets what is dropped.
 * @param {Requests} requests
 */
export function acceptDrops(host, element, to, requests) {
  const { take, give, buy } = host.catalog;
  if (!take && !give) return;
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", async (event) => {
    const data = dragData(event);
    if (!data?.type) return;
    event.preventDefault();
    event.stopPropagation();
    const isOurs = data.type === TYPE;
    const changes = isOurs ? {} : await host.dropped?.(data);
    const click = isOurs && data.character ? give : take;
    if (!changes || !click || data.character === to || !maySend(host, click.command)) return;
    const title = commandOf(host.catalog, click.command).label;
    const row = { ...(isOurs && data), ...changes, to };
    if (buy && click === take && (await mustBuy(host, row))) return runClick(host, buy.click, row, { title });
    requests.run(title, (signal, retry) =>
      runClick(host, click, row, { character: to, title, signal, changes: { ...changes, ...retry } }),
    );
  });
}

/** Without an answer, taking it is tried, and says why it cannot be. @type {(host: Host, entry: Args) => Promise<boolean>} */
async function mustBuy(host, { category, name }) {
  const answer = host.isGM ? null : await host.send("library.list", { category }).catch(() => null);
  return entries(answer?.result.entries).some((entry) => entry.name === name && isForSale(host, entry));
}
