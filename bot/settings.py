from pathlib import Path
from typing import Self

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from reasoning.errors import InputError


class Settings(BaseSettings):
    """Each is read from the environment as `REBUT_<NAME>`."""

    model_config = SettingsConfigDict(env_prefix="REBUT_", env_ignore_empty=True)

    database_url: str = Field(default="sqlite:///rebut.db", repr=False)
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)
    public_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    telegram_token: SecretStr | None = None
    telegram_api_url: str = "https://api.telegram.org"
    telegram_webhook: bool = False
    telegram_webhook_secret: SecretStr | None = None
    telegram_flood_limits: bool = True
    embedding_model: Path | None = None
    metrics_port: int | None = Field(default=None, ge=0, le=65535)
    keep_messages_days: int = Field(default=400, ge=1, le=36500)

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            faults = (f"REBUT_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
            raise InputError("; ".join(faults)) from None

    @property
    def url(self) -> str:
        """Where people open the web pages."""
        host = "127.0.0.1" if self.host in ("0.0.0.0", "::") else self.host
        return (self.public_url or f"http://{host}:{self.port}").rstrip("/")
