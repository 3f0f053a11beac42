"""What programs may rely on. `python -m tests.promises.surface <release>`, in its checkout, records a release's."""

import inspect
import json
import sys
from pathlib import Path

import typer.main
from pydantic import BaseModel

import amyrith_protocol
from amyrith_protocol import client, frames, http
from amyrith_service.cli import app
from amyrith_service.settings import ServiceSettings
from tests.promises import recordings

PACKAGE = Path(amyrith_protocol.__file__).parent


def flags(command):
    """By subcommand: each option with its number of values, and each argument."""
    options = [param for param in command.params if param.param_type_name == "option"]
    arguments = [param for param in command.params if param.param_type_name == "argument"]
    return (
        {
            flag: "switch" if option.is_flag else "value"
            for option in options
            for flag in option.opts + option.secondary_opts
        }
        | {f"argument {index}": "value" for index in range(len(arguments))}
        | {"required": [param.opts[0] for param in command.params if param.required]}
        | {name: flags(subcommand) for name, subcommand in getattr(command, "commands", {}).items()}
    )


def members(thing):
    if inspect.isclass(thing) and issubclass(thing, BaseModel):
        return dict.fromkeys(thing.model_fields, "field")
    if inspect.isclass(thing):
        return {name: members(one) for name, one in vars(thing).items() if name == "__init__" or name[0] != "_"}
    if inspect.isfunction(thing):
        parameters = enumerate(inspect.signature(thing).parameters.values())
        return {one.name: "keyword" if one.kind is one.KEYWORD_ONLY else index for index, one in parameters}
    return {}


def surface():
    bodies = {name: model for name, model in vars(http).items() if getattr(model, "__module__", "") == http.__name__}
    public = {module.__name__: module.__all__ for module in (amyrith_protocol, client)}
    return {
        "flags": flags(typer.main.get_command(app)),
        "variables": {ServiceSettings.model_config["env_prefix"]: dict.fromkeys(ServiceSettings.model_fields, True)},
        "python": {
            module.__name__: {name: members(getattr(module, name)) for name in public[module.__name__]}
            for module in (amyrith_protocol, client)
        },
        "schemas": {name: model.model_json_schema() for name, model in bodies.items() if inspect.isclass(model)}
        | {name: getattr(frames, name).model_json_schema() for name in ("Hello", "Command", "Ack")}
        | {path.name: json.loads(path.read_bytes()) for path in PACKAGE.parent.glob("schema/commands.*.json")},
    }


if __name__ == "__main__":
    sources = {f"amyrith_protocol/{path.name}": path.read_bytes() for path in PACKAGE.glob("*.py")}
    recordings.write(sys.argv[1], "surface", sources | {"surface.json": surface()})
