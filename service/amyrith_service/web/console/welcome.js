// The host's page: the steps from a fresh start to playing, and then the backups.

import { button, el, fill } from "../amyrith-bridge/kit/ui/index.js";
import { ADDRESS } from "./api.js";
import { backups } from "./backups.js";
import { ask, copyField } from "./dialogs.js";
import { hostTables, tableApiOf, tableChoices } from "./host-tables.js";
import { hostApi, signOut } from "./hosting.js";
import { watchCode } from "./invitation.js";
import { networkSwitch } from "./network.js";
import { buttons, failure, fetched, fold, hint, link, stack, success, timeOfDay } from "./parts.js";
import { blankHost } from "./session.js";
import { language, LANGUAGES, t } from "./words.js";

/** @import { Child } from "../amyrith-bridge/kit/ui/dom.js" */
/** @import { Service, Summary } from "./hosting.js" */
/** @import { Door } from "./room.js" */

/** @type {(title: string, ...content: (Child | Child[])[]) => HTMLElement} */
const panel = (title, ...content) =>
  el("section", { class: "panel am-stack", "aria-label": title }, el("h2", {}, title), ...content);

/**
 * @param {Service} service
 * @param {Door} door
 * @param {string} [problem]
 */
export function welcome(service, door, problem) {
  const address = service.public_url?.replace(/\/?$/, "/") ?? ADDRESS;
  const pairing = stack();
  const tables = hostTables(service, door, (all) => fill(pairing, pairingStep(all, address)));
  const trouble = troubleNotices();
  const saved = service.folder ? backups(() => Promise.all([tables.refresh(), trouble.refresh()])) : null;
  const other = LANGUAGES.find(({ value }) => value !== language()) ?? { value: "", label: "" };
  const translate = link(other.label, () => {
    document.documentElement.lang = other.value;
    door.leave();
  });
  return el(
    "main",
    { class: "entrance welcome" },
    el(
      "header",
      {},
      el("img", { src: "console/logo.svg", alt: "" }),
      el("h1", {}, t("host.welcome")),
      t("host.lead"),
      translate,
    ),
    problem && failure(problem),
    trouble.element,
    saved?.offer,
    el(
      "div",
      { class: "steps" },
      panel(t("host.tableStep"), tables.element),
      panel(t("host.installStep"), installStep(address)),
      panel(t("host.pairStep"), pairing),
      panel(
        t("host.phoneStep"),
        el("p", {}, t("host.phoneHow")),
        service.network.switchable && networkSwitch(service.network),
      ),
    ),
    saved && panel(t("backups.backups"), saved.element),
    footer(service, door),
  );
}

const EXPLAINED = /** @type {const} */ (["disk_full", "damaged", "backup_failed"]);
const ASK_MS = 60_000;

/** What ails the store. The page may stay open all evening, so it keeps asking. */
function troubleNotices() {
  const element = el("div", { class: "am-outcome" });
  const refresh = async () => {
    const health = await fetch(`${ADDRESS}healthz`)
      .then((response) => response.json())
      .catch(() => null);
    // A lost store has a notice of its own, which offers the backup.
    const causes = /** @type {string[]} */ (health?.trouble ?? []).filter((cause) => cause !== "store_lost");
    const texts = causes.map((cause) => t(`host.${EXPLAINED.find((known) => known === cause) ?? "storeTrouble"}`));
    if (health) fill(element, [...new Set(texts)].map(failure));
  };
  const timer = setInterval(() => (element.isConnected ? refresh() : clearInterval(timer)), ASK_MS);
  refresh();
  return { element, refresh };
}

/** @param {string} address */
function installStep(address) {
  const download = (/** @type {"system" | "module"} */ kind) =>
    el("a", { class: "am-button", href: `${ADDRESS}foundry/${kind}.zip`, download: true }, t(`host.${kind}Zip`));
  return [
    el("p", {}, t("host.installHow")),
    copyField(t("host.systemManifest"), `${address}foundry/system.json`),
    fold(
      t("host.otherSystem"),
      hint(t("host.otherSystemHow")),
      copyField(t("host.moduleManifest"), `${address}foundry/module.json`),
    ),
    fold(t("host.elsewhere"), hint(t("host.elsewhereHow")), buttons(download("system"), download("module"))),
  ];
}

/**
 * @param {Summary[]} tables The last one used comes first.
 * @param {string} address
 */
function pairingStep(tables, address) {
  if (!tables.length) return hint(t("host.tableFirst"));
  const choice = el(
    "select",
    { "aria-label": t("room.table") },
    tableChoices(tables).map(({ value, label }) => el("option", { value }, label)),
  );
  const state = fetched(async () => {
    const call = tableApiOf(choice.value);
    const labels = (await call("GET", "/keys")).keys.map((/** @type {{label: string?}} */ { label }) => label ?? "");
    const paired = labels.findLast((/** @type {string} */ label) => label.startsWith("Foundry"));
    const shown = fetched(async () => {
      const code = await call("POST", "/codes", {});
      const field = copyField(t("access.code"), code.code);
      watchCode(call, code, field, state.refresh);
      const valid = t("access.codeValid", { time: timeOfDay(code.expires) });
      return [field, hint(`${valid} ${t("host.addressIs", { address: address.slice(0, -1) })}`)];
    });
    const offer = button(t(paired ? "host.anotherCode" : "host.showCode"), shown.refresh, {
      class: paired ? "am-button" : "am-button am-primary",
    });
    fill(shown.element, buttons(offer));
    return [paired ? success(t("host.paired", { label: paired })) : null, shown.element];
  });
  choice.addEventListener("change", state.refresh);
  state.refresh();
  return [el("p", {}, t("host.pairHow")), tables.length > 1 && choice, state.element];
}

/**
 * @param {Service} service
 * @param {Door} door
 */
function footer({ version, folder, can_quit }, door) {
  const quit = () =>
    ask(blankHost(language()), {
      title: t("host.quit"),
      text: t("host.quitQuestion"),
      grave: true,
      async act() {
        await hostApi("POST", "/host/quit");
        signOut();
        fill(/** @type {HTMLElement} */ (element.parentElement), el("p", { class: "panel" }, t("host.ended")));
      },
    });
  const leave = () => {
    signOut();
    door.leave();
  };
  const element = el(
    "footer",
    { class: "am-stack" },
    hint([`Amyrith Bridge ${version}`, folder && t("host.dataFolder", { folder })].filter(Boolean).join(" · ")),
    buttons(can_quit && button(t("host.quit"), quit), button(t("settings.signOut"), leave)),
  );
  return element;
}
