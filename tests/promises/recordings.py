"""Reading what a release wrote, and comparing it with what today's code says."""

import json
import zipfile
from copy import deepcopy
from pathlib import Path

from tests.promises.breaks import OF_FRAMES, unexplained

FOLDER = Path(__file__).parent / "recorded"
# By commit, the oldest first: both called themselves 0.1.0.
RELEASES = ["c4a5949", "931f0f4"]
# Those of the first release. A later one has nothing that old to open.
RULESETS = ["amyrith", "swashbuckler", "threshold"]


def read(release, archive, name):
    return zipfile.Path(FOLDER / release / f"{archive}.zip", name).read_bytes()


def read_json(release, archive, name):
    return json.loads(read(release, archive, name))


def write(release, archive, files):
    """`files` holds bytes, or what is to be saved as JSON, by name."""
    (FOLDER / release).mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(FOLDER / release / f"{archive}.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content if isinstance(content, bytes) else json.dumps(content, ensure_ascii=False))


def losses(then, now, where=""):
    """Each value of `then` that `now` lacks or has changed. A later release may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{where}.{name} is gone" for name in then if name not in now]
        return gone + [
            loss for name in then if name in now for loss in losses(then[name], now[name], f"{where}.{name}")
        ]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [loss for index, old in enumerate(then) for loss in losses(old, now[index], f"{where}[{index}]")]
    return [] if then == now else [f"{where} was {then!r}, is {now!r}"]


def frame_losses(then, now):
    """The same for frames and views, without the breaks that the changelog lists."""
    return unexplained(losses(_lasting(then, now), now), OF_FRAMES)


def _lasting(then, now):
    """A view's `saved` is the service's own, and is compared only within one version."""
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(_lasting, then, now))
    if not (isinstance(then, dict) and isinstance(now, dict)):
        return then
    if "sheet" in then and isinstance(now.get("secret"), dict) and "sheet" in now["secret"].get("whole", ()):
        then = _with_whole_sheet(then)
    if "fighters" in then:
        # No release has documented their order.
        then = then | {"fighters": sorted(then["fighters"], key=lambda each: (-each["initiative"], each["who"]["id"]))}
    if then.get("saved", {}).get("version") != now.get("saved", {}).get("version") and "secret" in then:
        # The addiction's moments are counted as that version does. `secret.addiction` shows what they mean.
        then = deepcopy(then)
        then["secret"].get("saved", {}).pop("addiction", None)
    return {
        name: _lasting(value, now.get(name))
        for name, value in then.items()
        if name != "saved" or value.get("version") == now.get(name, value).get("version")
    }


def _with_whole_sheet(view):
    """The sheet with its secrets has moved to `secret.whole`, and must be there in full."""
    view = deepcopy(view)
    secret = view.setdefault("secret", {})
    whole = secret.get("saved", {}).pop("sheet", None) or view.pop("sheet")
    if secret.get("saved") == {}:
        del secret["saved"]
    secret["whole"] = {"sheet": whole}
    return view
