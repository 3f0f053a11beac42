// The page with a table: three columns on a desk, tabs on a phone.

import { randomId } from "../amyrith-bridge/kit/client/index.js";
import {
  button,
  byName,
  commandButton,
  commandOf,
  el,
  fill,
  live,
  mayAct,
  promptList,
  sheet,
  sheetEditor,
  viewOf,
  windowButtons,
  windowStrips,
} from "../amyrith-bridge/kit/ui/index.js";
import { isLost } from "../amyrith-bridge/kit/ui/party.js";
import { ask } from "./dialogs.js";
import { logView, toast } from "./log.js";
import { pages } from "./pages.js";
import { party } from "./party.js";
import { connectionStatus } from "./status.js";
import { t } from "./words.js";
import { combatBars, tracker } from "./tracker.js";

/** @import { Widget } from "../amyrith-bridge/kit/ui/types.js" */
/** @import { Page } from "./pages.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{sit: (key: string) => void, leave: (problem?: string) => void}} Door */

const SIDES = ["party", "log"];
const NARROW = matchMedia("(max-width: 999px)");

/**
 * @param {Session} session
 * @param {Door} door
 * @returns {Widget}
 */
export function room(session, door) {
  const { host } = session;
  const element = el("div", { class: "room" });
  const showTab = (/** @type {string} */ id) => {
    element.dataset.tab = id;
    const chosen = panes.find((pane) => pane.id === id);
    for (const pane of panes) {
      pane.tab.ariaCurrent = String(pane === chosen);
      pane.section.classList.toggle("current", pane === chosen);
      // A desk always shows the party and the log, so there those tabs leave the middle as it is.
      if (!SIDES.includes(id))
        [pane.tab, pane.section].forEach((part) => part.classList.toggle("middle", pane === chosen));
    }
    chosen?.widget.refresh?.();
    if (NARROW.matches) scrollTo(0, 0);
  };
  const pick = (/** @type {string} */ id) => {
    session.select(id);
    showTab("sheet");
  };

  // First, because it settles who is selected.
  const selected = selectedSheet(session);
  const windows = { element: windowButtons(host), destroy() {} };
  const group = [windows, tracker(host), party(session, pick, () => newCharacter(session, pick))];
  /** @type {Page[]} */
  const all = [
    { id: "party", label: t("room.party"), widget: stacked(group) },
    { id: "sheet", label: t("room.sheet"), widget: selected },
    { id: "log", label: t("room.log"), widget: logView(session) },
    ...pages(session, door),
  ];
  const panes = all.map(({ id, label, widget }) => ({
    id,
    widget,
    tab: button(label, () => showTab(id), { class: `tab tab-${id}` }),
    section: el("section", { class: `pane pane-${id}`, "aria-label": label }, widget.element),
  }));
  const parts = {
    status: connectionStatus(session),
    strips: windowStrips(host),
    combats: combatBars(host),
    prompts: promptList(host),
    toast: toast(session, () => NARROW.matches && element.dataset.tab !== "log"),
  };
  const nav = el(
    "nav",
    {},
    panes.map((pane) => pane.tab),
  );
  // On a phone these stay in sight, and large text makes them taller. The styles keep the rest clear of them.
  const heights = new ResizeObserver(() => {
    element.style.setProperty("--nav-height", `${nav.offsetHeight}px`);
    element.style.setProperty("--bars-height", `${parts.combats.element.offsetHeight}px`);
  });
  [nav, parts.combats.element].forEach((part) => heights.observe(part));
  const title = el("h1");
  const heading = live(host, title, () => (title.textContent = host.state().settings.name));
  element.append(
    el(
      "header",
      { class: "top" },
      el("img", { src: "console/logo.svg", alt: "" }),
      el("div", { class: "title" }, title, el("small", {}, host.isGM ? t("role.gm") : host.user)),
      nav,
      parts.status.element,
    ),
    parts.status.notice,
    parts.strips.element,
    parts.combats.element,
    el(
      "main",
      {},
      parts.prompts.element,
      panes.map((pane) => pane.section),
    ),
    parts.toast.element,
  );
  showTab("sheet");
  if (NARROW.matches && host.isGM) showTab("party");
  const widgets = [
    heading,
    ...panes.map((pane) => pane.widget),
    ...Object.values(parts),
    { destroy: () => heights.disconnect() },
  ];
  return { element, destroy: () => widgets.forEach((widget) => widget.destroy()) };
}

/** @type {(widgets: Widget[]) => Widget} */
const stacked = (widgets) => ({
  element: el(
    "div",
    { class: "am-stack" },
    widgets.map((widget) => widget.element),
  ),
  destroy: () => widgets.forEach((widget) => widget.destroy()),
});

/**
 * @param {Session} session
 * @param {(id: string) => void} pick
 */
function newCharacter({ host }, pick) {
  const id = randomId();
  host.open(t("room.newCharacter"), (close) =>
    sheetEditor(host, id, () => {
      close();
      if (viewOf(host, id)) pick(id);
    }),
  );
}

/**
 * Each sheet is kept once it was opened, so that a half-made edit survives a look at another.
 * @param {Session} session
 * @returns {Widget}
 */
function selectedSheet(session) {
  const { host } = session;
  /** @type {Map<string, Widget>} */
  const sheets = new Map();
  const makers = host.catalog.windows.filter(({ query }) => commandOf(host.catalog, query).creates);
  const [note, shown] = [el("p"), el("div")];
  const offer = el(
    "div",
    { class: "empty", hidden: true },
    note,
    makers.map(({ query }) => commandButton(host, query)),
  );
  const element = el("div", {}, offer, shown);
  const remove = (/** @type {string} */ id) =>
    ask(host, {
      title: t("room.removeCharacter"),
      text: t("room.removeQuestion", { name: viewOf(host, id)?.name }),
      grave: true,
      act: (_, signal) => host.send("character.remove", { id }, { signal }),
    });
  const widget = live(host, element, () => {
    const own = byName(host).flatMap(([id]) => (mayAct(host, id) ? [id] : []));
    const living = own.find((id) => !isLost(host, id));
    const hasHeir = living !== undefined && !offer.hidden && own.includes(session.selected ?? "");
    if (hasHeir || !viewOf(host, session.selected)) session.selected = living ?? own[0];
    const id = session.selected;
    offer.hidden = id !== undefined && (host.isGM || living !== undefined || !own.includes(id));
    const text = host.isGM ? "room.emptyGm" : own.length ? "room.lostPlayer" : "room.emptyPlayer";
    note.textContent = t(text, { user: host.user ?? "" });
    if (id !== undefined && !sheets.has(id)) {
      const buttons = host.isGM
        ? [button(t("room.removeCharacter"), () => remove(id), { class: "am-button am-danger" })]
        : [];
      sheets.set(id, sheet(host, id, { secrets: host.isGM, buttons }));
    }
    const wanted = (id !== undefined && sheets.get(id)?.element) || null;
    if (shown.firstChild !== wanted) fill(shown, wanted);
  });
  return { element, destroy: () => [widget, ...sheets.values()].forEach((part) => part.destroy()) };
}
