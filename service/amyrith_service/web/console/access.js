// Keys and pairing codes.

import { isFoundryUser } from "../amyrith-bridge/kit/client/ids.js";
import { button, el, requester, viewOf } from "../amyrith-bridge/kit/ui/index.js";
import { t } from "./words.js";
import { tableApi } from "./api.js";
import { ask, showKey } from "./dialogs.js";
import { showInvitation } from "./invitation.js";
import { forget } from "./keyring.js";
import { buttons, fetched, hint, link, list, listed, moment, stack, timeOfDay } from "./parts.js";

/** @import { Door } from "./room.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{id: string, role: "gm" | "player", user: string | null}} Holder */
/** @typedef {Holder & {label: string | null, created: number, used: number | null, current: boolean}} Key */

/** @param {Holder} holder */
const isFoundrys = ({ user }) => user !== null && isFoundryUser(user);

/** Foundry's users go by ids, and their keys' labels name them. @param {Holder & {label?: string | null}} holder */
function nameOf({ role, user, label }) {
  return [user && !isFoundryUser(user) ? user : t(`role.${role}`), label].filter(Boolean).join(" · ");
}

/**
 * Run a request that ends this browser's own key.
 * @template T
 * @param {Session} session
 * @param {() => Promise<T>} request
 */
export async function endingOwnKey(session, request) {
  session.isLeaving = true;
  try {
    const answer = await request();
    forget(session.key);
    return answer;
  } finally {
    session.isLeaving = false;
  }
}

/**
 * A typed name as the table already spells it, so that "ben" is the "Ben" who was invited before.
 * @param {Session} session
 * @param {string} typed
 */
async function knownSpelling(session, typed) {
  const [{ keys }, { codes }] = await Promise.all(["/keys", "/codes"].map((path) => tableApi(session, "GET", path)));
  const owners = Object.values(session.host.state().characters).flatMap((view) => view.owners ?? []);
  const plain = (/** @type {string} */ name) => name.normalize().toLowerCase().replace(/\s/g, "");
  /** @type {string[]} */
  const known = [...keys, ...codes].flatMap(({ user }) => user ?? []).concat(owners);
  const alike = known.filter((name) => plain(name) === plain(typed));
  return alike.includes(typed) ? typed : (alike[0] ?? typed);
}

/**
 * @param {Session} session
 * @param {(holder: {role: string, user: string}) => Promise<void>} invite
 */
function invitePlayer(session, invite) {
  const { host } = session;
  ask(host, {
    title: t("access.invitePlayer"),
    fields: [
      { name: "user", label: t("access.user"), hint: t("access.userHint"), type: "text", required: true, max: 200 },
      { name: "characters", label: t("access.plays"), type: "characters" },
    ],
    async act({ user: typed, characters = [] }) {
      const user = await knownSpelling(session, typed);
      for (const id of characters) {
        const owners = viewOf(host, id)?.owners ?? [];
        if (!owners.includes(user)) await host.send("character.edit", { id, patch: { owners: [...owners, user] } });
      }
      await invite({ role: "player", user });
    },
  });
}

/**
 * @param {Session} session
 * @param {Door} door
 */
export function access(session, door) {
  const { host } = session;
  const request = requester(host);
  const api = tableApi.bind(null, session);
  const call = (/** @type {Key} */ key, /** @type {string} */ method, path = "") => {
    const send = () => api(method, `/keys/${key.id}${path}`);
    return key.current ? endingOwnKey(session, send) : send();
  };
  const rotate = (/** @type {Key} */ old) =>
    ask(host, {
      title: t("access.rotate"),
      text: t(old.current ? "access.rotateQuestion" : "access.rotateDevice", { name: nameOf(old) }),
      grave: true,
      fields: old.current ? [] : [{ name: "raw", label: t("access.forProgram"), type: "boolean" }],
      async act({ raw }) {
        // A phone or Foundry cannot use a raw key. It pairs anew.
        if (!old.current && !raw) {
          await call(old, "DELETE");
          return invite({ role: old.role, user: old.user });
        }
        const { key } = await call(old, "POST", "/rotate");
        if (old.current) door.sit(key);
        else refresh();
        showKey(key);
      },
    });
  const revoke = (/** @type {Key} */ key) =>
    ask(host, {
      title: t("access.revoke"),
      text: `${t("access.revokeQuestion", { name: nameOf(key) })} ${t(key.current ? "access.revokeOwn" : "access.codesGoToo")}`,
      grave: true,
      act: () => call(key, "DELETE").then(() => (key.current ? door.leave() : refresh())),
    });
  const rename = (/** @type {Key} */ key) =>
    ask(host, {
      title: t("access.renameKey"),
      fields: [{ name: "label", label: t("access.label"), type: "text", required: true, max: 200 }],
      start: { label: key.label },
      act: (body) => api("POST", `/keys/${key.id}/label`, body).then(refresh),
    });
  const keyLine = (/** @type {Key} */ key) =>
    listed(
      [nameOf(key), key.current && el("span", { class: "am-tag" }, t("access.thisBrowser"))],
      [
        t("access.since", { time: moment(key.created) }),
        key.used ? t("access.lastUsed", { time: moment(key.used) }) : t("access.neverUsed"),
      ],
      link(t("access.renameKey"), () => rename(key)),
      // Foundry's users fetch their own keys.
      !isFoundrys(key) && link(t("access.rotate"), () => rotate(key)),
      link(t("access.revoke"), () => revoke(key)),
    );
  const barredLine = (/** @type {Key & {revoked: number}} */ key) =>
    listed(
      [nameOf(key), el("span", { class: "am-tag" }, t("access.barred"))],
      [t("access.since", { time: moment(key.revoked) }), t("access.barredHint")],
      link(t("access.admit"), () => request.run(() => api("DELETE", `/barred/${key.id}`).finally(refresh))),
    );
  const codeLine = (/** @type {Holder & {expires: number}} */ code) =>
    listed(
      [nameOf(code), el("span", { class: "am-tag" }, t("access.openCode"))],
      [t("access.codeValid", { time: timeOfDay(code.expires) })],
      link(t("access.cancelCode"), () => request.run(() => api("DELETE", `/codes/${code.id}`).finally(refresh))),
    );
  const { element: listing, refresh } = fetched(async () => {
    const [{ keys, barred }, { codes }] = await Promise.all([api("GET", "/keys"), api("GET", "/codes")]);
    return list(keys.map(keyLine), codes.map(codeLine), barred.filter(isFoundrys).map(barredLine));
  });
  const newKey = () =>
    ask(host, {
      title: t("access.newKey"),
      verb: t("entrance.create"),
      fields: [
        { name: "label", label: t("access.label"), type: "text", required: true, max: 200 },
        {
          name: "role",
          label: t("access.role"),
          type: "choice",
          required: true,
          choices: [
            { value: "player", label: t("role.player") },
            { value: "gm", label: t("role.gm") },
          ],
        },
        { name: "user", label: t("access.user"), hint: t("access.userHint"), type: "text", max: 200 },
      ],
      async act(body) {
        const user = body.user && (await knownSpelling(session, body.user));
        showKey((await api("POST", "/keys", { ...body, user })).key);
        refresh();
      },
    });
  const invite = (/** @type {object} */ holder) => showInvitation(api, holder, refresh);
  const element = stack(
    hint(t("access.accessHint")),
    buttons(
      button(t("access.invitePlayer"), () => invitePlayer(session, invite)),
      button(t("access.inviteGm"), () => request.run(() => invite({ role: "gm" }))),
      button(t("access.newKey"), newKey),
    ),
    request.element,
    listing,
  );
  return { element, refresh };
}
