// Damage and healing float over the token, for those who may see the bar that changed.

import { tokenBars } from "../documents/bars.js";
import { tokensOf } from "../documents/tokens.js";
import { isByWriter } from "../helpers/flags.js";
import { report } from "../helpers/notifications.js";

/** Foundry draws the text at a point, for anyone. @param {Token} token @param {string} path */
function showsBar({ document, visible }, path) {
  const { NONE, HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const mode = document.displayBars;
  const isForUser = mode === HOVER || mode === ALWAYS || (mode !== NONE && document.isOwner);
  return (
    visible && !document.isSecret && isForUser && [document.bar1.attribute, document.bar2.attribute].includes(path)
  );
}

/** @param {Token} token @param {string} text @param {boolean} isLoss */
export function float(token, text, isLoss) {
  const style = { fontSize: 32, fill: isLoss ? "#ff6b5e" : "#7be08a", stroke: "#000000", strokeThickness: 4 };
  return canvas.interface?.createScrollingText(token.center, text, { anchor: CONST.TEXT_ANCHOR_POINTS.TOP, ...style });
}

export function registerFloating() {
  Hooks.on("updateActor", (actor, _changed, options) => {
    /** Only the writer knows the values before. @type {Record<string, number> | undefined} */
    const changes = isByWriter(options) ? Object(options).barChanges : undefined;
    for (const token of changes ? tokensOf(actor.uuid) : []) {
      const shown = tokenBars().flatMap(({ path, bar }) =>
        changes?.[bar.id] && showsBar(token, path) ? { label: bar.label, change: changes[bar.id] } : [],
      );
      const lines = shown.map(({ label, change }) => `${change < 0 ? "−" : "+"}${Math.abs(change)} ${label}`);
      if (lines.length) float(token, lines.join("\n"), shown[0].change < 0)?.catch(report);
    }
  });
}
