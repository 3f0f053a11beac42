"""How a node is set up. Each setting is also a variable: `AMYRITH_` and its name in capitals."""

import os
import secrets
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from . import limits
from .decoding import decode

ADMIN_KEY_FILE = "admin.key"


class ServiceSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="AMYRITH_", env_ignore_empty=True, hide_input_in_errors=True)

    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8612
    redis_url: Annotated[str | None, Field(repr=False)] = None
    data_dir: Path = Field(default_factory=lambda: user_data_path("amyrith", appauthor=False))
    rate_limit: Annotated[int, Field(ge=0)] = limits.COMMANDS_PER_SECOND
    table_quota_mb: Annotated[int, Field(ge=0, le=2**20)] = limits.QUOTA_MB
    admin_key: SecretStr | None = None
    public_url: Annotated[str | None, Field(pattern=r"^https?://[^\s/?#]+(/[^\s?#]*)?$")] = None
    # How many proxies of ours add to X-Forwarded-For. Anything before their entries is the client's own claim.
    proxies: Annotated[int, Field(ge=0)] = 0
    first_table: bool = True
    log_format: Literal["text", "json"] = "text"

    @property
    def admin_key_file(self) -> Path:
        return self.data_dir / ADMIN_KEY_FILE

    def read_or_make_admin_key(self) -> str:
        if self.admin_key:
            return self.admin_key.get_secret_value()
        path = self.admin_key_file
        if not path.exists() or not _read_key(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
                file.write(f"adm_{secrets.token_hex(24)}\n")
        return _read_key(path)


def _read_key(path: Path) -> str:
    decoded = decode(path.read_bytes())
    if decoded is None or not (key := decoded.text.strip()).isprintable():
        raise OSError(f"{path} is not one line of text; correct it, or delete it to get a new key")
    return key
