// The copies that the service keeps of its data, and going back to one.

import { button, el, fill, requester } from "../amyrith-bridge/kit/ui/index.js";
import { ask } from "./dialogs.js";
import { tableChoices } from "./host-tables.js";
import { hostApi } from "./hosting.js";
import { buttons, failure, fetched, fold, hint, link, list, listed, moment, size, stack, success } from "./parts.js";
import { blankHost } from "./session.js";
import { language, t } from "./words.js";

/**
 * @typedef {object} Backup
 * @property {string} name
 * @property {"daily" | "hourly" | "quit" | "manual" | "before-restore" | "before-loss"} kind
 * @property {number} made
 * @property {number} bytes
 * @property {{table: string, name: string}[]} tables
 */

const SHOWN = 3;

/**
 * @param {() => unknown} changed hears of each backup and restore that was tried here
 * @returns {{element: HTMLElement, offer: HTMLElement}} `offer` shows when the store has lost all its tables.
 */
export function backups(changed) {
  const host = blankHost(language());
  const request = requester(host);
  const done = el("div", { class: "am-outcome" });
  const restore = (/** @type {Backup} */ { name, made, tables }) => {
    const choices = tableChoices(tables);
    ask(host, {
      title: t("backups.restore"),
      text: t("backups.restoreQuestion", { time: moment(made) }),
      grave: true,
      // Not `required`, for a form would then choose a lone table by itself, and it may be another group's.
      fields: [{ name: "table", label: t("room.table"), type: "choice", blank: t("form.choose"), choices }],
      async act(body) {
        if (!body.table) throw new Error(t("backups.chooseTable"));
        const [table] = (await hostApi("POST", `/backups/${name}/restore`, body)).tables;
        fill(done, success(t("backups.restored", { name: table.name, time: moment(made) })));
        await refresh();
      },
    });
  };
  const offer = el("div", { class: "am-outcome" });
  const recovery = requester(host);
  const offerOf = (/** @type {Backup} */ { name, made, tables }) => {
    const all = () => recovery.run(() => hostApi("POST", `/backups/${name}/restore`, {}).then(refresh));
    const names = tables.map((table) => table.name).join(", ");
    return el(
      "section",
      { class: "panel am-stack" },
      failure(t("backups.lost", { time: moment(made), names })),
      buttons(button(t("backups.restoreAll"), all, { class: "am-button am-primary" })),
      recovery.element,
    );
  };
  const line = (/** @type {Backup} */ backup) =>
    listed(
      moment(backup.made),
      [t(`backups.kind.${backup.kind}`), size(backup.bytes)],
      backup.tables.length > 0 && link(t("backups.restore"), () => restore(backup)),
    );
  const part = fetched(async () => {
    const { backups, folder, lost } = await hostApi("GET", "/backups");
    fill(offer, backups.filter((/** @type {Backup} */ { name }) => name === lost).map(offerOf));
    const lines = backups.sort((/** @type {Backup} */ a, /** @type {Backup} */ b) => b.made - a.made).map(line);
    return [
      hint(t("backups.backupsHow", { folder })),
      list(lines.slice(0, SHOWN)),
      lines.length > SHOWN && fold(t("backups.olderBackups"), list(lines.slice(SHOWN))),
    ];
  });
  part.refresh();
  const refresh = () => Promise.all([part.refresh(), changed()]);
  const now = () => request.run(() => hostApi("POST", "/backups").finally(refresh));
  return { element: stack(part.element, done, buttons(button(t("backups.backUp"), now)), request.element), offer };
}
