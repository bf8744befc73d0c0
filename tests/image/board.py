"""A Zero 2 W on stock QEMU, with buttons and an SSD1309 on its header."""

import re
import socket
import subprocess

from hal.board import Button
from hal.wiring import ButtonPins, DisplaySettings
from tests.fakes.controllers import controller_for
from tests.image.card import run
from tests.vm.header import deliver

TREE = "bcm2837-rpi-zero-2-w.dtb"
REVISION = "902120"
# QEMU has no power domains, and its watchdog resets the machine as soon as it is opened.
FOR_QEMU = "initcall_blacklist=bcm2835_power_driver_init systemd.watchdog_sec=0"

SET_PINS, CLEAR_PINS, PIN_LEVELS = 0x3F20001C, 0x3F200028, 0x3F200034
SPI_FIFO = 0x3F204004
MICROSECONDS = 0x3F003004
DC = 1 << DisplaySettings().dc_pin
ACCESS = re.compile(
    rb"ops_(read|write) [^\n]* addr (%#x|%#x|%#x|%#x) value (\w+)"
    % (SET_PINS, CLEAR_PINS, PIN_LEVELS, SPI_FIFO)
)


def pin_of(button):
    return 1 << getattr(ButtonPins(), button)


class EmulatedZero:
    """Good for one boot. The panel is decoded from QEMU's trace of writes to the registers."""

    def __init__(self, card, folder, count_instructions=False):
        self._folder = folder
        self._controller = controller_for("ssd1309")
        self._dc = False
        self._unfinished_line = b""
        self._pin_reads = 0
        self._sockets = []
        trace = folder / "trace"
        trace.write_bytes(b"")
        self._trace = trace.open("rb")
        with self._listen("qtest") as qtest, self._listen("monitor") as monitor:
            self._qemu = subprocess.Popen(
                [
                    *("nice", "qemu-system-aarch64", "-M", "raspi3ap", "-S"),
                    # With a thread for each core, they wait for each other on a busy host.
                    *("-accel", "tcg,thread=single"),
                    *(("-icount", "shift=0") if count_instructions else ()),
                    *self._act_as_gpu_firmware(card),
                    *("-drive", f"file={card.path},format=raw,if=sd,cache=unsafe"),
                    *("-serial", "null", "-serial", f"file:{folder}/console.log"),
                    *("-display", "none", "-nic", "none", "-no-reboot"),
                    *("-qtest", f"unix:{folder}/qtest", "-qtest-log", "none"),
                    *("-monitor", f"unix:{folder}/monitor"),
                    *("-trace", "memory_region_ops_write", "-D", trace),
                ]
            )
            self._qtest, self._monitor = self._accept(qtest), self._accept(monitor)
        # There are no pull-ups.
        self._ask(f"writel {SET_PINS} {sum(map(pin_of, Button))}")
        print("cont", file=self._monitor, flush=True)

    def _act_as_gpu_firmware(self, card):
        """QEMU runs none, so do its part: read config.txt, and load what that names."""
        settings = card.read("config.txt").decode()
        named = dict(re.findall(r"^(kernel|initramfs)[= ](\S+)", settings, re.MULTILINE))
        for name, on_card in (named | {"tree": TREE}).items():
            (self._folder / name).write_bytes(card.read(on_card))
        tree = self._folder / "tree"
        run("fdtput", "-p", "-t", "x", tree, "/system", "linux,revision", REVISION)
        # QEMU's SPI controller never asks for DMA, so such a transfer would hang.
        run("fdtput", "-d", tree, "/soc/spi@7e204000", "dmas", "dma-names")
        return (
            *("-kernel", self._folder / "kernel", "-initrd", self._folder / "initramfs"),
            *("-dtb", tree, "-append", f"{card.read('cmdline.txt').decode().strip()} {FOR_QEMU}"),
        )

    def _listen(self, name):
        (self._folder / name).unlink(missing_ok=True)
        listener = socket.create_server(str(self._folder / name), family=socket.AF_UNIX)
        listener.settimeout(60)
        return listener

    def _accept(self, listener):
        connection, _ = listener.accept()
        self._sockets.append(connection)
        return connection.makefile("rw")

    def _ask(self, command):
        print(command, file=self._qtest, flush=True)
        verdict, *values = self._qtest.readline().split()
        assert verdict == "OK"
        return values

    def pull_the_plug(self):
        self._qemu.kill()
        self._qemu.wait()
        for opened in (self._qtest, self._monitor, self._trace, *self._sockets):
            opened.close()

    def seconds_on(self):
        """By the guest's own clock."""
        return int(self._ask(f"readl {MICROSECONDS}")[0], 16) / 1e6

    def set_button(self, button, *, pressed):
        self._ask(f"writel {CLEAR_PINS if pressed else SET_PINS} {pin_of(button)}")

    def count_pin_reads(self):
        """How often the guest has read a pin since the first call. Tracing that slows a boot."""
        if not self._pin_reads:
            self._pin_reads = 1
            print("trace-event memory_region_ops_read on", file=self._monitor, flush=True)
        self.panel()
        return self._pin_reads

    def panel(self):
        assert self._qemu.poll() is None, "the guest has restarted: see console.log"
        text = self._unfinished_line + self._trace.read()
        lines, _, self._unfinished_line = text.rpartition(b"\n")
        sent = []
        for kind, address, value in ACCESS.findall(lines):
            address, value = int(address, 16), int(value, 16)
            if kind == b"read":
                self._pin_reads += address == PIN_LEVELS
            elif address == SPI_FIFO:
                sent.append((self._dc, value & 0xFF))
            elif value & DC:
                self._dc = address == SET_PINS
        deliver(sent, self._controller)
        return self._controller
