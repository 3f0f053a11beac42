// The self-test's window, which opens from the module's settings.

import { button, el } from "../../kit/ui/dom.js";
import { WidgetWindow, plainWidget } from "../applications/window.js";
import { ID } from "../helpers/constants.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { guarded } from "../helpers/page.js";
import { CHECKS, reportOf, runChecks } from "./run.js";
import { answerSelfTests } from "./setup-checks.js";

// Two runs at once would remove each other's documents, and one goes on when its window is closed.
let isRunning = false;

function selfTestWidget() {
  const total = Object.keys(CHECKS).length;
  const status = el("p", { class: "am-notice", role: "status", hidden: true });
  const text = el("textarea", {
    readonly: true,
    rows: 12,
    "aria-label": t("foundry.selfTest.report"),
  });
  const copy = async () => {
    await game.clipboard.copyPlainText(text.value);
    notify("info", t("foundry.selfTest.copied"));
  };
  const copyButton = button(t("foundry.selfTest.copy"), guarded(copy));
  const result = el("div", { class: "amyrith-bridge-stack", hidden: true }, el("div", {}, text), copyButton);

  async function run() {
    if (isRunning) return;
    isRunning = start.disabled = result.hidden = true;
    const showProgress = (/** @type {number} */ done) => {
      status.textContent = t("foundry.selfTest.running", { done: String(Math.min(done, total)), total: String(total) });
    };
    Object.assign(status, { hidden: false, className: "am-notice" });
    showProgress(0);
    const outcomes = await runChecks(CHECKS, showProgress).finally(() => (isRunning = start.disabled = false));
    const count = (/** @type {string} */ sought) => String(outcomes.filter(({ verdict }) => verdict === sought).length);
    const counts = { ok: count("ok"), failed: count("FAILED"), skipped: count("skipped") };
    status.textContent =
      counts.failed === "0" ? t("foundry.selfTest.passed", counts) : t("foundry.selfTest.failed", counts);
    status.classList.toggle("am-failure", counts.failed !== "0");
    text.value = reportOf(outcomes);
    result.hidden = false;
  }

  const start = button(t("foundry.selfTest.start"), guarded(run), { class: "am-button am-primary" });
  const intro = el("p", {}, t("foundry.selfTest.intro"));
  return plainWidget(intro, start, status, result);
}

export function registerSelfTest() {
  class SelfTestWindow extends WidgetWindow {
    constructor() {
      super(t("foundry.selfTest.title"), selfTestWidget, { id: `${ID}-self-test`, position: { width: 620 } });
    }
  }
  game.settings.registerMenu(ID, "selfTest", {
    name: "AMYRITH_BRIDGE.foundry.selfTest.title",
    label: "AMYRITH_BRIDGE.foundry.selfTest.open",
    hint: "AMYRITH_BRIDGE.foundry.selfTest.hint",
    icon: "fa-solid fa-stethoscope",
    type: SelfTestWindow,
    restricted: true,
  });
  Hooks.once("ready", answerSelfTests);
}
