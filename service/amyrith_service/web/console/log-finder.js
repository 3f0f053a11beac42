// Finding things in the log: a search, a filter by character, and a sign for cards that arrived out of sight.

import { button, byName, el, redrawer } from "../amyrith-bridge/kit/ui/index.js";
import { t } from "./words.js";

/** @import { TableEvent } from "../amyrith-bridge/kit/client/frames.js" */
/** @import { Host } from "../amyrith-bridge/kit/ui/types.js" */

const folded = (/** @type {string} */ text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Whether an id stands anywhere in a result, which names its characters as `{id, name}`.
 * @type {(value: any, id: string) => boolean}
 */
const mentions = (value, id) =>
  typeof value === "object" && value !== null && (value.id === id || Object.values(value).some((v) => mentions(v, id)));

/**
 * @param {Host} host
 * @param {() => void} changed
 */
export function logFilter(host, changed) {
  const search = el("input", { type: "search", placeholder: t("log.search"), "aria-label": t("log.search") });
  const who = el("select", { "aria-label": t("log.who") });
  const element = el("div", { class: "log-filter", role: "search", oninput: changed }, search, who);
  const drawChoices = redrawer(
    who,
    () => byName(host).map(([id, { name }]) => [id, name]),
    (all) => [["", t("log.everyone")], ...all].map(([value, name]) => el("option", { value }, name)),
  );
  const terms = () => folded(search.value).split(/\s+/).filter(Boolean);
  return {
    element,
    update() {
      const chosen = who.value;
      drawChoices();
      who.value = chosen in host.state().characters ? chosen : "";
    },
    isActive: () => Boolean(who.value || terms().length),
    /** @type {(entry: HTMLElement, event: TableEvent) => boolean} */
    matches(entry, { characters, result }) {
      const id = who.value;
      if (id && !characters?.[id] && !mentions(result, id)) return false;
      const text = [...entry.querySelectorAll(".am-card, .meta, :scope > p")].map((part) => part.textContent);
      const all = folded(text.join(" "));
      return terms().every((term) => all.includes(term));
    },
    clear() {
      search.value = who.value = "";
      changed();
    },
  };
}

/**
 * Counts the cards that came while the newest was scrolled or filtered away.
 * @param {(newest: HTMLElement) => void} reveal
 */
export function newsSign(reveal) {
  /** @type {HTMLElement | null} */
  let newest = null;
  let unseen = 0;
  const element = button("", () => newest && reveal(newest), { class: "am-button am-primary log-news", hidden: true });
  const sight = new IntersectionObserver((changes) => {
    if (changes.at(-1)?.isIntersecting) forget();
    else
      Object.assign(element, { hidden: false, textContent: t(unseen > 1 ? "log.news" : "log.oneNew", { n: unseen }) });
  });
  function forget() {
    sight.disconnect();
    unseen = 0;
    element.hidden = true;
  }
  return {
    element,
    /** @param {HTMLElement} entry */
    arrived(entry) {
      sight.disconnect();
      sight.observe((newest = entry));
      unseen += 1;
    },
    destroy: forget,
  };
}
