// The page without a table: join one, or create one.

import { button, el } from "../amyrith-bridge/kit/ui/index.js";
import { api } from "./api.js";
import { deviceName } from "./device.js";
import { questionForm, showKey } from "./dialogs.js";
import { signInByKey } from "./hosting.js";
import { forget, isNewer, keyFromCode, noteCode, seats } from "./keyring.js";
import { buttons, failure, fold, hint, link } from "./parts.js";
import { blankHost } from "./session.js";
import { language, LANGUAGES, t } from "./words.js";

/** @import { Args } from "../amyrith-bridge/kit/ui/types.js" */
/** @import { Question } from "./dialogs.js" */
/** @import { Door } from "./room.js" */

// Codes are for typing; keys are several times as long.
const LONGEST_CODE = 20;

/**
 * A code works once, but people keep tapping the link that they were sent. So it leads to the key that it gave.
 * @param {string} typed
 * @returns {Promise<string>}
 */
export async function keyFor(typed) {
  const code = typed.toUpperCase().replace(/[\W_]/g, "");
  const pair = () => api("POST", "/api/pair", { body: { code: typed, label: deviceName() } });
  const key = keyFromCode(code) ?? (await pair()).key;
  noteCode(code, key);
  return key;
}

/**
 * @param {Door} door
 * @param {string} [problem]
 */
export function entrance({ sit, leave }, problem) {
  const host = blankHost(language());
  const join = questionForm(host, {
    title: t("entrance.enter"),
    fields: [
      { name: "code", label: t("entrance.secret"), hint: t("entrance.secretHint"), type: "text", required: true },
    ],
    async act({ code = "" }) {
      const typed = /#code=(.+)/.exec(code)?.[1] ?? code;
      sit(typed.length > LONGEST_CODE ? typed : await keyFor(typed));
    },
  });
  const known = seats().map(({ key, name, user, refused }) => {
    const open = button(`${name} · ${user ?? t("role.gm")}`, () => sit(key));
    const remove = () => {
      forget(key);
      leave();
    };
    return refused ? buttons(open, link(t("entrance.forget"), remove)) : open;
  });
  const signIn = questionForm(host, {
    title: t("access.signIn"),
    fields: [{ name: "key", label: t("access.adminKey"), type: "text", required: true }],
    act: ({ key }) => signInByKey(key).then(() => leave()),
  });
  const creating = fold(t("entrance.createTitle"));
  api("GET", "/api/rulesets").then(
    ({ rulesets }) => creating.append(tableForm(rulesets, sit).element),
    (error) => creating.append(failure(error.message)),
  );
  return el(
    "main",
    { class: "entrance" },
    el(
      "header",
      {},
      el("img", { src: "console/logo.svg", alt: "" }),
      el("h1", {}, "Amyrith Bridge"),
      el("p", {}, t("entrance.tagline")),
    ),
    el(
      "div",
      { class: "panel am-stack" },
      el("h2", {}, t("entrance.enterTitle")),
      [problem, isNewer() && t("entrance.newerStorage")].map((text) => text && failure(text)),
      join.element,
      known.length > 0 &&
        el("section", {}, el("h3", {}, t("entrance.known")), el("div", { class: "am-buttons" }, known)),
      creating,
      fold(t("access.hostSignIn"), hint(t("access.hostSignInHint")), signIn.element),
    ),
  );
}

/**
 * @param {string[]} rulesets
 * @param {(key: string) => void} sit
 */
function tableForm(rulesets, sit) {
  const question = newTableQuestion(rulesets, async ({ invitation, ...body }) => {
    const { key } = await api("POST", "/api/tables", { key: invitation, body });
    sit(key);
    showKey(key);
  });
  question.fields?.unshift({
    name: "invitation",
    label: t("entrance.invitation"),
    hint: t("entrance.invitationHint"),
    type: "text",
    required: true,
  });
  return questionForm(blankHost(language()), question);
}

/** @param {string} name */
export const rulesetLabel = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/**
 * @param {string[]} rulesets
 * @param {(body: Args) => Promise<unknown>} act
 * @returns {Question}
 */
export function newTableQuestion(rulesets, act) {
  const choices = rulesets.map((name) => ({ value: name, label: rulesetLabel(name) }));
  return {
    title: t("entrance.createTitle"),
    verb: t("entrance.create"),
    start: { language: language(), ruleset: rulesets[0] },
    fields: [
      { name: "name", label: t("entrance.tableName"), type: "text", required: true, max: 200 },
      { name: "ruleset", label: t("entrance.ruleset"), type: "choice", required: true, choices },
      { name: "language", label: t("entrance.language"), type: "choice", required: true, choices: LANGUAGES },
    ],
    act,
  };
}
