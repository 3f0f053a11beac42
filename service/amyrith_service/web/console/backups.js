// The copies that the service keeps of its data, and going back to one.

import { button, el, fill, requester } from "../amyrith-bridge/kit/ui/index.js";
import { ask } from "./dialogs.js";
import { tableChoices } from "./host-tables.js";
import { hostApi } from "./hosting.js";
import { buttons, fetched, fold, hint, link, list, listed, moment, size, stack, success } from "./parts.js";
import { blankHost } from "./session.js";
import { language, t } from "./words.js";

/**
 * @typedef {object} Backup
 * @property {string} name
 * @property {"daily" | "hourly" | "manual" | "before-restore"} kind
 * @property {number} made
 * @property {number} bytes
 * @property {{table: string, name: string}[]} tables
 */

const SHOWN = 3;

/** @param {() => unknown} restored */
export function backups(restored) {
  const host = blankHost(language());
  const request = requester(host);
  const done = el("div", { class: "am-outcome" });
  const restore = (/** @type {Backup} */ { name, made, tables }) => {
    const choices = tableChoices(tables);
    ask(host, {
      title: t("backups.restore"),
      text: t("backups.restoreQuestion", { time: moment(made) }),
      grave: true,
      fields: [{ name: "table", label: t("room.table"), type: "choice", required: true, choices }],
      start: { table: tables[0]?.table },
      async act(body) {
        const [table] = (await hostApi("POST", `/backups/${name}/restore`, body)).tables;
        fill(done, success(t("backups.restored", { name: table.name, time: moment(made) })));
        await Promise.all([part.refresh(), restored()]);
      },
    });
  };
  const line = (/** @type {Backup} */ backup) =>
    listed(
      moment(backup.made),
      [t(`backups.kind.${backup.kind}`), size(backup.bytes)],
      backup.tables.length > 0 && link(t("backups.restore"), () => restore(backup)),
    );
  const part = fetched(async () => {
    const { backups, folder } = await hostApi("GET", "/backups");
    const lines = backups.sort((/** @type {Backup} */ a, /** @type {Backup} */ b) => b.made - a.made).map(line);
    return [
      hint(t("backups.backupsHow", { folder })),
      list(lines.slice(0, SHOWN)),
      lines.length > SHOWN && fold(t("backups.olderBackups"), list(lines.slice(SHOWN))),
    ];
  });
  part.refresh();
  const now = () => request.run(() => hostApi("POST", "/backups").then(part.refresh));
  return stack(part.element, done, buttons(button(t("backups.backUp"), now)), request.element);
}
