"""Tables with footnotes, merged cells and subheadings: `awkward/expected.json` says what each must give."""

import json
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.spreadsheets.samples import holds

FOLDER = Path(__file__).parents[1] / "spreadsheets" / "awkward"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))["files"]
# Of those that may be refused, the ones that are, with the cell.
REFUSED = {"footnote.csv": (2, "Schaden"), "footnote.wiki": (2, "P")}


@pytest.mark.parametrize("name", EXPECTED)
async def test_an_awkward_file_gives_what_is_expected(table, gm, name):
    case = EXPECTED[name]
    await gm.do("library.import", case.get("library", {}))
    query = urlencode({"preview": 1, "corrections": json.dumps(case.get("corrections", {}))})
    path = "/".join(filter(None, ["/library", case.get("category")]))
    status, answer = await table.api("POST", f"{path}?{query}", (FOLDER / name).read_bytes())
    if "refused_without" in case:
        assert (status, case["refused_without"] in answer["message"]) == (400, False)
    elif name in REFUSED:
        first = answer["problems"][0]
        assert (case["or_refused"], status, (first["row"], first["column"])) == (True, 400, REFUSED[name])
    else:
        assert status == 200, answer
        assert holds(answer["entries"], case["entries"]), answer["entries"]
