import assert from "node:assert/strict";
import { test } from "node:test";
import { numberText, parseChange, parseNumber } from "../../foundry_module/amyrith-bridge/kit/ui/numbers.js";

test("a number takes a comma, a point and any sign", () => {
  const typed = {
    "1,5": 1.5,
    2.5: 2.5,
    ",5": 0.5,
    " 3, ": 3,
    "+3": 3,
    "- 3": -3,
    "−2,25": -2.25,
    "–1": -1,
    "-0": 0,
    "0,125": 0.125,
    "１２": 12,
  };
  for (const [text, number] of Object.entries(typed)) assert.equal(parseNumber(text), number, text);
});

test("what could be read two ways is no number", () => {
  for (const text of [
    "",
    "-",
    "1.000",
    "1,000",
    "12.500",
    "1.000,5",
    "1 5",
    "1e3",
    "0x10",
    "10+3",
    "--1",
    "3 m",
    "4²",
    "4₂",
    "④",
    "⒈5",
    "Infinity",
  ])
    assert.equal(parseNumber(text), NaN, text);
});

test("a sign changes a bar, and anything else sets it", () => {
  const read = ["+3", "-3", "−3", "3", "=-3", " = 4"].map(parseChange).map(Object.values);
  assert.deepEqual(read, [
    [3, true],
    [-3, true],
    [-3, true],
    [3, false],
    [-3, false],
    [4, false],
  ]);
});

test("a number is shown as the table writes it", () => {
  assert.deepEqual([numberText(-1.5, "de"), numberText(-1.5, "en")], ["-1,5", "-1.5"]);
});
