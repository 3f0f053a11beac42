import { Roll } from "./dice.js";
import { element, icon, parseFragment } from "./html.js";
import { problem } from "./strict.js";
import { fromUuidSync } from "./utils.js";

function contentLink([, type, target, label]) {
  const uuid = type === "UUID" || type === "Embed" ? target : `${type}.${target}`;
  const found = fromUuidSync(uuid);
  const attributes = { class: `content-link${found ? "" : " broken"}`, "data-link": true, "data-uuid": uuid };
  return element("a", attributes, icon("fa-solid fa-link"), label ?? found?.name ?? target);
}

async function inlineRoll([, command, formula, label], { rollData }) {
  if (command) return element("a", { class: "inline-roll roll", "data-formula": formula }, label ?? formula);
  if (!Roll.validate(formula)) return null;
  const { total } = await new Roll(formula, rollData).evaluate();
  return element("a", { class: "inline-roll inline-result" }, icon("fa-solid fa-dice-d20"), String(total));
}

const CORE_ENRICHERS = {
  documents: {
    pattern: /@(UUID|Embed|Actor|Item|Scene|JournalEntry|Macro|Compendium)\[([^\]]+)](?:{([^}]+)})?/g,
    enricher: contentLink,
  },
  links: { pattern: /https?:\/\/[^\s<]+/g, enricher: ([url]) => element("a", { class: "hyperlink", href: url }, url) },
  rolls: { pattern: /\[\[(\/[a-z]+\s)?(.*?)]{2,3}(?:{([^}]+)})?/gi, enricher: inlineRoll },
};

function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

async function enrichWith(root, { id, pattern, enricher, onRender }, options) {
  if (!pattern.global) return problem(`The enricher's pattern ${pattern} must be global`);
  for (const node of textNodes(root)) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const made = await enricher(match, options);
      if (!made) continue;
      const matched = node.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(id && onRender ? element("enriched-content", { enricher: id }, made) : made);
    }
  }
}

customElements.define(
  "enriched-content",
  class extends HTMLElement {
    connectedCallback() {
      CONFIG.TextEditor.enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender?.(this);
    }
  },
);

export class TextEditor {
  static get implementation() {
    return TextEditor;
  }

  /** Works on parsed text, so writing `[[` as entities hides nothing. Returns a string: listeners are lost. */
  static async enrichHTML(content, options = {}) {
    const template = parseFragment(content ?? "");
    if (!options.secrets) template.content.querySelectorAll("section.secret").forEach((secret) => secret.remove());
    const core = Object.keys(CORE_ENRICHERS).filter((name) => options[name] !== false);
    const custom = options.custom === false ? [] : CONFIG.TextEditor.enrichers;
    for (const config of [...core.map((name) => CORE_ENRICHERS[name]), ...custom]) {
      await enrichWith(template.content, config, options);
    }
    return template.innerHTML;
  }

  static getDragEventData(event) {
    try {
      return JSON.parse(event.dataTransfer.getData("text/plain"));
    } catch {
      return {};
    }
  }
}
