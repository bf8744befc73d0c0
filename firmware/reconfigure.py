"""Puts config.yaml into force, at power-on and whenever the operator saves it."""

import logging

from msgspec.structs import replace

from firmware import notices
from firmware.config.problems import ConfigError, NoSettingsError
from firmware.config.schema import Config
from firmware.config.watch import ConfigWatch
from firmware.messages import Topic
from firmware.screens.stage import Stage
from hal.wiring import Wiring

log = logging.getLogger(__name__)


class Reconfigurer:
    def __init__(self, stage: Stage, watch: ConfigWatch) -> None:
        self._stage = stage
        self._watch = watch
        self._wired_as = _wiring_of(stage.house.config)

    def poll(self) -> bool:
        """Returns whether the file has been edited."""
        if edit := self._watch.poll():
            self.adopt(edit)
        return edit is not None

    def adopt(self, from_file: Config | ConfigError) -> None:
        messages, house = self._stage.messages, self._stage.house
        if isinstance(from_file, NoSettingsError) and house.config == Config():
            from_file = house.config  # No setting has been lost, so there is nothing to report.
        if isinstance(from_file, ConfigError):
            log.warning("%s", from_file)
            has_last_good = house.snapshot().last_good_config is not None
            broken = notices.broken_config(from_file.brief, has_last_good=has_last_good)
            messages.post(Topic.CONFIG, broken)
            return
        messages.post(Topic.CONFIG, None)
        rewired = _wiring_of(from_file) != self._wired_as
        messages.post(Topic.RESTART, notices.RESTART_NEEDED if rewired else None)
        if from_file != house.config:
            log.info("Using the edited config.")
            self._stage.settings_changed()
        house.configure(from_file)


def _wiring_of(config: Config) -> Wiring:
    """The settings that are read only at start."""
    return Wiring(replace(config.display, contrast=0), config.buttons, config.lamps, config.sound)
