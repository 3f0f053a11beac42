// The page about the table itself.

import { button, el, live, optionsForm } from "../amyrith-bridge/kit/ui/index.js";
import { access, endingOwnKey } from "./access.js";
import { download, tableApi } from "./api.js";
import { ask } from "./dialogs.js";
import { hostKey } from "./hosting.js";
import * as keyring from "./keyring.js";
import { buttons } from "./parts.js";
import { LANGUAGES, t } from "./words.js";
import { verification } from "./verification.js";

/** @import { Child } from "../amyrith-bridge/kit/ui/dom.js" */
/** @import { Door } from "./room.js" */
/** @import { Session } from "./session.js" */

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
const part = (title, ...content) => el("section", { class: "am-stack part" }, el("h2", {}, title), content);

/** @param {Session} session */
function settingsPart({ host }) {
  const rename = () =>
    ask(host, {
      title: t("settings.rename"),
      verb: t("common.save"),
      start: host.state().settings,
      fields: [
        { name: "name", label: t("entrance.tableName"), type: "text", required: true, max: 200 },
        { name: "language", label: t("entrance.language"), type: "choice", required: true, choices: LANGUAGES },
      ],
      act: (args, signal) => host.send("table.configure", args, { signal }),
    });
  const rules = () => host.open(t("settings.rules"), (close) => optionsForm(host, close));
  return part(
    t("settings.settings"),
    buttons(button(t("settings.rename"), rename), button(t("settings.rules"), rules)),
  );
}

/**
 * @param {Session} session
 * @param {Door} door
 */
function dataPart(session, door) {
  const remove = () =>
    ask(session.host, {
      title: t("settings.deleteTable"),
      text: t("settings.deleteHint", { name: session.table.settings.name }),
      fields: [{ name: "name", label: t("entrance.tableName"), type: "text", required: true }],
      async act({ name }) {
        if (name !== session.table.settings.name.trim()) throw new Error(t("settings.deleteMismatch"));
        await endingOwnKey(session, () => tableApi(session, "DELETE", ""));
        door.leave();
      },
    });
  const save = () =>
    ask(session.host, {
      title: t("settings.export"),
      text: t("access.exportText"),
      act: () => download(session, "/export", `${session.table.settings.name}.json`),
    });
  const dangerous = button(t("settings.deleteTable"), remove, { class: "am-button am-danger" });
  return part(t("settings.data"), buttons(button(t("settings.export"), save), dangerous));
}

/**
 * @param {Session} session
 * @param {Door} door
 */
function browserPart({ host, key }, door) {
  const change = () => {
    keyring.leave();
    door.leave();
  };
  const signOut = () =>
    ask(host, {
      title: t("settings.signOut"),
      text: t("settings.signOutQuestion"),
      grave: true,
      async act() {
        keyring.forget(key);
        door.leave();
      },
    });
  return part(
    t("settings.browser"),
    buttons(
      button(t(hostKey() ? "access.hostPage" : "settings.switchTable"), change),
      button(t("settings.signOut"), signOut),
    ),
  );
}

/**
 * @param {Session} session
 * @param {Door} door
 */
export function tablePage(session, door) {
  const { host } = session;
  const keys = host.isGM ? access(session, door) : null;
  const hash = el("code");
  const check = verification(session);
  const closeEvening = () =>
    ask(host, {
      title: t("proof.closeEvening"),
      text: t("proof.closeQuestion"),
      act: (_, signal) => host.send("dice.reveal", {}, { signal }),
    });
  const dice = part(
    t("proof.dice"),
    el("p", { class: "am-hint" }, t("proof.diceHint")),
    el("p", { class: "am-hint" }, `${t("proof.commitment")}: `, hash),
    buttons(host.isGM && button(t("proof.closeEvening"), closeEvening), ...check.buttons),
    check.element,
  );
  const element = el(
    "div",
    { class: "am-stack" },
    host.isGM && settingsPart(session),
    keys && part(t("access.access"), keys.element),
    dice,
    host.isGM && dataPart(session, door),
    browserPart(session, door),
  );
  return {
    ...live(host, element, () => (hash.textContent = session.table.commitment?.open ?? "")),
    refresh: () => keys?.refresh(),
  };
}
