"""What the cabinet has to say: a passing remark, and notices that stand until put right."""

import logging
from enum import Enum, auto

from firmware.art.fonts import TINY
from hal.board import Clock

log = logging.getLogger(__name__)

REMARK_SECONDS = 4.0
LINE_SECONDS = 2.5


class Topic(Enum):
    CONFIG = auto()
    RESTART = auto()
    DAMAGE = auto()
    OVERLAY = auto()
    ENTROPY = auto()
    BUTTONS = auto()
    PANEL = auto()
    UPKEEP = auto()


class Messages:
    def __init__(self, clock: Clock, line_width: int) -> None:
        self._clock = clock
        self._line_width = line_width
        self._remark = ""
        self._since = 0.0
        self._unread: dict[Topic, list[str]] = {}
        self.notices: dict[Topic, str] = {}

    @property
    def remark(self) -> str:
        return self._remark if self._clock.now() < self._since + REMARK_SECONDS else ""

    @property
    def line(self) -> str:
        """The remark, or else the notices that no press has dismissed, a line at a time."""
        if self.remark or not self._unread:
            return self.remark
        lines = [line for lines in self._unread.values() for line in lines]
        elapsed = self._clock.now() - self._since - REMARK_SECONDS
        return lines[int(elapsed / LINE_SECONDS) % len(lines)]

    @property
    def notice(self) -> str:
        """One whole notice, each in its turn."""
        texts = list(self.notices.values()) or [""]
        return texts[int(self._clock.now() / (3 * LINE_SECONDS)) % len(texts)]

    def say(self, remark: str) -> None:
        self._remark, self._since = remark, self._clock.now()

    def post(self, topic: Topic, notice: str | None) -> None:
        """Put up a notice, or take it down with None."""
        if notice is None:
            self.notices.pop(topic, None)
            self._unread.pop(topic, None)
        elif self.notices.get(topic) != notice:
            log.warning("%s", notice)
            self.notices[topic] = notice
            self._unread[topic] = TINY.wrap(notice, self._line_width)
            if not self.remark:
                self._remark, self._since = "", self._clock.now() - REMARK_SECONDS

    def dismiss(self) -> None:
        self._remark = ""
        self._unread.clear()
