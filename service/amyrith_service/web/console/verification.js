// The button that checks the dice, and its report.

import { button, el, fill, requester } from "../amyrith-bridge/kit/ui/index.js";
import { download, tableApi } from "./api.js";
import { notedHashes } from "./keyring.js";
import { fold, hint } from "./parts.js";
import { t } from "./words.js";

/** @import { DiceLog, Verdict } from "./proof.js" */
/** @import { Session } from "./session.js" */

const VERSION = 1;

/**
 * @param {Verdict} verdict
 * @param {boolean} noted Whether this browser saw the hash of every revealed seed while it was secret.
 */
function report({ verified, unrevealed, entered, earlier, faults }, noted) {
  const [tone, headline] = faults.length
    ? ["awful", t("proof.diceWrong")]
    : verified
      ? ["good", t("proof.diceRight")]
      : ["plain", t("proof.diceUnrevealed")];
  const count = (/** @type {[number, number[]][]} */ throws) => throws.flatMap(([, faces]) => faces).length;
  const rows = [
    [t("proof.verified"), verified],
    [t("proof.unrevealed"), unrevealed],
    [t("proof.entered"), count(entered)],
    [t("proof.earlier"), count(earlier)],
  ];
  return el(
    "div",
    { class: "am-card" },
    el("p", { class: `am-verdict am-${tone}` }, el("strong", {}, headline)),
    faults.map(([seq, fault]) =>
      el("p", { class: "am-bad" }, `${t("proof.event", { seq })}: ${t(`proof.fault.${fault}`)}`),
    ),
    el(
      "table",
      { class: "am-rows" },
      rows.map(([label, dice]) => el("tr", {}, el("th", {}, label), el("td", {}, dice))),
    ),
    verified > 0 && !faults.length && el("footer", {}, t(noted ? "proof.hashNoted" : "proof.hashNotNoted")),
  );
}

/** Beside the report, since a card would take a fold for its own arrow. @param {Verdict} verdict */
function enteredDice({ entered }) {
  const lines = entered.map(([seq, faces]) => hint(`${t("proof.event", { seq })}: ${faces.join(" ")}`));
  return lines.length > 0 && fold(t("proof.entered"), lines);
}

/** @param {Session} session */
export function verification(session) {
  const request = requester(session.host);
  const result = el("div", { class: "am-stack", role: "status" });
  const check = () =>
    request.run(async () => {
      fill(result);
      /** @type {DiceLog} */
      const log = await tableApi(session, "GET", "/dice");
      if (log.version > VERSION) throw new Error(t("proof.newerLog"));
      // Loaded late, since most visits never need the hash library.
      const { verify } = await import("./proof.js");
      const noted = notedHashes(session.table);
      const allNoted = log.periods.every((period) => !period.open_seed || period.after in noted);
      const verdict = verify(log, noted);
      fill(result, report(verdict, allNoted), enteredDice(verdict));
    });
  const save = () => request.run(() => download(session, "/dice", "dice.json"));
  return {
    buttons: [button(t("proof.verify"), check), button(t("proof.saveDice"), save)],
    element: el("div", { class: "verification" }, result, request.element),
  };
}
