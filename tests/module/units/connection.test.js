import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { VERSION } from "../../../foundry_module/amyrith-bridge/kit/client/frames.js";
import { Connection } from "../../../foundry_module/amyrith-bridge/kit/client/index.js";
import { Socket, flush, outcomeOf } from "./browser.js";

const WELCOME = {
  type: "welcome",
  version: VERSION,
  table: "t",
  ruleset: "r",
  role: "gm",
  epoch: "e",
  seq: 4,
  commands: [],
};
const LONGEST_PAUSE_MS = 10_000;
const newest = () => Socket.made.at(-1);
const hit = (seq, id = `c${seq}`) => ({ type: "event", seq, id, characters: { ikit: { tp: 20 - seq } } });

beforeEach((t) => {
  Socket.made.length = 0;
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(globalThis, "fetch", async () => Promise.reject(new TypeError()));
});

function connected(options) {
  const connection = new Connection({ address: "localhost", key: "k", ...options }).open();
  newest().open();
  newest().receive(WELCOME);
  return connection;
}

function heard(connection, name) {
  const all = [];
  connection.on(name, (value) => all.push(value.seq ?? value));
  return all;
}

test("a command settles after the table has its changes", async () => {
  const connection = connected();
  const answer = connection.command("damage", { amount: 1 }, { id: "c5" });
  assert.deepEqual(newest().sent.at(-1), { type: "command", id: "c5", name: "damage", args: { amount: 1 } });
  newest().receive(hit(5));
  assert.equal((await answer).seq, 5);
  assert.deepEqual(connection.table.characters.get("ikit"), { tp: 15 });
});

test("a dropped link interrupts what is under way, and resumes after the last event", async (t) => {
  const connection = connected();
  const events = heard(connection, "event");
  newest().receive(hit(5));
  const answer = outcomeOf(connection.command("damage"));
  newest().drop();
  assert.equal(await answer, "offline");
  assert.equal(await outcomeOf(connection.query("odds")), "offline");

  t.mock.timers.tick(LONGEST_PAUSE_MS);
  newest().open();
  const { since, epoch, seen } = newest().sent[0];
  assert.deepEqual([since, epoch, seen], [5, "e", { seq: 5, id: "c5" }]);
  newest().receive({ ...WELCOME, seq: 7, characters: { ikit: { tp: 13 } } });
  for (const seq of [6, 6, 7]) newest().receive(hit(seq));
  assert.deepEqual(events, [5, 6, 7]);
  assert.deepEqual(connection.table.characters.get("ikit"), { tp: 13 });
});

test("a skipped event makes it resume rather than go on", () => {
  const connection = connected();
  newest().receive(hit(6));
  assert.deepEqual([connection.status.state, connection.table.seq], ["offline", 4]);
});

test("a busy service gets the same command again, but not a query", async (t) => {
  const connection = connected();
  const answer = connection.command("damage", {}, { id: "c5" });
  const odds = outcomeOf(connection.query("odds"));
  const [, command, query] = newest().sent;
  for (const { id } of [command, query]) newest().receive({ type: "error", id, code: "unavailable", message: "" });
  assert.deepEqual([await odds, connection.status.cause], ["unavailable", "unavailable"]);
  t.mock.timers.tick(LONGEST_PAUSE_MS);
  assert.deepEqual(newest().sent.slice(3), [command]);
  newest().receive(hit(5));
  assert.deepEqual([(await answer).seq, connection.status.state], [5, "online"]);
});

test("a refusal without an id, or with only its start, finds its command", async () => {
  const connection = connected();
  for (const echoed of [undefined, "x".repeat(1000)]) {
    const answer = outcomeOf(connection.command("check", {}, { id: "x".repeat(2000) }));
    newest().receive({ type: "error", id: echoed, code: "invalid", message: "" });
    assert.equal(await answer, "invalid");
  }
});

test("what is too large is refused for good, here or by the service", async () => {
  const connection = connected();
  assert.equal(await outcomeOf(connection.command("put", { notes: "ä".repeat(140_000) })), "too_large");
  const answer = outcomeOf(connection.command("put"));
  newest().drop(1009);
  assert.equal(await answer, "too_large");
});

test("silence after a question counts as a lost link", async (t) => {
  const connection = connected();
  const answer = outcomeOf(connection.command("check"));
  t.mock.timers.tick(15_000);
  assert.deepEqual([await answer, connection.status.cause], ["offline", "unreachable"]);
});

test("a refused key ends the retries", (t) => {
  const connection = connected();
  newest().drop(4401);
  t.mock.timers.tick(10 * LONGEST_PAUSE_MS);
  assert.deepEqual([connection.status, Socket.made.length], [{ state: "stopped", cause: "unauthorized" }, 1]);
});

test("the lease's holder is handed each unconfirmed event once, and loses the lease with the socket", () => {
  const connection = connected({ writer: true });
  const [written, leases] = [heard(connection, "write"), heard(connection, "lease")];
  newest().receive({ type: "lease", held: true, after: 2 });
  for (const seq of [3, 4, 5, 5]) newest().receive(hit(seq));
  newest().drop();
  assert.deepEqual(
    [written, leases],
    [
      [3, 4, 5],
      [true, false],
    ],
  );
});

test("sockets that fail while HTTP passes are blamed on the way, not on the service", async (t) => {
  const connection = new Connection({ address: "localhost", key: "k" }).open();
  const causes = [];
  for (const isUp of [false, false, true, true, true]) {
    if (isUp) fetch.mock.mockImplementation(async () => ({ ok: true, json: async () => ({}) }));
    newest().drop();
    causes.push(connection.status.cause);
    await flush();
    t.mock.timers.tick(LONGEST_PAUSE_MS);
  }
  assert.deepEqual(causes, [...Array(4).fill("unreachable"), "socket_blocked"]);
});

test("a service of another release is named as the older or the newer, and tried again", (t) => {
  const connection = new Connection({ address: "localhost", key: "k" }).open();
  const meet = (version) => {
    newest().open();
    newest().receive({ ...WELCOME, version });
    const { cause } = connection.status;
    t.mock.timers.tick(LONGEST_PAUSE_MS);
    return [cause, connection.isOpen];
  };
  assert.deepEqual(meet(undefined), ["old_service", false]);
  assert.deepEqual(meet("0.100.0"), ["old_client", false]);
  assert.deepEqual(meet(VERSION.replace(/\d+$/, "17")), [null, true]);
});
