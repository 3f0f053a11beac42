import assert from "node:assert/strict";
import { test } from "node:test";
import { difference } from "../../foundry_module/amyrith-bridge/kit/ui/patches.js";

const axe = { name: "Axt", damage: 4 };
const bow = { name: "Bogen", damage: 3 };
const base = { level: 1, skills: { Äxte: 2, Kochen: 1 }, weapons: [axe, bow], owners: [] };

test("a patch holds what changed and nothing else, whatever the names", () => {
  assert.deepEqual(difference(base, JSON.parse(JSON.stringify(base))), { patch: {}, base: {} });
  const skills = JSON.parse('{"Äxte": 2, "__proto__": 1, "constructor": 3}');
  const { patch, base: old } = difference(base, { ...base, skills, weapons: [axe] });
  assert.equal(
    JSON.stringify(patch),
    JSON.stringify(
      JSON.parse(
        '{"skills": {"Kochen": null, "__proto__": 1, "constructor": 3}, "weapons": [{"name": "Axt", "damage": 4}]}',
      ),
    ),
  );
  assert.deepEqual([Object.values(old.skills), old.weapons], [[1, null, null], base.weapons]);
});
