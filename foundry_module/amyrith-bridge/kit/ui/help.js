// Statuses and abbreviations explain themselves, wherever the kit or a card shows them. The texts are the catalog's.

import { button, el, live, redrawer } from "./dom.js";
import { words } from "./words.js";

/** @import { Catalog, Host } from "./types.js" */

const PLACES = ".am-card, .am-section, .am-figures, .am-bar-label, .am-status, .effect-control[data-status-id]";
// On a card a status is known by its label, so that no card has to carry more than its words.
const STATUS_LINES = ".am-tags > span, p.am-bad, p.am-awful";
const UNTOUCHED = "abbr, .am-prose, .am-who, summary, select, textarea, .am-status small";
const CONTROLS = "button, .effect-control";
const GAP = 6;

/** @type {(catalog: Catalog, key: string | undefined) => string | undefined} */
const helpFor = ({ statuses, glossary }, key) =>
  statuses.find(({ id }) => id === key)?.help ?? Object.entries(glossary ?? {}).find(([term]) => term === key)?.[1];

/**
 * An element with `data-tip` brings its own text.
 * @type {(catalog: Catalog, element: HTMLElement, key: string | undefined) => void}
 */
function offer(catalog, element, key) {
  const text = element.dataset.tip ?? helpFor(catalog, key);
  if (!text) return;
  element.dataset.help = key ?? "";
  element.ariaDescription = text;
  if (!element.matches(CONTROLS)) element.tabIndex = 0;
}

/**
 * Only a term's first use in a place is marked, so that the keyboard does not stop at every one.
 * @type {(catalog: Catalog, place: HTMLElement) => void}
 */
function markTerms(catalog, place) {
  const terms = Object.keys(catalog.glossary ?? {}).map((term) => term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  if (!terms.length) return;
  const pattern = new RegExp(`(?<![\\p{L}\\d])(${terms.join("|")})(?![\\p{L}\\d])`, "u");
  const marked = new Set([...place.querySelectorAll("abbr")].map((each) => each.textContent));
  const walker = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts.filter((each) => pattern.test(each.data) && !each.parentElement?.closest(UNTOUCHED))) {
    const control = text.parentElement?.closest("button");
    const parts = text.data.split(pattern).map((part, index) => {
      if (index % 2 === 0 || marked.has(part)) return part;
      marked.add(part);
      const term = el("abbr", { class: "am-term" }, part);
      offer(catalog, control ?? term, part);
      return term;
    });
    // One element, or a flex box would set the parts apart.
    if (parts.some((part) => part instanceof Node)) text.replaceWith(el("bdi", { dir: "ltr" }, parts));
  }
}

/** @type {(catalog: Catalog, root: Element) => void} */
function mark(catalog, root) {
  const around = root.closest(PLACES);
  for (const place of /** @type {HTMLElement[]} */ (around ? [around] : [...root.querySelectorAll(PLACES)])) {
    offer(catalog, place, place.dataset.status ?? place.dataset.statusId);
    for (const line of /** @type {NodeListOf<HTMLElement>} */ (place.querySelectorAll(STATUS_LINES)))
      offer(catalog, line, catalog.statuses.find(({ label }) => label === line.textContent.split(":")[0])?.id);
    markTerms(catalog, place);
  }
}

/** @type {(tip: HTMLElement, subject: Element) => void} */
function placeBeside(tip, subject) {
  const { top, bottom, left } = subject.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = bottom + tip.offsetHeight + 2 * GAP < clientHeight;
  tip.style.top = `${fitsBelow ? bottom + GAP : Math.max(GAP, top - tip.offsetHeight - GAP)}px`;
  tip.style.left = `${Math.max(GAP, Math.min(left, clientWidth - tip.offsetWidth - GAP))}px`;
}

/**
 * Call it once for a page. It marks whatever is drawn from then on, and shows a text on hover, focus or tap.
 * @param {() => Catalog | null | undefined} current
 * @returns {() => void} Goes over the whole page again, for a new catalog.
 */
export function startHelp(current) {
  const tip = el("div", { class: "am-tip", role: "tooltip", popover: "manual" });
  /** @type {HTMLElement | null} */
  let subject = null;
  const show = (/** @type {EventTarget | null} */ target) => {
    const found = target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest("[data-help]")) : null;
    const catalog = found && current();
    const text = catalog && (found.dataset.tip ?? helpFor(catalog, found.dataset.help));
    subject = text ? found : null;
    tip.remove();
    if (!text || !subject) return;
    tip.textContent = subject.ariaDescription = text;
    document.body.append(tip);
    tip.showPopover();
    placeBeside(tip, subject);
  };
  const markAll = (/** @type {Node[]} */ nodes) => {
    const catalog = current();
    for (const node of nodes) if (catalog && node instanceof Element && node.isConnected) mark(catalog, node);
    observer.takeRecords();
    if (subject && !subject.isConnected) show(null);
  };
  const observer = new MutationObserver((changes) => markAll(changes.flatMap((change) => [...change.addedNodes])));
  observer.observe(document.body, { childList: true, subtree: true });

  const early = { capture: true };
  document.addEventListener("pointerover", (event) => event.pointerType === "touch" || show(event.target), early);
  document.addEventListener("focusin", (event) => show(event.target), early);
  document.addEventListener("focusout", () => show(null), early);
  // A tap on a button does what the button does.
  document.addEventListener(
    "click",
    ({ target }) => show(target instanceof Element && target.closest(CONTROLS) ? null : target),
    early,
  );
  document.addEventListener("scroll", () => subject && placeBeside(tip, subject), early);
  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !subject) return;
      // The window around it stays open.
      if (subject === event.target) {
        event.stopPropagation();
        event.preventDefault();
      }
      show(null);
    },
    early,
  );
  return () => markAll([document.body]);
}

/** Opens all the texts as a list, which a finger can reach for a button's term or a token's icon too. @param {Host} host */
export function glossaryButton(host) {
  const title = words(host)("sheet.glossary");
  const texts = () => {
    const { statuses, glossary } = host.catalog;
    return [...statuses.map(({ label, help }) => [label, help]), ...Object.entries(glossary ?? {})];
  };
  const list = () => {
    const terms = el("dl", { class: "am-glossary" });
    const draw = redrawer(terms, texts, (all) =>
      all.flatMap(([term, text]) => (text ? [el("dt", {}, term), el("dd", {}, text)] : [])),
    );
    return live(host, el("div", { class: "am-ui" }, terms), draw);
  };
  const isUseful = host.catalog.statuses.some((status) => status.help);
  return isUseful && button(title, () => host.open(title, list, "glossary"), { class: "am-link" });
}
