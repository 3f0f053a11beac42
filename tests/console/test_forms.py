"""Every command's form opens, and what it sends is what the service takes."""

import pytest
from playwright.async_api import expect

from amyrith_service import rulesets
from tests.console.club import BRENNA, JOREN, choose, member, pick, press, submit, turn_to, window

# Fills in whatever a form still lacks. Each list of characters gets another one, so that nobody fights themselves.
COMPLETE = """(form, people) => {
  const set = (input, value) => {
    if (input.type === "checkbox") input.checked = true;
    else input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const left = [...people];
  for (let input, tries = 0; (input = form.querySelector(":is(input, select):invalid")) && tries < 30; tries++) {
    if (input.localName === "select") {
      const options = [...input.options];
      const person = options.find((option) => option.text.includes(left[0]));
      if (person) left.shift();
      set(input, (person ?? options.find((option) => option.value !== "")).value);
    } else set(input, input.role === "spinbutton" ? Math.max(Number(input.ariaValueMin), 1) : "Test");
  }
}"""

THROUGH_THE_FORM = """async ([catalog, stored]) => {
  const { formFields } = await import("./amyrith-bridge/kit/ui/index.js");
  const send = async () => ({ result: { entries: [] } });
  const host = { catalog, state: () => ({ characters: {}, items: {}, clocks: {} }), send };
  return formFields(host, catalog.commands["character.put"].fields, stored, { view: (sheet) => ({ sheet }) }).value();
}"""

SHIPS = ["Sturmschwalbe", "Krähe"]
PEOPLE = {"amyrith": ["Joren", "Brenna"], "swashbuckler": ["Isabeau", "Rocard"], "threshold": ["Mira"]}
ILL = ("poison", {"target": BRENNA, "toxicity": 5, "name": "Fieber", "kind": "disease"})


def joren_has(**patch):
    return "character.edit", {"id": JOREN, "patch": patch}


# What must have happened before a command makes sense, and what must be chosen although the form does not insist.
BEFORE = {
    ("amyrith", "support"): [("check", {"character": BRENNA, "check": "Gew(Athletik)"})],
    ("amyrith", "stabilize"): [("status.set", {"character": BRENNA, "status": "dying"})],
    ("amyrith", "detox.self"): [("character.set", {"character": JOREN, "load": 2})],
    ("amyrith", "detox.other"): [("character.set", {"character": BRENNA, "load": 2})],
    ("amyrith", "cure"): [ILL],
    ("amyrith", "gear.use"): [joren_has(items=[{"name": "Seil"}])],
    ("amyrith", "gear.loot"): [("status.set", {"character": BRENNA, "status": "dead"})],
    ("amyrith", "stash.loot"): [joren_has(money=5), ("status.set", {"character": JOREN, "status": "dead"})],
    ("amyrith", "stash.split"): [("stash.add", {"money": 9})],
    ("amyrith", "encounter.start"): [joren_has(owners=["anna"]), ("encounter.place", {"encounter": "Test"})],
    ("amyrith", "money.give"): [joren_has(money=5)],
    ("amyrith", "cast"): [joren_has(spells=[{"name": "Licht", "skills": ["Athletik"]}])],
    ("swashbuckler", "ship.board"): [("character.set", {"character": "example-brig", "defense": 0})],
    ("swashbuckler", "drama"): [
        ("character.set", {"character": "example-hero", "drama": 2}),
        ("check", {"character": "example-hero", "skill": "Fechten", "difficulty": 2}),
    ],
}
CHOSEN = {
    ("amyrith", "act"): {"action": "Sprinten"},
    ("swashbuckler", "check"): {"skill": "Fechten"},
    ("amyrith", "fall"): {"skill": "Athletik"},
}
TYPED = {"poison": {"toxicity": "2"}, "danger": {"text": "Schaden 3"}, "stash.add": {"money": "5"}}
# "Test" is what gets typed wherever a name is asked for.
LIBRARY = {
    "amyrith": {
        "weapon": {"name": "Test", "skill": "Athletik", "damage": 1},
        "drug": {"name": "Test", "kind": "mental", "level": 1, "carrier": "resin"},
        "creature": {"name": "Wache"},
        "encounter": {"name": "Test", "creatures": {"Wache": 2}},
    }
}


@pytest.mark.parametrize("ruleset", rulesets.names())
async def test_every_form_opens_and_goes_through(club, ruleset):
    await club.found(ruleset)
    pristine = (await club.do("state")).characters
    catalog = (await club.do("describe")).result
    commands, windows = catalog["commands"], [each["query"] for each in catalog["windows"]]
    await club.do("library.save", character=next(iter(pristine)))
    for category, entry in LIBRARY.get(ruleset, {}).items():
        await club.do("library.put", category=category, entries=[entry])
    gm = await club.join()
    offered = [name for name, command in commands.items() if "group" in command]

    refused = {}
    for name in offered:
        for command, args in BEFORE.get((ruleset, name), ()):
            await club.do(command, **args)
        # A ship's form does not take whoever is selected.
        actor, *others = [SHIPS[0], *SHIPS] if name.startswith("ship.") else PEOPLE[ruleset]
        await pick(gm, actor)
        await press(gm.locator("nav"), "Aktionen")
        if ruleset != "threshold":
            await gm.locator(".am-toolbox [type=search]").fill(name)
        await gm.locator(f".am-toolbox [data-command='{name}']").click()
        if name in windows:
            await expect(window(gm).locator(".am-content .am-card"), name).to_be_visible()
            await gm.keyboard.press("Escape")
            continue
        form = window(gm).locator("form")
        for path, text in CHOSEN.get((ruleset, name), {}).items():
            await choose(form.locator(f"[data-path={path}] select"), text)
        for path, text in TYPED.get(name, {}).items():
            await form.locator(f"[data-path='{path}'] input").fill(text)
        if name == "character.spawn":
            await expect(form.locator("option", has_text="Beispiel")).to_be_attached()
        await form.evaluate(COMPLETE, others)
        if "preview" in commands[name]:
            await expect(form.locator(".am-odds .am-card"), name).to_be_visible()
        await form.locator("[type=submit]").click()
        if commands[name].get("query"):
            await expect(form.locator(".am-odds .am-card"), name).to_be_visible()
            await gm.keyboard.press("Escape")
        faults = gm.locator("dialog :is(.am-failure, .am-fault)")
        await expect(gm.locator("body:not(:has(dialog))").or_(faults).first, name).to_be_visible()
        if await faults.count():
            refused[name] = await faults.all_inner_texts()
            await gm.reload()
        for id, view in (await club.do("state")).characters.items():
            if id not in pristine:
                await club.do("character.remove", id=id)
            elif view != pristine[id]:
                await club.do("character.restore", id=id, view=pristine[id])
    assert not refused, str(refused)


@pytest.mark.parametrize("ruleset", rulesets.names())
async def test_the_editor_reads_a_sheet_whole_and_sends_nothing_if_it_is_untouched(club, ruleset):
    await club.found(ruleset)
    first = next(iter((await club.do("state")).characters))
    await club.change_sheet(first, owners=["anna", "ben"], hidden=True)
    before = await club.do("state")
    gm = await club.join()
    for view in before.characters.values():
        await pick(gm, view["name"])
        await press(gm, "Bearbeiten")
        await press(gm, "Speichern")
        await expect(gm.locator(".am-editor")).to_have_count(0)
    assert (await club.do("state")).seq == before.seq

    catalog = (await club.do("describe")).result
    for id, view in before.characters.items():
        stored = view["sheet"] | {key: view[key] for key in ("name", "owners", "hidden")} | {"id": id}
        await club.do("character.put", **await gm.evaluate(THROUGH_THE_FORM, [catalog, stored]))
    assert (await club.do("state")).characters == before.characters


async def test_the_gm_builds_a_character(club):
    await club.found(examples=False)
    gm = await club.join()
    await press(gm, "+ Neuer Charakter")
    editor = window(gm)
    await gm.keyboard.type("Ikit")
    await editor.get_by_role("spinbutton", name="Ausdauer").fill("3")
    await press(editor, "Gewandtheit: mehr")
    await press(editor, "Fertigkeiten: Hinzufügen")
    await gm.keyboard.type("Wurfwaffen")
    await turn_to(gm, "Kampf")
    await choose(editor.locator("[data-path=armor] .am-presets"), "Kettenhemd")
    await press(editor, "Waffen: Hinzufügen")
    await gm.keyboard.type("Wurfbeil")
    await editor.locator("[data-path='weapons.damage'] input").fill("viel")
    await press(editor, "Speichern")
    await expect(editor.locator(".am-failure")).to_contain_text("Waffen: ")
    await editor.locator("[data-path='weapons.damage'] input").fill("4")
    await submit(gm)
    await expect(member(gm, "Ikit")).to_be_visible()
    [view] = (await club.do("state")).characters.values()
    sheet = view["sheet"]
    assert (sheet["attributes"]["aus"], sheet["attributes"]["gew"], sheet["skills"]) == (3, 2, {"Wurfwaffen": 1})
    assert sheet["weapons"] == [{"name": "Wurfbeil", "skill": "Wurfwaffen", "damage": 4}]
    assert view["protection"]["physical"] == 3


async def test_an_empty_table_offers_the_examples(club):
    await club.found(language="en", examples=False)
    gm = await club.join()
    await press(gm, "Load the examples")
    await expect(gm.locator(".member-name")).to_have_text(
        [f"{n} (example)" for n in ("Bandit", "Brenna", "Joren", "Wolf")]
    )


async def test_an_option_can_be_switched_off_and_the_language_changed(club):
    await club.found(options={"severe_wounds": True})
    gm = await club.join()
    await press(gm.locator("nav"), "Tisch")
    await press(gm, "Tischregeln")
    await window(gm).get_by_label("Schwere Wunden").uncheck()
    await window(gm).get_by_label("Schaden erst nach Bestätigung").check()
    await submit(gm)
    options = (await club.do("state")).settings.options
    assert (options["severe_wounds"], options["confirm_damage"]) == (False, True)
    await press(gm, "Name und Sprache")
    await choose(window(gm).get_by_label("Sprache"), "English")
    await submit(gm)
    await expect(gm.get_by_role("button", name="Agility 4")).to_be_visible()
