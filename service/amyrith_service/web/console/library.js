// The library's page.

import { libraryBrowser } from "../amyrith-bridge/kit/library/browser.js";
import { fetchWithKey } from "../amyrith-bridge/kit/library/files.js";
import { words } from "../amyrith-bridge/kit/ui/words.js";
import { ADDRESS } from "./api.js";

/** @import { LibraryHost } from "../amyrith-bridge/kit/library/categories.js" */
/** @import { Session } from "./session.js" */

/** @type {(session: Session) => LibraryHost} */
export const libraryHost = ({ host, connection, table, key }) => ({
  ...host,
  onLibraryChange: (listener) => connection.on("event", (event) => event.library?.length && listener()),
  fetchTable: (path, init) => fetchWithKey({ address: ADDRESS, table: table.id, key }, path, init),
  openWide: host.open,
});

/** @type {(session: Session) => import("./pages.js").Page} */
export function libraryPage(session) {
  return { id: "library", label: words(session.host)("library.library"), widget: libraryBrowser(libraryHost(session)) };
}
