"""Example characters. Their values are ours, not the rulebook's."""

from typing import Any

_WORDS = {
    "de": {
        "names": ("Isabeau (Beispiel)", "Hauptmann Rocard (Beispiel)", "Sturmschwalbe (Beispiel)", "Krähe (Beispiel)"),
        "skills": ("Fechten", "Pistole", "Athletik", "Schiff Steuern"),
        "maneuvers": ("Finte", "Ausfall", "Riposte"),
    },
    "en": {
        "names": ("Isabeau (example)", "Captain Rocard (example)", "Petrel (example)", "Crow (example)"),
        "skills": ("Fencing", "Pistol", "Athletics", "Steer Ship"),
        "maneuvers": ("Feint", "Lunge", "Riposte"),
    },
}


def _examples(names: tuple[str, ...], skills: tuple[str, ...], maneuvers: tuple[str, ...]) -> list[dict[str, Any]]:
    fencing, pistol, athletics, steering = skills
    sheets: dict[str, dict[str, Any]] = {
        "example-hero": {
            "attributes": {"Stärke": 2, "Geschick": 4, "Konstitution": 2, "Intelligenz": 3, "Ausstrahlung": 3},
            "skills": {fencing: 3, pistol: 1, athletics: 2, steering: 2},
            "defense": 2,
            "maneuvers": list(maneuvers),
        },
        "example-captain": {
            "attributes": {"Stärke": 3, "Geschick": 3, "Konstitution": 3, "Willenskraft": 2},
            "skills": {fencing: 2, pistol: 2, steering: 1},
            "defense": 2,
            "maneuvers": list(maneuvers[1:]),
        },
        "example-sloop": {
            "skills": {steering: 1},
            "defense": 6,
            "ship": {"cannons": 4, "crew": 4, "equipment": 2, "gunwale": 1},
        },
        "example-brig": {
            "skills": {steering: 1},
            "defense": 7,
            "ship": {"cannons": 5, "crew": 3, "equipment": 1, "gunwale": 2},
        },
    }
    return [{"id": id, "name": name, **sheet} for (id, sheet), name in zip(sheets.items(), names, strict=True)]


SKILLS = {language: words["skills"] for language, words in _WORDS.items()}
EXAMPLES = {language: _examples(**words) for language, words in _WORDS.items()}
FIGHT = [
    ("character.set", {"character": "example-hero", "drama": 2}),
    ("combat.round", {"combat": "example", "round": 1, "characters": ["example-hero", "example-captain"]}),
]
