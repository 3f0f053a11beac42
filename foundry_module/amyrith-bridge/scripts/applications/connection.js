// The window behind the badge: what is wrong, what cures it, and pairing.

import { BLOCKS } from "../../kit/client/blocks.js";
import { VERSION } from "../../kit/client/frames.js";
import { button, el } from "../../kit/ui/index.js";
import { ID } from "../helpers/constants.js";
import { explain, t } from "../helpers/i18n.js";
import { guarded } from "../helpers/page.js";
import { load } from "../helpers/settings.js";
import { backupTrouble } from "../link/backups.js";
import { bridge } from "../link/bridge.js";
import {
  anyGMKey,
  credentials,
  forgetKey,
  keepTable,
  moveTo,
  newCode,
  pairWith,
  takeOwnTable,
} from "../link/pairing.js";
import { condition } from "../link/presence.js";
import { examplesOffer } from "./examples.js";
import { WidgetWindow } from "./window.js";

const LOCAL_SERVICE = "http://127.0.0.1:8612";

/** A service writes its address into the manifest that it hands out; a release's has none. */
const homeService = () =>
  String(foundry.utils.getProperty(game.modules.get(ID), `flags.${ID}.service`) ?? LOCAL_SERVICE);

/** The state's cause and cure, for this user. */
export function advice() {
  const state = condition();
  if (!game.user.isGM && !["online", "connecting", "no_gm", "newer", "other_system"].includes(state))
    return t("foundry.cure.player");
  const address = credentials()?.address ?? load("pairing")?.address ?? "";
  const detail = bridge.connection?.status.detail ?? "";
  return t(`foundry.cure.${state}`, { address, detail, module: VERSION, system: game.system.version });
}

/** @param {"address" | "code"} name @param {string} value */
function field(name, value) {
  const id = [ID, name].join("-");
  const input = el("input", { id, name, value, autocomplete: "off", spellcheck: "false" });
  const label = el("label", { for: id }, t(`foundry.connection.${name}`));
  const hint = el("p", { class: "am-hint" }, t(`foundry.connection.${name}Hint`));
  return { input, element: el("div", { class: "am-field" }, label, input, hint) };
}

function pairingForm() {
  const address = field("address", credentials()?.address ?? load("pairing")?.address ?? homeService());
  const code = field("code", "");
  const submit = el("button", { type: "submit", class: "am-button am-primary" }, t("foundry.connection.pair"));
  const failure = el("p", { class: "am-notice am-failure", role: "alert", hidden: true });
  const form = el("form", { class: "am-form" }, code.element, address.element, failure, el("div", {}, submit));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = failure.hidden = true;
    try {
      await (code.input.value.trim() ? pairWith(address.input.value, code.input.value) : moveTo(address.input.value));
      code.input.value = "";
    } catch (error) {
      const refusal = /** @type {any} */ (error);
      const block = BLOCKS.find((code) => code === refusal.code);
      const textContent = block ? t(`foundry.cure.${block}`) : explain(refusal);
      Object.assign(failure, { hidden: false, textContent });
    }
    submit.disabled = false;
  });
  return form;
}

function copyActions() {
  if (!anyGMKey()) return el("p", { class: "am-notice" }, t("foundry.copy.needsCode"));
  const own = button(t("foundry.copy.ownTable"), guarded(takeOwnTable), { class: "am-button am-primary" });
  return el("div", { class: "am-buttons" }, own, button(t("foundry.copy.keepTable"), guarded(keepTable)));
}

function keyActions() {
  if (game.user.isGM && condition() === "copied") return copyActions();
  const mine = credentials();
  if (!mine || !game.user.isGM) return null;
  const shown = el("p", { class: "am-notice", role: "status", hidden: true });
  const showCode = async () => {
    const code = await newCode();
    const link = el(
      "a",
      { href: `${mine.address}/`, target: "_blank", rel: "noreferrer" },
      t("foundry.connection.console"),
    );
    shown.replaceChildren(el("span", {}, t("foundry.connection.codeIs"), " ", el("strong", {}, code)), link);
    shown.hidden = false;
  };
  const online = condition() === "online";
  const first = online
    ? button(t("foundry.connection.newCode"), guarded(showCode))
    : button(t("foundry.connection.retry"), () => bridge.connection?.retryNow());
  const buttons = el("div", { class: "am-buttons" }, first, button(t("foundry.connection.forget"), guarded(forgetKey)));
  return el("div", { class: "amyrith-bridge-stack" }, online && examplesOffer(), buttons, shown);
}

function connectionWidget() {
  const state = el("div", { class: "amyrith-bridge-stack", role: "status" });
  const pairing = el("details", {}, el("summary", {}, t("foundry.connection.pairing")), pairingForm());
  let drawn = "";
  const draw = () => {
    const table = condition() === "online" ? load("mirror")?.settings.name : undefined;
    const signature = JSON.stringify([condition(), table, credentials()?.address, backupTrouble()]);
    if (signature === drawn) return;
    drawn = signature;
    const heading = table ? t("foundry.connection.table", { table }) : t(`foundry.state.${condition()}`);
    const trouble = backupTrouble().map((text) => el("p", { class: "am-notice am-failure" }, text));
    state.replaceChildren(el("h2", {}, heading), ...trouble, el("p", {}, advice()), keyActions() ?? "");
    const needsNoCode =
      condition() === "copied" ? anyGMKey() : ["online", "connecting", "question"].includes(condition());
    pairing.open = !needsNoCode;
  };
  draw();
  const element = el("div", { class: "am-ui amyrith-bridge-stack" }, state, game.user.isGM && pairing);
  return { element, destroy: bridge.on("change", draw) };
}

/** @type {WidgetWindow | undefined} */
let window;

export async function openConnection() {
  window ??= new WidgetWindow(t("foundry.connection.title"), connectionWidget, { id: `${ID}-connection` });
  await window.show();
}

export function registerConnectionMenu() {
  // A menu must be a class that Foundry can make and render, and there is to be only one window.
  class Opener extends foundry.applications.api.ApplicationV2 {
    /** @override */
    async render() {
      await openConnection();
      return this;
    }
  }
  game.settings.registerMenu(ID, "connection", {
    name: "AMYRITH_BRIDGE.foundry.connection.title",
    label: "AMYRITH_BRIDGE.foundry.connection.open",
    hint: "AMYRITH_BRIDGE.foundry.connection.hint",
    icon: "fa-solid fa-plug",
    type: Opener,
    restricted: true,
  });
}
