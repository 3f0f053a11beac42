import pytest

from amyrith_service.rules.names import lookup, nearly

KNOWN = ["Heilkunde (Wunden)", "Schlösser öffnen", "Maß-Arbeit", "Reiten", "Wurfwaffen"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heilkunde wunden", "Heilkunde (Wunden)"),
        ("SCHLOESSER\u00a0OEFFNEN", "Schlösser öffnen"),
        ("Schlo\u0308sser &ouml;ff\u00adnen", "Schlösser öffnen"),
        ("mass–arbeit", "Maß-Arbeit"),
        ("Reite", None),
    ],
)
def test_lookup_reads_a_name_as_people_type_it(typed, meant):
    assert lookup(typed, KNOWN) == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Rieten", "Reiten"), ("Wurfwafen", "Wurfwaffen"), ("Wurf", "Wurfwaffen"), ("Raten", None), ("Hiebwaffen", None)],
)
def test_nearly_tells_a_typo_from_another_name(typed, meant):
    assert nearly(typed, KNOWN) == meant
