// World time.

import {
  button,
  duration,
  el,
  formFields,
  formFrame,
  live,
  requester,
  submitButton,
} from "../amyrith-bridge/kit/ui/index.js";
import { language, t } from "./words.js";

/** @import { Host, Widget } from "../amyrith-bridge/kit/ui/types.js" */

const DAY = 86400;
const JUMPS = [60, 600, 3600, 8 * 3600, DAY, 7 * DAY];

/** @param {number | null | undefined} seconds */
function reading(seconds) {
  if (seconds == null) return t("time.clockUnset");
  const day = Math.floor(seconds / DAY);
  // Rounds move the clock by seconds.
  const time = new Date((seconds - day * DAY) * 1000).toISOString().slice(11, seconds % 60 ? 19 : 16);
  return t("time.clock", { day: day + 1, time });
}

/**
 * @param {Host} host
 * @param {() => void} close
 * @returns {Widget}
 */
function jumpForm(host, close) {
  const request = requester(host);
  const jump = (/** @type {number} */ span) =>
    request.run((signal, changes) =>
      host.send("time.pass", { span, ask_first: true, ...changes }, { signal }).then(close),
    );
  const fields = formFields(host, [{ name: "span", label: t("time.span"), type: "duration", required: true }], {
    span: 3600,
  });
  const element = formFrame(
    () => jump(fields.value().span),
    el(
      "div",
      { class: "am-buttons" },
      JUMPS.map((span) => button(`+ ${duration(span, language())}`, () => jump(span))),
    ),
    fields.element,
    request.element,
    el("footer", { class: "am-actions" }, submitButton(t("time.passTime"))),
  );
  return { element, destroy() {} };
}

/**
 * @param {Host} host
 * @returns {Widget}
 */
export function clock(host) {
  const open = () => host.open(t("time.passTime"), (close) => jumpForm(host, close));
  const element = host.isGM
    ? button("", open, { class: "am-button clock", title: t("time.passTime") })
    : el("span", { class: "clock", title: t("time.worldTime") });
  return live(host, element, () => {
    const { time } = host.state().clocks;
    element.hidden = !("time.pass" in host.catalog.commands) || (time == null && !host.isGM);
    element.textContent = reading(time);
  });
}
