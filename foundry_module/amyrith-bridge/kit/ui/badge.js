// The connection's state, always in sight.

import { el, fill } from "./dom.js";
import { translator } from "./words.js";

const SIGNS = { connected: "●", connecting: "◐", offline: "○", error: "▲" };

/** @param {{language: string, onClick?: () => void}} options */
export function badge({ language, onClick }) {
  const t = translator(language);
  const label = el("span", { role: "status" });
  const element = onClick ? el("button", { type: "button", onclick: onClick }, label) : el("span", {}, label);
  /**
   * @param {keyof typeof SIGNS} state
   * @param {string} [text]
   * @param {string} [detail] The cause and its cure.
   */
  const set = (state, text, detail) => {
    element.className = `am-ui am-badge am-${state}`;
    element.dataset.state = state;
    element.title = detail ?? "";
    fill(
      label,
      el("span", { class: "am-badge-sign", "aria-hidden": "true" }, SIGNS[state]),
      " ",
      text ?? t(`badge.${state}`),
    );
  };
  set("connecting");
  return { element, set, destroy() {} };
}
