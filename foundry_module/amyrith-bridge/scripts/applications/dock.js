// Always in sight, above the list of players: the connection's state, the tools, the ruleset's windows, and the requests that wait.

import { badge, button, duration, el, fill, windowButtons, windowStrips } from "../../kit/ui/index.js";
import { entryLabel, waitingList } from "../../kit/ui/queued.js";
import { ID } from "../helpers/constants.js";
import { explain, t } from "../helpers/i18n.js";
import { notify, report } from "../helpers/notifications.js";
import { guarded } from "../helpers/page.js";
import { load, storedChanges } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { takeBack } from "../link/changes.js";
import { TIME, clockOf } from "../link/clock-reports.js";
import { condition } from "../link/presence.js";
import { queue } from "../link/queue.js";
import { advice, openConnection } from "./connection.js";
import { host } from "./host.js";
import { showQuestion } from "./popups.js";
import { openTools } from "./tools.js";

/** @import {Step} from "../../kit/client/queue.js" */
/** @import {TableEntry} from "../link/user-store.js" */
/** @import {Condition} from "../link/presence.js" */

// A GM without a key may be about to get one from another's tab.
const KEY_ARRIVES_MS = 5000;

/** @type {Partial<Record<Condition, "connected" | "connecting" | "offline">>} */
const LOOKS = {
  online: "connected",
  connecting: "connecting",
  question: "connecting",
  relayed: "connecting",
  unreachable: "offline",
  socket_blocked: "offline",
  unavailable: "offline",
  no_gm: "offline",
};

/** The seconds that come with a round are shown, and cancelled, as part of it. @param {TableEntry | undefined} entry */
const isRoundsTime = (entry) =>
  Boolean(
    entry?.report &&
    !entry.outcomes &&
    entry.steps.every((step) => clockOf(step) === TIME && Math.abs(step.args.by) === CONFIG.time.roundTime),
  );

/** GMs see all that waits, and players their own. @param {TableEntry} entry */
function label(entry) {
  const user = game.users.get(entry.user);
  if (!load("catalog") || !(game.user.isGM || user?.isSelf) || isRoundsTime(entry)) return null;
  if (entry.report) return [...new Set(entry.steps.map(reportLabel))].join(", ");
  const text = entryLabel(host, entry);
  return user?.isSelf ? text : t("foundry.waiting.of", { label: text, user: user?.name ?? "" });
}

/** @param {Step} step */
function reportLabel({ name, args: { id, by, identity, changed } }) {
  if (name === "time.set")
    return t(by < 0 ? "foundry.waiting.timeBack" : "foundry.waiting.time", {
      time: duration(Math.abs(by), game.i18n.lang),
    });
  if (name === "combat.end") return t("foundry.waiting.combatEnd");
  if (name === "combat.round")
    return t(
      by > 0 ? "foundry.waiting.nextRound" : by < 0 ? "foundry.waiting.previousRound" : "foundry.waiting.combatants",
    );
  if (name === "character.remove")
    return t("foundry.waiting.removed", { name: bridge.connection?.table?.characters.get(id)?.name ?? "" });
  const isHiding = String(changed) === "hidden";
  return t(
    isHiding ? (identity.hidden ? "foundry.waiting.hidden" : "foundry.waiting.shown") : "foundry.waiting.character",
    {
      name: identity.name,
    },
  );
}

/** Cancelling a clock's report puts that clock back. Any other report is taken back by doing so in Foundry. @param {TableEntry} entry */
function cancel({ id, report, steps }) {
  if (report && !steps.every((step) => step.args.by)) return null;
  return guarded(() => {
    const { waiting } = queue;
    const index = waiting.findIndex((entry) => entry.id === id);
    const time =
      report && steps[0].args.combat ? [waiting[index + 1], waiting[index - 1]].find(isRoundsTime) : undefined;
    for (const cancelled of [id, time?.id ?? ""]) queue.cancel(cancelled);
    return takeBack(report ? [...steps, ...(time?.steps ?? [])] : []);
  });
}

export function startDock() {
  const onClick = () => void (showQuestion() || openConnection().catch(report));
  const state = badge({ language: game.i18n.lang, onClick });
  const tools = button(t("foundry.tools.short"), guarded(openTools));
  const { element: waiting } = waitingList(queue, { language: game.i18n.lang, label, explain, cancel });
  const windows = el("div", { class: "am-stack" });
  const row = el("div", { class: "am-row" }, state.element, tools);
  const dock = el("div", { id: `${ID}-dock`, class: "am-ui" }, waiting, windows, row);

  /** @type {import("../../kit/ui/types.js").Widget | null} */
  let strips = null;
  const drawWindows = () => {
    strips?.destroy();
    strips = load("catalog") && windowStrips(host);
    fill(windows, strips && [strips.element, windowButtons(host)]);
  };
  storedChanges.on("catalog", drawWindows);
  drawWindows();

  /** @type {Condition | undefined} */
  let shown;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let warning;
  const draw = () => {
    const now = condition();
    if (now !== shown) {
      state.set(LOOKS[now] ?? "error", t(`foundry.state.${now}`), advice());
      dock.dataset.condition = shown = now;
      clearTimeout(warning);
      const warn = () => notify("warn", advice());
      if (["no_key", "relayed"].includes(now)) warning = setTimeout(warn, KEY_ARRIVES_MS);
      else if (!LOOKS[now] && game.user.isGM && !["unpaired", "copied"].includes(now)) warn();
    }
    tools.hidden = !load("catalog");
  };
  const attach = () => {
    if (!dock.isConnected) (document.getElementById("players") ?? document.body).prepend(dock);
  };
  Hooks.on("renderPlayers", attach);
  bridge.on("change", draw);
  attach();
  draw();
  if (game.user.isGM && ["unpaired", "copied"].includes(condition())) openConnection().catch(report);
}
