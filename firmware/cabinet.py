"""The main loop. It owns all state, and sleeps until the next press or deadline."""

import logging
import math

from firmware import cues, notices
from firmware.gate import Gate
from firmware.messages import Topic
from firmware.panel import Panel
from firmware.reconfigure import Reconfigurer
from firmware.save.saver import Saver
from firmware.screens.attract import Attract
from firmware.screens.fault import SaveFault, Saving
from firmware.screens.menu import Welcome
from firmware.screens.screen import Screen
from firmware.screens.stage import Stage
from firmware.view import View
from hal.board import Board, Button, Edge

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 0.4
"""With the debouncer's delay, a lost edge is made up for within half a second."""
SLEEPING_HEARTBEAT_SECONDS = 2.0
IGNORED_SECONDS = 0.3
DIM_SHARE = 8


class Cabinet:
    def __init__(
        self, board: Board, stage: Stage, saver: Saver, panel: Panel, reconfigurer: Reconfigurer
    ) -> None:
        now = board.clock.now()
        self._board = board
        self.stage = stage
        self._saver = saver
        self._panel = panel
        self._reconfigurer = reconfigurer
        self._gate = Gate(board.buttons.held, now)
        self._attract: Attract | None = None
        self._shown = stage.top
        self._ignored: tuple[Button | None, float] = None, -math.inf
        """The last button to be ignored, and until when its key is marked."""
        self._idle_since = self._heartbeat_at = now
        self._coach_wanted = False
        self._fault: str | None = None
        self.stopping = False

    @property
    def screen(self) -> Screen:
        if self._saver.fault:
            return SaveFault(self._saver.fault)
        if self._attract:
            return self._attract
        top = self.stage.top
        if not (self._saver.durable or top.busy) and self._panel.view:
            return Saving(self._panel.view.picture)
        return top

    @property
    def view(self) -> View | None:
        """What was last drawn. Safe to read from another thread."""
        return self._panel.view

    @property
    def ignored(self) -> Button | None:
        button, until = self._ignored
        return button if self._board.clock.now() < until else None

    @property
    def asleep(self) -> bool:
        return self._idle_for(self.stage.house.config.cabinet.sleep_after)

    @property
    def ready_at(self) -> float:
        """From when any press would count, if no other comes first."""
        screen = self.screen
        unsettled = screen.busy or self._board.buttons.deadline < math.inf
        return math.inf if unsettled else self._gate.ready_at(screen)

    def run(self) -> None:
        deadline = self.tick()
        self._board.watchdog.ready()
        while not self.stopping:
            self._board.clock.sleep_until(deadline)
            deadline = self.tick()

    def stop(self) -> None:
        """Safe from another thread and from a signal handler."""
        self.stopping = True
        self._board.clock.wake()

    def tick(self) -> float:
        """Do all that is due. Returns when there will next be something to do."""
        board = self._board
        edges = board.buttons.poll()
        now = board.clock.now()
        self._advance(now)
        for edge in edges:
            if edge.pressed:
                self._press(edge, now)
            else:
                self._gate.release(edge.button)
        self._gate.repeat(now, self.screen)
        if now >= self._heartbeat_at:
            self._heartbeat(now)
        screen_deadline = self._present(now)
        house = self.stage.house
        if self._coach_wanted and house.config.cabinet.coach:
            self.stage.coach.catch_up(house.table, expect_a_play=bool(edges))
        deadlines = board.buttons.deadline, self._gate.deadline, self._saver.deadline
        return min(self._heartbeat_at, screen_deadline, *deadlines)

    def _press(self, edge: Edge, now: float) -> None:
        """A press first ends any animation. If that shows nothing new, it goes on to act."""
        screen = self.screen
        shown_at = screen.shown_at
        if screen.busy:
            screen.hurry()
            self._advance(now)
        hurried = screen.shown_at != shown_at
        if self._gate.press(edge, screen, spent=hurried):
            self._ignored = None, -math.inf
        elif not hurried:
            self._ignored = edge.button, now + IGNORED_SECONDS
            self._board.buzzer.play(cues.REFUSED)
            screen.refuse(edge.button)
        self._idle_since, self._attract, self._coach_wanted = now, None, True
        self._advance(now)

    def _advance(self, now: float) -> None:
        self._saver.poll()
        if self._saver.fault != self._fault:
            self._fault = self._saver.fault
            log.warning("%s", self._fault or "Saving works again.")
        self.stage.top.advance(now, self._saver.durable)
        if (screen := self.screen) is not self._shown:
            self._shown, screen.shown_at = screen, now

    def _present(self, now: float) -> float:
        config, lamps = self.stage.house.config, self._board.lamps
        contrast = config.display.contrast
        if self._idle_for(config.cabinet.dim_after):
            contrast //= DIM_SHARE
        if self.asleep:
            self._panel.show(None, contrast, now)
            lamps.light(frozenset())
            return math.inf
        screen = self.screen
        if self._attract:
            self._attract.advance(now, saved=True)
        keys = screen.live_keys(now)
        self._panel.show(View(screen.picture(now), screen.strip(keys), self.ignored), contrast, now)
        lamps.light(screen.lamps(keys, now))
        if self._panel.failing:
            self.stage.messages.post(Topic.PANEL, notices.PANEL_ERROR)
        changes = self._ignored[1], *(screen.shown_at + key.delay for key in screen.keys().values())
        return min([screen.deadline(now), *(at for at in changes if at > now)])

    def _heartbeat(self, now: float) -> None:
        self._board.watchdog.feed()
        self._board.buttons.reread()
        stuck = [button.upper() for button in self._gate.stuck(now)]
        self.stage.messages.post(Topic.BUTTONS, notices.stuck_buttons(stuck) if stuck else None)
        if self._reconfigurer.poll() and self._attract:
            # Light the panel, so that the operator sees what became of the edit.
            self._idle_since, self._attract = now, Attract(self.stage)
        cabinet = self.stage.house.config.cabinet
        if not self._attract and now - self._idle_since >= min(
            cabinet.attract_after, cabinet.sleep_after or math.inf
        ):
            self.stage.house.leave_unattended()
            self.stage.home()
            self.stage.push(Welcome(self.stage))
            self._attract, self._coach_wanted = Attract(self.stage), True
        self._heartbeat_at = now + (
            SLEEPING_HEARTBEAT_SECONDS if self.asleep else HEARTBEAT_SECONDS
        )

    def _idle_for(self, seconds: int | None) -> bool:
        idle = self._board.clock.now() - self._idle_since
        return self._attract is not None and seconds is not None and idle >= seconds
