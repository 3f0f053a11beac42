// One table of an import as the service understood it, with the means to correct that.

import { el } from "../ui/dom.js";
import { categoriesOf } from "./categories.js";
import { words } from "../ui/words.js";

/** @import { Host } from "../ui/types.js" */
/** @import { Corrections, ImportedTable, Message } from "./files.js" */
/** @typedef {{problems: Message[], remarks: Message[]}} Said */

const MESSAGES_SHOWN = 8;
const HEADER_ROWS_OFFERED = 10;
const UNDECIDED = "?";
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

/** @type {(host: Host, messages: Message[], attributes: Record<string, string>) => HTMLElement | false} */
function notice(host, messages, attributes) {
  const rest = messages.length - MESSAGES_SHOWN;
  const lines = messages.slice(0, MESSAGES_SHOWN).map(({ message }) => el("p", {}, message));
  if (rest > 0) lines.push(el("p", {}, words(host)("library.moreProblems", { count: rest })));
  return lines.length > 0 && el("div", attributes, lines);
}

/** @type {(host: Host, said: Said) => (HTMLElement | false)[]} */
export const notices = (host, { problems, remarks }) => [
  notice(host, problems, { class: "am-notice am-failure am-problems", role: "alert" }),
  notice(host, remarks, { class: "am-notice am-remarks" }),
];

/**
 * @param {Host} host
 * @param {ImportedTable} table
 * @param {Said} said About this table.
 * @param {(correction: Corrections[number]) => void} correct
 */
export function tablePreview(host, table, said, correct) {
  const t = words(host);
  const { title, category, columns, rows, count } = table;
  /** @type {[string, string][]} */
  const kinds = [["", t("library.skipTable")]];
  for (const { id, plural } of categoriesOf(host)) kinds.push([id, plural]);
  const fields = Object.entries(table.fields).filter(([path]) => path !== NOTES);
  fields.push([NOTES, t("library.toNotes")], ["", t("library.leaveOut")]);

  /** @type {(messages: Message[], row: number | null, header: string) => Message | undefined} */
  const about = (messages, row, header) => messages.find((each) => each.row === row && each.column === header);
  const head = columns.map(({ index, header, field }) => {
    const isUnclear = Boolean(about(said.problems, table.header, header));
    const isUndecided = isUnclear && field === null;
    return el(
      "th",
      { scope: "col", class: !field && "am-unassigned" },
      el("span", { class: isUnclear && "am-unclear" }, header),
      chooser(
        `${title}: ${t("library.columnMeans", { header })}`,
        isUndecided ? [[UNDECIDED, t("library.undecided")], ...fields] : fields,
        isUndecided ? UNDECIDED : (field ?? NOTES),
        (path) => correct({ columns: { [index]: path } }),
      ),
    );
  });
  const numbers = new Set([0, table.header ?? 0, ...rows.slice(0, HEADER_ROWS_OFFERED).map(({ row }) => row)]);
  const headerRow = chooser(
    t("library.headerRow", { title }),
    [...numbers]
      .sort((one, other) => one - other)
      .map((row) => [String(row), row ? t("library.headerIn", { row }) : t("library.noHeader")]),
    String(table.header ?? 0),
    (row) => correct({ header: Number(row) }),
  );
  const line = (/** @type {ImportedTable["rows"][number]} */ { row, cells, state }) => {
    const cell = (/** @type {string} */ text, /** @type {number} */ at) => {
      const { header, field } = columns[at];
      const [problem, remark] = [about(said.problems, row, header), about(said.remarks, row, header)];
      const isLeftOut = field === "" || state === "skipped";
      const kind = problem ? "am-unclear" : remark ? "am-remarked" : isLeftOut && "am-left-out";
      return el("td", { class: kind, title: (problem ?? remark)?.message }, text);
    };
    const label = `${title}: ${t("library.takeRow", { row })}`;
    const taken = el("input", {
      type: "checkbox",
      checked: state !== "skipped",
      "aria-label": label,
      "data-key": label,
      onchange: () => correct({ rows: { [row]: state === "skipped" } }),
    });
    const tag = el("span", { class: `am-tag am-row-${state}` }, t(`library.state.${state}`));
    return el("tr", {}, el("th", { scope: "row" }, el("label", {}, taken, row, tag)), cells.map(cell));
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
      category && headerRow,
      chooser(t("library.tableKind", { title }), kinds, category ?? "", (id) => correct({ category: id })),
    ),
    notices(host, said),
    category && el("div", { class: "am-grid", tabindex: 0 }, grid),
    count > rows.length && el("p", { class: "am-hint" }, t("library.moreRows", { count: count - rows.length })),
  );
}
