"""A cabinet that runs the image: all that can be reached is its card, its buttons and its panel."""

from hal.board import Button
from tests.image.board import EmulatedZero
from tests.vm.machine import wait_until
from tests.vm.twin import TwinnedCabinet

BOOT_PATIENCE_SECONDS = 900


class FlashedCabinet(TwinnedCabinet):
    def __init__(self, card, folder):
        self.card = card
        self.folder = folder
        self.board = None

    def switch_on(self, **options):
        self.switch_off()
        self.board = EmulatedZero(self.card, self.folder, **options)

    def switch_off(self):
        """At the wall: there is no other way."""
        if self.board:
            self.board.pull_the_plug()
        self.board = None

    def start(self, **options):
        """Returns once something is lit."""
        self.switch_on(**options)
        wait_until(self.is_lit, "the first frame", BOOT_PATIENCE_SECONDS, pause=0.01)

    def is_lit(self):
        panel = self.panel()
        return panel.on and any(map(any, panel.ram))

    def panel(self):
        return self.board.panel()

    def tap(self, button):
        for pressed in (True, False):
            self.board.set_button(button, pressed=pressed)
            self.wait_for_the_pins_to_be_read()

    def wait_for_the_pins_to_be_read(self, times=2):
        """QEMU raises no interrupt for an edge, so a level must last until the game looks."""
        enough = self.board.count_pin_reads() + times * len(Button)
        wait_until(lambda: self.board.count_pin_reads() >= enough, "a heartbeat", pause=0.02)

    def config_files(self):
        names = [name for name in self.card.names() if name.startswith("config.y")]
        return {name: self.card.read(name) for name in names}

    def saves(self):
        stored = self.card.stored().items()
        return {path.split("/")[1]: text for path, text in stored if "blackjack/save-" in path}

    def log(self):
        """Of the latest start only."""
        stored = self.card.stored()
        whole = stored.get("log.old", b"") + stored.get("log", b"")
        return whole.decode(errors="replace").split("--- Switched on ---")[-1]
