// The table's history as cards, newest first.

import { isFoundryUser } from "../amyrith-bridge/kit/client/ids.js";
import {
  button,
  cardButtons,
  cardNodes,
  commandOf,
  el,
  fill,
  live,
  requester,
  signButton,
} from "../amyrith-bridge/kit/ui/index.js";
import { isStruck, markOf } from "../amyrith-bridge/kit/ui/retract.js";
import { logFilter, newsSign } from "./log-finder.js";
import { language, t } from "./words.js";

/** @import { Card, Mark, TableEvent } from "../amyrith-bridge/kit/client/frames.js" */
/** @import { Host, Widget } from "../amyrith-bridge/kit/ui/types.js" */
/** @import { Session } from "./session.js" */

const TOAST_MS = 12_000;

/**
 * A GM's connection gets every variant of a card.
 * @type {(host: Host, event: TableEvent) => Card[]}
 */
const ownCards = (host, event) => (event.cards ?? []).filter((card) => !host.isGM || card.audience.gm);

/**
 * A line for a change that made no card.
 * @param {Host} host
 * @param {TableEvent} event
 */
function summary(host, { name, result, characters, summary }) {
  if (summary) return summary;
  if (/^combat\.(start|round|next|back)$/.test(name ?? "")) return t("turns.round", { round: result.round });
  const names = Object.values(characters ?? {})
    .flatMap((view) => view?.name ?? [])
    .join(", ");
  return [commandOf(host.catalog, name ?? "").label, names].filter(Boolean).join(": ");
}

/**
 * @param {Host} host
 * @param {TableEvent} event
 * @param {{first?: TableEvent, mark?: Mark}} [place] `first` began its thread.
 * @returns {Widget | null} Null if the event has nothing for this reader.
 */
function entry(host, event, { first = event, mark } = {}) {
  const cards = ownCards(host, event);
  const wasBlind = !host.isGM && event.visibility === "blind";
  if (!cards.length && !event.undoable && !wasBlind) return null;
  // The tracker shows the turn, and takes it back.
  const isStep = event.name === "combat.next" || event.name === "combat.back";
  if (isStep && !event.clocks && !cards.length) return null;
  const { seq, undoable } = event;
  const actions = cards.flatMap((card) => card.actions ?? []);
  const buttons = cardButtons(
    host,
    { id: event.id ?? String(seq), actions, seq, undoable, first: first.seq, correctable: first.correctable, mark },
    { answers: false },
  );
  const time = event.at && new Date(event.at * 1000).toLocaleTimeString(language(), { timeStyle: "short" });
  const isPrivate = event.visibility && event.visibility !== "public";
  const tag = (/** @type {Card} */ { secret }) =>
    (secret || isPrivate) && el("span", { class: "am-tag" }, t(secret ? "log.gmOnly" : "log.private"));
  const element = el(
    "article",
    {
      class: `entry${isStruck(mark) ? " undone" : ""}${cards.length ? "" : " plain"}`,
      "data-seq": seq,
      "data-name": event.name,
    },
    cards.length > 0 &&
      el(
        "small",
        { class: "meta" },
        [!isFoundryUser(event.author ?? "") && event.author, time].filter(Boolean).join(" · "),
      ),
    cards.map((card) => el("div", {}, cardNodes(card.html), tag(card))),
    !cards.length && el("p", { class: "am-hint" }, wasBlind ? t("log.blind") : (event.summary ?? summary(host, event))),
    buttons.element,
  );
  return { element, destroy: buttons.destroy };
}

/**
 * What stands in each event's place, oldest first: a thread's newest card is where its first was.
 * @param {Session} session
 */
function places({ host, events, marks }) {
  /** @type {Map<number, {event: TableEvent, first: TableEvent, mark?: Mark} | null>} */
  const found = new Map();
  /** @type {Map<string, TableEvent[]>} */
  const firsts = new Map();
  /** @type {typeof marks} */
  const marksSoFar = {};
  for (const event of events) {
    Object.assign(marksSoFar, event.marks);
    const thread = ownCards(host, event)[0]?.thread;
    const begun = firsts.get(thread ?? "") ?? [];
    // A corrected attack begins its thread anew, and the old card stays struck through.
    let first = begun.findLast(({ seq }) => !isStruck(marksSoFar[seq])) ?? event;
    if (thread && first === event) firsts.set(thread, [...begun, event]);
    // An answer that was taken back alone leaves the question standing.
    if (isStruck(marks[event.seq]) && !isStruck(marks[first.seq])) first = event;
    found.set(event.seq, null);
    found.set(first.seq, { event, first, mark: markOf(marks, [first.seq, event.seq]) });
  }
  return found;
}

/**
 * @param {Session} session
 * @returns {Widget}
 */
export function logView(session) {
  const { host } = session;
  const request = requester(host);
  const list = el("div", { class: "entries", role: "log" });
  const empty = el("p", { class: "empty", role: "status" });
  const older = button(t("log.older"), () => request.run(() => session.loadOlder()));
  /** @type {Map<number, {state: string, widget: Widget | null, event?: TableEvent}>} */
  const drawn = new Map();
  const narrow = () => {
    const isNarrowed = filter.isActive();
    for (const { widget, event } of drawn.values())
      if (widget && event) widget.element.hidden = isNarrowed && !filter.matches(widget.element, event);
    empty.hidden = Boolean(list.querySelector(":scope > :not([hidden])"));
    empty.textContent = t(!isNarrowed ? "log.logEmpty" : session.hasOlder ? "log.noMatchYet" : "log.noMatch");
  };
  const filter = logFilter(host, narrow);
  const news = newsSign((newest) => {
    if (newest.hidden) filter.clear();
    newest.scrollIntoView({ block: "center" });
  });
  const stopNews = session.on("fresh", (event) => {
    const element = /** @type {HTMLElement | null} */ (list.querySelector(`[data-seq="${event.seq}"]:not(.plain)`));
    if (element) news.arrived(element);
  });
  const parts = [news.element, filter.element, list, empty, older, request.element];
  const view = live(host, el("div", { class: "am-stack log" }, parts), () => {
    /** The entry of the event before, which stands below. @type {HTMLElement | null} */
    let below = null;
    for (const [place, shown] of places(session)) {
      const state = JSON.stringify([shown?.event.seq, shown?.mark]);
      let known = drawn.get(place);
      if (known?.state !== state) {
        const hadFocus = known?.widget?.element.contains(document.activeElement);
        known?.widget?.destroy();
        known?.widget?.element.remove();
        known = { state, widget: shown && entry(host, shown.event, shown), event: shown?.event };
        drawn.set(place, known);
        const element = known.widget?.element;
        if (element) list.insertBefore(element, below);
        if (element && hadFocus) Object.assign(element, { tabIndex: -1 }).focus();
      }
      below = known.widget?.element ?? below;
    }
    filter.element.hidden = !below;
    filter.update();
    narrow();
    older.hidden = !session.hasOlder;
  });
  return {
    element: view.element,
    destroy() {
      stopNews();
      [view, news, ...[...drawn.values()].map(({ widget }) => widget)].forEach((part) => part?.destroy());
    },
  };
}

/**
 * The newest card for a moment, where the log is out of sight.
 * @param {Session} session
 * @param {() => boolean} isWanted
 * @returns {Widget}
 */
export function toast(session, isWanted) {
  const element = el("aside", { class: "toast", role: "status" });
  /** @type {Widget | null} */
  let shown = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const clear = () => {
    clearTimeout(timer);
    shown?.destroy();
    fill(element);
  };
  const outside = (/** @type {Event} */ event) => element.contains(/** @type {Node} */ (event.target)) || clear();
  document.addEventListener("pointerdown", outside);
  const stop = session.on("fresh", (event) => {
    const opensPrompt = Object.values(event.prompts ?? {}).some(Boolean);
    const isWorthIt = ownCards(session.host, event).length > 0 || event.visibility === "blind";
    if (!isWanted() || !isWorthIt) return;
    clear();
    shown = opensPrompt ? null : entry(session.host, event);
    if (!shown) return;
    fill(element, shown.element, signButton("×", t("common.close"), clear));
    timer = setTimeout(clear, TOAST_MS);
  });
  return {
    element,
    destroy() {
      stop();
      clear();
      document.removeEventListener("pointerdown", outside);
    },
  };
}
