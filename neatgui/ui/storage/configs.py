"""neat-python's config files, in the window."""

from pathlib import Path

from neatgui.files.config import Config, config_text, read_config, shortfall
from neatgui.files.disk import write_bytes
from neatgui.model.setup import Setup
from neatgui.ui.session import Session
from neatgui.ui.storage.banner import Banner


class Configs:
    def __init__(self, session: Session, banner: Banner) -> None:
        self._session, self._banner = session, banner

    def open(self, path: Path) -> None:
        """A new run of the same task, with that file's settings."""
        config, now = read_config(path), self._session.setup
        task = "xor" if now.recording else now.own or now.task
        problem = {key: now.settings[key] for key in ("seed", *now.spec.settings)}
        setup = config.applied(Setup.of(task, "neat", "neat-python", **problem))
        self._session.playback.restart(setup)
        self.announce(config)

    def announce(self, config: Config) -> None:
        self._tell(f"This run has the settings of {config.path.name}.", config.note)

    def save(self, path: Path) -> None:
        setup = self._session.setup
        write_bytes(path, config_text(setup).encode())
        self._tell(f"Saved {path}.", shortfall(setup))

    def _tell(self, *sentences: str) -> None:
        self._banner.post("config", " ".join(sentences).strip(), {"Close": None})
