"""Random logs of each release can be retracted from, whatever rules have changed since."""

import zipfile

import pytest
from typer.testing import CliRunner

from amyrith_service.cli import app
from tests.promises.recordings import FOLDER, RELEASES, frame_losses, read_json
from tests.promises.test_stores import state, without_wording
from tests.support.processes import Service
from tests.support.wire import Wire

LOGS = {release: read_json(release, "logs", "logs.json") for release in RELEASES}
every_log = pytest.mark.parametrize(("release", "name"), [(one, name) for one in RELEASES for name in LOGS[one]])


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    service = Service(tmp_path_factory.mktemp("logs"), first_table=False)
    for release in RELEASES:
        with zipfile.ZipFile(FOLDER / release / "logs.zip") as recorded:
            for name in LOGS[release]:
                export = recorded.extract(f"{name}.export.json", service.folder)
                imported = CliRunner().invoke(app, ["import", export], env=service.env)
                assert imported.exit_code == 0, imported.output
    with service:
        yield service
    assert "Traceback" not in service.output, service.output


@every_log
async def test_it_opens_whole_and_an_unrelated_retraction_changes_nothing_else(service, release, name):
    known = LOGS[release][name]
    async with Wire(service, known["key"]) as gm:
        before = await state(gm)
        assert frame_losses(without_wording(known["state"]), before) == []
        for bystander, seq in known["unrelated"].items():
            retraction = await gm.do("retract", {"seq": seq})
            assert not any(retraction["result"][part] for part in ("dropped", "revived", "revised"))
            after = await state(gm)
            assert "Feilschen" not in after["characters"][bystander]["sheet"]["skills"]
            after["characters"][bystander] = before["characters"][bystander]
            assert after == before
            await gm.do("retract", {"seq": retraction["seq"]})
            assert await state(gm) == before


@every_log
async def test_its_views_restore_their_characters(service, release, name):
    """As when a lost table is refilled from Foundry."""
    then = LOGS[release][name]["state"]
    table = service.create_table(ruleset=name.partition("-")[0], options=then["settings"]["options"])
    async with Wire(service, table.key) as gm:
        for id, view in then["characters"].items():
            restored = await gm.do("character.restore", {"id": id, "view": view})
            assert frame_losses(view, restored["characters"][id]) == []
