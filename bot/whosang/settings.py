"""The operator's settings, and where files live."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

_PACKAGE = Path(__file__).parent
# A wheel carries models/ and data/ inside the package; a checkout has them at its root.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]
SHIPPED_DATA = _ROOT / "data"
SHIPPED_MODELS = _ROOT / "models"


class Settings(BaseSettings):
    """Read from the environment, then from `.env` in the working directory."""

    model_config = SettingsConfigDict(
        env_prefix="WHOSANG_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    home: Path = Field(default_factory=lambda: user_data_path("whosang"))
    mirror: str = "https://raw.githubusercontent.com"
    lrclib_url: str = "https://lrclib.net"

    def model_post_init(self, context: object) -> None:
        """Expand `~`, which no shell has done for a value from `.env`."""
        self.home = self.home.expanduser()

    @property
    def library_path(self) -> Path:
        """The downloaded song library."""
        return self.home / "library.sqlite"

    @property
    def guesses_path(self) -> Path:
        """The players' database."""
        return self.home / "guesses.sqlite"

    @property
    def downloads(self) -> Path:
        """The source files, kept so that a rebuild needs no network."""
        return self.home / "downloads"

    @property
    def trained_models(self) -> Path:
        """Where `whosang train` writes. A model here takes the shipped one's place."""
        return self.home / "models"
