// The table's library: searching it, and the ways in and out.

import { button, el, fill, redrawer } from "../ui/dom.js";
import { menuButton } from "../ui/menu.js";
import { requests as requestList } from "../ui/request.js";
import { categoriesOf } from "./categories.js";
import { entryEditor } from "./editor.js";
import { acceptFiles, saveWorkbook } from "./files.js";
import { openImport } from "./importer.js";
import { words } from "../ui/words.js";
import { entryRow, receiver } from "./rows.js";

/** @import { Requests } from "../ui/request.js" */
/** @import { Widget } from "../ui/types.js" */
/** @import { Found, LibraryHost } from "./categories.js" */

const TYPING_MS = 150;

/** @type {(host: LibraryHost, requests: Requests) => HTMLElement[]} */
function gmButtons(host, requests) {
  const t = words(host);
  const kinds = () =>
    categoriesOf(host).map(({ id, label, spawn }) => {
      const start = spawn ? host.catalog.new_sheet : {};
      const title = t("library.newOf", { category: label });
      return button(label, () => host.open(title, (close) => entryEditor(host, { category: id, start, close })));
    });
  return [
    menuButton(t("library.newEntry"), kinds),
    button(t("library.importing"), () => openImport(host)),
    button(t("library.exporting"), () => requests.run(t("library.exporting"), () => saveWorkbook(host)), {
      title: t("library.exportHint"),
    }),
  ];
}

/**
 * @param {LibraryHost} host
 * @returns {Widget & {refresh: () => unknown}} It asks the service only after the first `refresh`.
 */
export function libraryBrowser(host) {
  const t = words(host);
  const requests = requestList(host);
  const search = el("input", {
    type: "text",
    role: "searchbox",
    placeholder: t("library.search"),
    "aria-label": t("library.search"),
  });
  const filters = el("div", { class: "am-choices" });
  const list = el("div", { role: "list" });
  const told = el("p", { class: "am-hint", role: "status" });
  const setting = { host, requests, tell: (/** @type {string} */ text) => fill(told, text) };
  /** @type {string | undefined} */
  let category;
  /** @type {{entries: Found[], total: number, counts: Record<string, number>} | {message: string} | null} */
  let found = null;
  let asked = 0;
  let hasFailed = false;

  const filter = (/** @type {string | undefined} */ id, /** @type {string} */ label, /** @type {number} */ count) => {
    const choose = () => {
      category = id;
      refresh();
    };
    const attributes = { class: "am-chip", "aria-pressed": String(id === category), "data-key": id ?? "" };
    return button([label, el("small", {}, count)], choose, attributes);
  };
  const draw = () => {
    if (!found) return null;
    if ("message" in found) return el("p", { class: "am-notice am-failure" }, found.message);
    const { entries, total, counts } = found;
    const all = Object.values(counts).reduce((sum, count) => sum + count, 0);
    const offered = categoriesOf(host).filter(({ id }) => counts[id] || id === category);
    const chips = offered.map(({ id, plural }) => filter(id, plural, counts[id]));
    fill(filters, (offered.length > 1 || category) && [filter(undefined, t("library.everything"), all), ...chips]);
    const empty =
      all || search.value ? "library.nothingFound" : host.isGM ? "library.emptyForGm" : "library.emptyForPlayers";
    if (!total) return el("p", { class: "am-hint am-dropzone" }, t(empty));
    const more = total - entries.length;
    return [
      ...entries.map((each) => entryRow(setting, each, !category)),
      more > 0 && el("p", { class: "am-hint" }, t("library.moreFound", { count: more })),
    ];
  };
  const redraw = redrawer(list, () => [found, category, receiver(host)], draw);

  async function refresh() {
    const turn = ++asked;
    hasFailed = false;
    const answer = await host.send("library.search", { text: search.value, category }).then(
      ({ result }) => result,
      ({ message }) => ({ message }),
    );
    if (turn !== asked) return;
    found = answer;
    hasFailed = "message" in answer;
    redraw();
  }
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let typing;
  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(refresh, TYPING_MS);
  });
  const follow = () => (hasFailed ? refresh() : redraw());
  const stops = [host.subscribe(follow), host.onLibraryChange(() => asked && refresh())];

  const element = el(
    "div",
    { class: "am-ui am-library" },
    el(
      "div",
      { class: "am-library-top" },
      el("div", { class: "am-library-tools" }, search, host.isGM && gmButtons(host, requests)),
      requests.element,
      told,
    ),
    filters,
    list,
  );
  if (host.isGM) acceptFiles(element, (files) => openImport(host, files));
  const destroy = () => {
    clearTimeout(typing);
    stops.forEach((stop) => stop());
  };
  return { element, refresh, destroy };
}
