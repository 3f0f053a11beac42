import { button, el, fill, startHelp } from "../amyrith-bridge/kit/ui/index.js";
import { t } from "./words.js";
import { closeWindows } from "./dialogs.js";
import { entrance, keyFor } from "./entrance.js";
import { hostApi, hostKey, signInByLink, signOut } from "./hosting.js";
import * as keyring from "./keyring.js";
import { room } from "./room.js";
import { Session } from "./session.js";
import { troubleOf } from "./status.js";
import { welcome } from "./welcome.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const dark = matchMedia("(prefers-color-scheme: dark)");
let tearDown = () => {};
/** @type {import("../amyrith-bridge/kit/ui/types.js").Catalog | undefined} */
let catalog;
startHelp(() => catalog);

/** Show the host's page to the host, and the entrance to everyone else. @param {string} [problem] */
async function leave(problem) {
  tearDown();
  closeWindows();
  let isWanted = true;
  tearDown = () => (isWanted = false);
  document.title = "Amyrith Bridge";
  let page;
  try {
    page = hostKey() && welcome(await hostApi("GET", "/host"), { sit, leave }, problem);
  } catch (error) {
    const { code, message } = /** @type {any} */ (error);
    if (code === "unauthorized") signOut();
    problem ??= message;
  }
  if (isWanted) fill(app, page || entrance({ sit, leave }, problem));
}

/** @param {string} key */
function sit(key) {
  tearDown();
  const session = new Session(key);
  /** @type {import("../amyrith-bridge/kit/ui/types.js").Widget | undefined} */
  let shown;
  tearDown = () => {
    shown?.destroy();
    session.connection.close();
  };
  const note = el("p", { role: "status" }, t("badge.connecting"));
  fill(
    app,
    el(
      "main",
      { class: "entrance" },
      el(
        "div",
        { class: "panel am-stack" },
        note,
        button(t("common.cancel"), () => leave()),
      ),
    ),
  );
  session.connection.on("status", (status) => (note.textContent = troubleOf(status) || t("badge.connecting")));
  session.connection.on("change", () => {
    const {
      id,
      settings: { name },
      user,
    } = session.table;
    if (document.title !== name) keyring.remember({ key, table: id, name, user });
    document.title = name;
    keyring.noteHash(session.table);
  });
  session.on("refused", (problem) => {
    if (session.connection.status.cause === "unauthorized") keyring.markRefused(key);
    if (!session.isLeaving) leave(problem);
  });
  session.on("ready", () => {
    catalog = session.host.catalog;
    document.documentElement.lang = catalog.language;
    shown?.destroy();
    shown = room(session, { sit, leave });
    fill(app, shown.element);
  });
  document.title = "";
  session.connection.open();
}

function arrive() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [code, secret, key] = [link.get("code"), link.get("host"), keyring.currentKey()];
  if (code || secret) history.replaceState(null, "", location.pathname + location.search);
  if (secret) {
    keyring.leave();
    signInByLink(secret).then(
      () => leave(),
      (failure) => leave(failure.message),
    );
  } else if (code) {
    keyFor(code).then(sit, (failure) =>
      leave(failure.reason === "bad_code" ? t("access.usedInvitation") : failure.message),
    );
  } else if (key) sit(key);
  else leave();
}

const followTheme = () => (document.documentElement.className = dark.matches ? "theme-dark" : "theme-light");
dark.addEventListener("change", followTheme);
followTheme();
document.documentElement.lang = navigator.language.startsWith("de") ? "de" : "en";
addEventListener("hashchange", arrive);
arrive();
