import assert from "node:assert/strict";
import { test } from "node:test";
import {
  TIME,
  clockCommand,
  clockSteps,
  movedBy,
} from "../../../foundry_module/amyrith-bridge/scripts/link/clock-reports.js";

const HOUR = 3600;
const clocks = (time, round, characters = ["ikit"]) => ({
  time,
  combats: round === undefined ? {} : { fight: { round, characters } },
});
/** The steps of a table that went through these states. */
const stepsThrough = (...states) => states.slice(1).flatMap((state, index) => clockSteps(states[index], state));

/** The arguments that the service gets, as it works off the steps. It starts at `service`, which is changed. */
function report(steps, service, foundry) {
  return steps.flatMap((step, index) => {
    const command = clockCommand(step, { service, foundry, later: steps.slice(index + 1) });
    if (!command) return [];
    const { seconds, combat, round, characters } = command.args;
    if (command.name === "time.set") service.time = seconds;
    else if (command.name === "combat.end") delete service.combats[combat];
    else service.combats[combat] = { round, characters };
    return [command.args];
  });
}

test("each round is reported with the round before, and with those who fought in it", () => {
  const states = [clocks(0, 1), clocks(0, 2), clocks(0, 2, ["ikit", "ork"]), clocks(0, 3, ["ikit", "ork"])];
  const sent = report(stepsThrough(...states), clocks(0, 1), states.at(-1));
  const told = sent.map(({ from, round, characters }) => [from, round, characters.length]);
  assert.deepEqual(told, [
    [1, 2, 1],
    [2, 2, 2],
    [2, 3, 2],
  ]);
});

test("neither a combat that has not begun nor the order of its members is news", () => {
  assert.deepEqual(stepsThrough(clocks(0), clocks(0, 0), clocks(0, 0, ["ikit", "ork"])), []);
  assert.deepEqual(stepsThrough(clocks(0, 1, ["ikit", "ork"]), clocks(0, 1, ["ork", "ikit"])), []);
});

test("a combat that was deleted meanwhile still has its rounds, and ends after their time", () => {
  const steps = stepsThrough(clocks(0), clocks(0, 1), clocks(6, 2), clocks(12));
  const sent = report(steps, clocks(0), clocks(12));
  assert.deepEqual(
    sent.map(({ round, seconds }) => round ?? (seconds ? `${seconds} s` : "end")),
    [1, 2, "6 s", "12 s", "end"],
  );
});

test("time that passed behind a rest counts from the end of that rest", () => {
  const [before, after] = stepsThrough(clocks(0), clocks(3 * HOUR), clocks(4 * HOUR));
  const service = clocks(0);
  const state = { service, foundry: clocks(4 * HOUR), later: [after] };
  assert.deepEqual(clockCommand(before, state).args, { from: 0, seconds: 3 * HOUR });
  service.time = 11 * HOUR;
  const followed = clocks(service.time + movedBy([after], TIME));
  assert.deepEqual(report([after], service, followed), [{ from: 11 * HOUR, seconds: 12 * HOUR }]);
});

test("a step that two tabs queued counts once, and one that none queued is made up for", () => {
  const steps = stepsThrough(clocks(0, 1), clocks(6, 2));
  const service = clocks(6, 2);
  assert.deepEqual(report(steps, service, clocks(6, 2)), []);
  assert.equal(report(steps, service, clocks(18, 4)).length, 2);
  assert.deepEqual(service, clocks(18, 4));
});

test("only a step back sets the service's clock back", () => {
  const [back, forward] = stepsThrough(clocks(1000), clocks(994), clocks(997));
  assert.deepEqual(report([forward], clocks(1000), clocks(997)), []);
  assert.deepEqual(report([back], clocks(1000), clocks(994)), [{ from: 1000, seconds: 994 }]);
});

test("of a combat that the service runs, only the end is news", () => {
  const names = (before, after) => clockSteps(before, after, () => true).map(({ name }) => name);
  assert.deepEqual(names(clocks(0, 1), clocks(0, 2, ["ork"])), []);
  assert.deepEqual(names(clocks(0, 1), clocks(0)), ["combat.end"]);
});

test("a combat that the service has not heard of starts at its first round", () => {
  const [step] = stepsThrough(clocks(0), clocks(0, 3));
  const rounds = report([step, { ...step, args: { ...step.args, by: 0 } }], clocks(0), clocks(0, 3));
  assert.deepEqual(
    rounds.map(({ from, round }) => [from, round]),
    [
      [undefined, 1],
      [1, 3],
    ],
  );
});
