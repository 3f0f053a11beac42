// The host's list of tables: making, importing and opening them.

import { button, el, fill, requester } from "../amyrith-bridge/kit/ui/index.js";
import { api, transfer } from "./api.js";
import { deviceName } from "./device.js";
import { ask, copyField, questionForm, show } from "./dialogs.js";
import { newTableQuestion, rulesetLabel } from "./entrance.js";
import { hostApi, hostKey } from "./hosting.js";
import { seats } from "./keyring.js";
import { buttons, fetched, hint, list, listed, moment, size, stack } from "./parts.js";
import { blankHost } from "./session.js";
import { language, t } from "./words.js";

/** @import { Service, Summary } from "./hosting.js" */
/** @import { Door } from "./room.js" */

const SHOWN = 8;

/** @type {(table: string) => import("./invitation.js").TableApi} */
export const tableApiOf = (table) => (method, path, body) => hostApi(method, `/tables/${table}${path}`, body);

/** Namesakes are told apart by the start of their ids. @param {{table: string, name: string}[]} tables */
export function tableChoices(tables) {
  const names = tables.map(({ name }) => name);
  const isShared = (/** @type {string} */ name) => names.indexOf(name) !== names.lastIndexOf(name);
  return tables.map(({ table, name }) => ({
    value: table,
    label: isShared(name) ? `${name} (${table.slice(0, 4)})` : name,
  }));
}

/**
 * This browser's GM key for a table. A remembered one may have been revoked, or be a player's.
 * @param {string} table
 * @returns {Promise<string>}
 */
async function keyOf(table) {
  for (const { key } of seats().filter((seat) => seat.table === table)) {
    if (await api("GET", `/api/tables/${table}/keys`, { key }).catch(() => null)) return key;
  }
  return (await tableApiOf(table)("POST", "/keys", { role: "gm", label: deviceName() })).key;
}

/**
 * @param {Service} service
 * @param {Door} door
 * @param {(tables: Summary[]) => void} changed
 */
export function hostTables(service, door, changed) {
  const host = blankHost(language());
  const request = requester(host);
  const open = async (/** @type {string} */ table) => door.sit(await keyOf(table));
  const file = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    if (chosen) request.run(() => importFile(chosen, open)).then(() => (file.value = ""));
  });
  const line = (/** @type {Summary} */ { table, name, ruleset, used, bytes }) =>
    listed(
      name,
      [rulesetLabel(ruleset), used ? t("host.lastPlayed", { time: moment(used) }) : t("host.unplayed"), size(bytes)],
      button(t("entrance.enter"), () => request.run(() => open(table)), { class: "am-button am-primary" }),
    );
  const part = fetched(async () => {
    const [{ rulesets }, answer] = await Promise.all([api("GET", "/api/rulesets"), hostApi("GET", "/tables")]);
    /** @type {Summary[]} */
    const tables = answer.tables.sort((/** @type {Summary} */ a, /** @type {Summary} */ b) => recency(b) - recency(a));
    changed(tables);
    const question = newTableQuestion(rulesets, async (body) => {
      const { table, key } = await hostApi("POST", "/tables", body);
      // Its first key was shown to nobody, and would only puzzle in the list.
      const [{ id }] = (await api("GET", `/api/tables/${table}/keys`, { key })).keys;
      await tableApiOf(table)("DELETE", `/keys/${id}`);
      newest = table;
      await part.refresh();
    });
    const more = buttons(
      tables.length > 0 && button(t("entrance.createTitle"), () => ask(host, question)),
      button(t("host.importTable"), () => file.click()),
      !service.network.switchable && button(t("host.inviteTable"), () => request.run(showTableInvitation)),
    );
    if (!tables.length) return [el("p", {}, t("host.tableHow")), questionForm(host, question).element, more];
    const named = tableChoices(tables).map(({ label }, index) => ({ ...tables[index], name: label }));
    return [searchable(named, line), more];
  });
  let newest = "";
  const recency = (/** @type {Summary} */ { table, used }) => (table === newest ? Number.MAX_VALUE : (used ?? 0));
  part.refresh();
  return { element: stack(part.element, file, request.element), refresh: part.refresh };
}

/**
 * @param {Summary[]} tables
 * @param {(table: Summary) => HTMLElement} line
 */
function searchable(tables, line) {
  const search = el("input", { type: "search", "aria-label": t("host.findTable"), placeholder: t("host.findTable") });
  const found = stack();
  const draw = () => {
    const matches = tables.filter(({ name }) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
    const rest = matches.length - SHOWN;
    fill(found, list(matches.slice(0, SHOWN).map(line)), rest > 0 && hint(t("host.moreTables", { count: rest })));
  };
  search.addEventListener("input", draw);
  draw();
  return stack(tables.length > SHOWN && search, found);
}

/**
 * @param {File} file
 * @param {(table: string) => Promise<void>} open
 */
async function importFile(file, open) {
  const upload = async (query = "") => {
    const response = await transfer(`api/host/import${query}`, hostKey() ?? "", file);
    await open((await response.json()).table);
  };
  await upload().catch((error) => {
    if (error.reason !== "table_exists") throw error;
    const question = {
      title: t("host.replaceTable"),
      text: t("host.replaceQuestion", { file: file.name }),
      grave: true,
    };
    ask(blankHost(language()), { ...question, act: () => upload("?replace") });
  });
}

async function showTableInvitation() {
  const { invitation, expires } = await hostApi("POST", "/invitations", {});
  show(t("host.inviteTable"), [
    copyField(t("entrance.invitation"), invitation),
    hint(t("host.inviteHow", { time: moment(expires) })),
  ]);
}
