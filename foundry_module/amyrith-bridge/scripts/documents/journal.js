// A window's content as a journal entry.

import { stableId } from "../../kit/client/index.js";
import { cardNodes, el } from "../../kit/ui/index.js";

/**
 * Foundry sends every entry to every browser, so the card must be one that all players may read.
 * @param {string} html
 */
export async function keepInJournal(html) {
  const card = el("div", {}, cardNodes(html));
  const name = card.querySelector("header strong")?.textContent ?? "";
  // Plain headings and paragraphs, which Foundry's editor keeps. Their own spans stop its enrichers.
  const content = [...card.querySelectorAll(".am-card > p")]
    .map((line) => el(line.matches(".am-heading") ? "h2" : "p", {}, [...line.childNodes]).outerHTML)
    .join("");
  // The same card again opens its entry, with whatever the GM has added to it.
  const _id = stableId("journal", name, content);
  const data = {
    _id,
    name,
    pages: [{ name, type: /** @type {const} */ ("text"), text: { content } }],
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
  };
  const entry = game.journal.get(_id) ?? (await JournalEntry.implementation.create(data, { keepId: true }));
  await entry?.sheet?.render(true);
}
