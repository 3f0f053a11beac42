// Importing spreadsheets: files or pasted cells, a preview, and one click to store them.

import { button, el, fill, signButton } from "../ui/dom.js";
import { formFrame, submitButton } from "../ui/frame.js";
import { requester } from "../ui/request.js";
import { acceptFiles, sendFiles } from "./files.js";
import { words } from "../ui/words.js";
import { notices, tablePreview } from "./preview.js";

/** @import { Widget } from "../ui/types.js" */
/** @import { LibraryHost } from "./categories.js" */
/** @import { Corrections, Preview } from "./files.js" */

const TYPING_MS = 400;

/**
 * @param {LibraryHost} host
 * @param {File[]} [files]
 */
export function openImport(host, files = []) {
  host.openWide(words(host)("library.importing"), (close) => importer(host, files, close));
}

/** @type {(host: LibraryHost, start: File[], close: () => void) => Widget} */
function importer(host, start, close) {
  const t = words(host);
  /** @type {Map<string, File>} */
  const files = new Map();
  /** @type {Corrections} */
  let corrections = {};
  /** Previews run one after the other, and only the newest is asked for. */
  let asking = Promise.resolve();
  let wanted = 0;

  const chosen = el("div", { class: "am-choices" });
  const tables = el("div", { class: "am-stack" });
  const summary = el("span", { class: "am-summary", role: "status" });
  const submit = submitButton(t("library.accept"));
  const request = requester(host);

  /** @type {(preview: Preview) => void} */
  const show = ({ added = 0, changed = 0, tables: found = [], problems = [], remarks = [] }) => {
    const of = (/** @type {number | null} */ index) => ({
      problems: problems.filter(({ table }) => table === index),
      remarks: remarks.filter(({ table }) => table === index),
    });
    const previews = found.map((table, index) => tablePreview(host, table, of(index), (fix) => correct(index, fix)));
    const scrolled = [...tables.querySelectorAll(".am-grid")].map((grid) => [grid.scrollLeft, grid.scrollTop]);
    fill(tables, notices(host, of(null)), previews);
    tables
      .querySelectorAll(".am-grid")
      .forEach((grid, at) => scrolled[at] && grid.scrollTo(scrolled[at][0], scrolled[at][1]));
    tables.querySelector(".am-problems")?.scrollIntoView({ block: "center" });
    submit.disabled = problems.length > 0 || added + changed === 0;
    const outcome =
      added + changed ? t("library.outcome", { added, changed }) : found.length > 0 && t("library.nothingNew");
    fill(summary, problems.length ? t("library.mendFirst") : outcome);
  };
  const preview = (delay = 0) => {
    const turn = ++wanted;
    submit.disabled = true;
    fill(summary, t("library.reading"));
    const ask = async () => {
      if (turn !== wanted) return;
      try {
        const answer = files.size ? await sendFiles(host, [...files.values()], corrections, true) : {};
        if (turn === wanted) show(answer);
      } catch (error) {
        const again = button(t("library.readAgain"), () => preview());
        if (turn === wanted) fill(summary, /** @type {Error} */ (error).message, " ", again);
      }
    };
    setTimeout(() => (asking = asking.then(ask)), delay);
  };
  /** @type {(index: number, fix: Corrections[number]) => void} */
  const correct = (index, fix) => {
    const known = fix.category === undefined ? corrections[index] : {};
    const [columns, rows] = [
      { ...known?.columns, ...fix.columns },
      { ...known?.rows, ...fix.rows },
    ];
    corrections[index] = { ...known, ...fix, columns, rows };
    preview();
  };
  const changed = (delay = 0) => {
    // In a mended file, the rows may have moved.
    for (const known of Object.values(corrections)) delete known.rows;
    const names = [...files.keys()].filter((name) => name !== t("library.pasted"));
    const chip = (/** @type {string} */ name) =>
      el(
        "span",
        { class: "am-chip" },
        name,
        signButton("×", t("library.dropFile", { name }), () => remove(name)),
      );
    fill(chosen, names.map(chip));
    preview(delay);
  };
  const remove = (/** @type {string} */ name) => {
    // The tables after it move up.
    if (files.delete(name)) corrections = {};
    changed();
  };
  const add = async (/** @type {File[]} */ more) => {
    // A copy, so that what is stored is what was shown, even if the file is saved again meanwhile.
    for (const file of more) files.set(file.name, new File([await file.arrayBuffer().catch(() => "")], file.name));
    changed();
  };

  const picker = el("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => add([...(picker.files ?? [])]).then(() => (picker.value = "")));
  const pasted = el("textarea", {
    rows: 2,
    wrap: "off",
    placeholder: t("library.pasteLabel"),
    "aria-label": t("library.pasteLabel"),
  });
  pasted.addEventListener("input", () => {
    if (!pasted.value.trim()) return remove(t("library.pasted"));
    // The mark says that it is UTF-8.
    files.set(t("library.pasted"), new File(["\ufeff", pasted.value], t("library.pasted")));
    changed(TYPING_MS);
  });
  const store = () =>
    request.run(async () => {
      const answer = await sendFiles(host, [...files.values()], corrections, false);
      if (answer.problems) show(answer);
      else close();
    });
  const element = formFrame(
    store,
    el(
      "div",
      { class: "am-dropzone" },
      button(t("library.chooseFiles"), () => picker.click(), { autofocus: true }),
      el("span", { class: "am-hint" }, t("library.dropHint")),
      picker,
      chosen,
      pasted,
    ),
    tables,
    request.element,
    el("footer", { class: "am-actions" }, summary, button(t("common.cancel"), close), submit),
  );
  element.classList.add("am-importer");
  acceptFiles(element, add);
  show({});
  if (start.length) add(start);
  return { element, destroy: () => void wanted++ };
}
