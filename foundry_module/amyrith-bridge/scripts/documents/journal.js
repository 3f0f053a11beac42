// A window's content as a journal entry.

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
  const entry = await JournalEntry.implementation.create({
    name,
    pages: [{ name, type: "text", text: { content } }],
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
  });
  await entry?.sheet?.render(true);
}
