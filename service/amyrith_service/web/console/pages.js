// The pages of a room's middle column that follow the sheet, in the order of their tabs.

import { libraryShortcuts } from "../amyrith-bridge/kit/library/shortcuts.js";
import { toolbox } from "../amyrith-bridge/kit/ui/index.js";
import { libraryHost, libraryPage } from "./library.js";
import { tablePage } from "./settings.js";
import { t } from "./words.js";

/** @import { Widget } from "../amyrith-bridge/kit/ui/types.js" */
/** @import { Door } from "./room.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Page
 * @property {string} id
 * @property {string} label
 * @property {Widget & {refresh?: () => unknown}} widget `refresh` is called whenever its tab is chosen.
 */

/** @type {(session: Session, door: Door) => Page[]} */
export const pages = (session, door) => [
  { id: "tools", label: t("room.tools"), widget: toolbox(session.host, libraryShortcuts(libraryHost(session))) },
  libraryPage(session),
  { id: "table", label: t("room.table"), widget: tablePage(session, door) },
];
