// The kit: sheets, forms and buttons for any ruleset, drawn from its catalog. See types.js, and docs/kit.md.

export { commandButton } from "./actions.js";
export { badge } from "./badge.js";
export { cardButtons, onceId, promptList, promptView } from "./buttons.js";
export {
  byName,
  commandOf,
  endangered,
  initiativeEntries,
  mayAct,
  shortcutArgs,
  statusCount,
  viewOf,
  withCharacter,
} from "./catalog.js";
export { formFields } from "./controls/index.js";
export { button, cardNodes, el, fill, live, redrawer, signButton } from "./dom.js";
export { optionsForm, sheetEditor } from "./editor.js";
export { openCommand } from "./form.js";
export { blame, formFrame, submitButton } from "./frame.js";
export { startHelp } from "./help.js";
export { read } from "./paths.js";
export { requester } from "./request.js";
export { sheet } from "./sheet.js";
export { duration, translator } from "./words.js";
export { toolbox } from "./toolbox.js";
export { discarding, mayDiscard, unsavedIn } from "./unsaved.js";
export { toggleStatus, vitals } from "./vitals.js";
export { windowButtons, windowStrips } from "./window-bar.js";
