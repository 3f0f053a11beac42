// One table of an import as the service understood it, with the means to correct that.

import { el } from "../ui/dom.js";
import { categoriesOf } from "./categories.js";
import { words } from "../ui/words.js";

/** @import { Host } from "../ui/types.js" */
/** @import { ImportedTable, Preview } from "./categories.js" */
/** @import { Corrections } from "./files.js" */

const PROBLEMS_SHOWN = 8;
const NOTES = "notes";

/** @type {(label: string, options: [string, string][], chosen: string, choose: (value: string) => void) => HTMLElement} */
function chooser(label, options, chosen, choose) {
  const onchange = (/** @type {Event} */ event) => choose(/** @type {HTMLSelectElement} */ (event.target).value);
  return el(
    "select",
    { "aria-label": label, "data-key": label, onchange },
    options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
}

/** @type {(host: Host, problems: NonNullable<Preview["problems"]>) => HTMLElement | false} */
export function problemList(host, problems) {
  const rest = problems.length - PROBLEMS_SHOWN;
  const lines = problems.slice(0, PROBLEMS_SHOWN).map(({ message }) => el("p", {}, message));
  if (rest > 0) lines.push(el("p", {}, words(host)("library.moreProblems", { count: rest })));
  return lines.length > 0 && el("div", { class: "am-notice am-failure am-problems", role: "alert" }, lines);
}

/**
 * @param {Host} host
 * @param {ImportedTable} table
 * @param {NonNullable<Preview["problems"]>} problems Its own.
 * @param {(correction: Corrections[number]) => void} correct
 */
export function tablePreview(host, table, problems, correct) {
  const t = words(host);
  const { title, category, columns, rows, count } = table;
  /** @type {[string, string][]} */
  const kinds = [["", t("library.skipTable")]];
  for (const { id, plural } of categoriesOf(host)) kinds.push([id, plural]);
  const fields = Object.entries(table.fields).filter(([path]) => path !== NOTES);
  fields.push([NOTES, t("library.toNotes")], ["", t("library.leaveOut")]);

  const head = columns.map(({ index, header, field }) =>
    el(
      "th",
      { scope: "col", class: !field && "am-unassigned" },
      el("span", {}, header),
      chooser(`${title}: ${t("library.columnMeans", { header })}`, fields, field ?? NOTES, (path) =>
        correct({ columns: { [index]: path } }),
      ),
    ),
  );
  const line = (/** @type {ImportedTable["rows"][number]} */ { row, cells, state }) => {
    const cell = (/** @type {string} */ text, /** @type {number} */ at) => {
      const problem = problems.find((each) => each.row === row && each.column === columns[at].header);
      const kind = problem ? "am-unclear" : columns[at].field === "" && "am-left-out";
      return el("td", { class: kind, title: problem?.message }, text);
    };
    const tag = el("span", { class: `am-tag am-row-${state}` }, t(`library.state.${state}`));
    return el("tr", {}, el("th", { scope: "row" }, row, " ", tag), cells.map(cell));
  };
  const grid = el(
    "table",
    { class: "am-table" },
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, t("library.rowNumber")), head)),
    el("tbody", {}, rows.map(line)),
  );
  return el(
    "section",
    { class: "am-imported" },
    el(
      "header",
      {},
      el("h3", {}, title),
      chooser(t("library.tableKind", { title }), kinds, category ?? "", (id) => correct({ category: id })),
    ),
    problemList(host, problems),
    category && el("div", { class: "am-grid", tabindex: 0 }, grid),
    count > rows.length && el("p", { class: "am-hint" }, t("library.moreRows", { count: count - rows.length })),
  );
}
