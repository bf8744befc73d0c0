"""A passive piezo buzzer, played from a thread of its own so that a cue never holds up the loop."""

from collections.abc import Sequence
from queue import Empty, SimpleQueue
from threading import Thread

from gpiozero import Factory, PWMOutputDevice

from hal.board import Note

# lgpio refuses to go higher.
MAX_HERTZ = 10_000
# With no PWM running, lgpio's thread naps for 20 ms at a time, and would miss a short note. So it
# is woken before a cue, and runs on in silence through rests and for a while after.
_WAKE, _LINGER = Note(0, 0.02), Note(0, 1.0)
_RESTING_HERTZ = 500


class NoBuzzer:
    def play(self, notes: Sequence[Note]) -> None:
        pass


class PiezoBuzzer:
    def __init__(self, pin: int, factory: Factory) -> None:
        # Not TonalBuzzer, which refuses notes outside the octaves that it was made for.
        self._output = PWMOutputDevice(pin, frequency=None, pin_factory=factory)
        self._cues: SimpleQueue[Sequence[Note] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, notes: Sequence[Note]) -> None:
        self._cues.put(notes)

    def close(self) -> None:
        self._cues.put(None)
        self._thread.join()
        self._output.close()

    def _serve(self) -> None:
        cue = self._cues.get()
        while cue is not None:
            cue = self._play_until_next(cue)

    def _play_until_next(self, cue: Sequence[Note]) -> Sequence[Note] | None:
        waking = () if self._output.frequency else (_WAKE,)
        for note in (*waking, *cue, _LINGER):
            self._output.frequency = min(note.hertz or _RESTING_HERTZ, MAX_HERTZ)
            self._output.value = 0.5 if note.hertz else 0
            try:
                return self._cues.get(timeout=note.seconds)
            except Empty:
                pass
        # Even at no duty, lgpio's PWM thread would go on waking for every cycle.
        self._output.frequency = None
        self._output.value = 0
        return self._cues.get()
