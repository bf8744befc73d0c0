"""A card's life, in order: each test finds it as the last one left it."""

import gzip
import re
import time

import pytest

from firmware import notices
from firmware.cli.run import refusal_view
from firmware.draw.frame import draw_frame
from firmware.draw.layout import NARROW
from tests.image.card import run
from tests.vm.machine import wait_until
from tests.vm.twin import Forecast, simulate

MOST_COUNTED_SECONDS = 4.7
CUTS = 20
SHELL_ADVICE = re.compile(r"sudo|raspi-config|\bapt\b|systemctl|journalctl|install\.sh")
# Past the opening remark, and then on each line of a notice in turn.
NOTICE_WAITS = (5, 2.5, 2.5, 2.5, 2.5, 2.5)
MY_CONTRAST = 99


def edit(card, old, new):
    text = card.read("config.yaml")
    assert old.encode() in text
    card.write("config.yaml", text.replace(old.encode(), new.encode()))


def resume(cabinet):
    """Switches on, and sees the game that was on the card before."""
    expected = cabinet.forecast()
    cabinet.start()
    cabinet.wait_until_showing(expected)
    assert cabinet.forecast().state == expected.state


def wait_until_logged(cabinet, text):
    wait_until(lambda: text in cabinet.log(), f"{text!r} in the log", pause=1)


def test_the_first_frame_comes_within_the_count(cabinet, card):
    first_frame = simulate(cabinet.config_files(), {}, waits=[0])
    cabinet.start(count_instructions=True)
    cabinet.wait_until_showing(first_frame, pause=0.01)
    counted = cabinet.board.seconds_on()
    print(f"From the kernel's start to the first frame: {counted:.2f} s at 1 ns an instruction")
    assert counted <= MOST_COUNTED_SECONDS


def test_the_boards_rng_seeds_the_shuffle(cabinet):
    wait_until_logged(cabinet, "seed from the hardware RNG")


def test_every_boards_tree_has_spi_and_a_driver_for_each_part(cabinet, card):
    """The only check of the boards that QEMU cannot boot."""
    initramfs = run("zstd", "--decompress", input=(cabinet.folder / "initramfs").read_bytes())
    trees = [name for name in card.names() if name.endswith(".dtb")]
    assert {"bcm2837-rpi-3-b.dtb", "bcm2837-rpi-3-b-plus.dtb", "bcm2711-rpi-4-b.dtb"} < set(trees)
    for name in trees:
        (tree := cabinet.folder / "other.dtb").write_bytes(card.read(name))
        parts = ["/soc/spi@7e204000", "/soc/rng@7e104000"]
        if "2711" in name:
            parts += ["/emmc2bus/mmc@7e340000", "/regulator-sd-io-1v8", "/regulator-sd-vcc"]
        else:
            parts += ["/soc/mmc@7e202000"]
        for part in parts:
            assert run("fdtget", "-d", "okay", tree, part, "status") == b"okay\n"
            compatible = run("fdtget", tree, part, "compatible").split()[0]
            assert b"alias=of:N*T*C" + compatible in initramfs, (name, part)
        assert run("fdtget", "-l", tree, parts[0]).split() == [b"panel@1", b"panel@0"]


def test_a_config_edited_in_notepad_is_used(cabinet, card):
    # The emulator is slow enough for the cabinet to think that the player has left.
    edit(card, "attract_after: 60", "attract_after: 600")
    edit(card, "contrast: 160", f"contrast: {MY_CONTRAST}")
    edit(card, "decks: 1 ", "decks: 8 ")
    edit(card, "starting_bankroll: 1000", "starting_bankroll: 5000")
    card.write(
        "config.yaml", card.read("config.yaml").decode().replace("\n", "\r\n").encode("utf-8-sig")
    )
    resume(cabinet)
    assert cabinet.panel().contrast == MY_CONTRAST


def test_a_round_on_the_pins_matches_the_simulator_and_writes_only_saves_and_the_log(cabinet):
    before = cabinet.card.fingerprint()
    cabinet.deal_a_hand()
    assert cabinet.play("stand")["screen"] == "result"
    assert cabinet.card.fingerprint() == before
    assert set(cabinet.card.stored()) == {"blackjack/save-a.json", "blackjack/save-b.json", "log"}
    cabinet.deal_a_hand()


def test_the_game_comes_back_after_every_power_cut(cabinet, card, chance):
    """Half the cuts fall in a boot, and half just after a press, when a save is being written."""
    system = card.fingerprint()
    resume_seconds = boot_seconds(cabinet)
    for _ in range(CUTS // 2):
        before = cabinet.forecast()
        button = "stand" if before.state["screen"] == "hand" else "hit"
        after = cabinet.forecast(button)
        resumed_after = simulate(cabinet.config_files(), after.saves).state
        cabinet.wait_until_showing(before)
        cabinet.wait_until_still()
        cabinet.board.set_button(button, pressed=True)
        cabinet.wait_for_the_pins_to_be_read(times=1)
        time.sleep(chance.choice((0.02, 0.2, 4)) * chance.random())
        shown = cabinet.panel().picture().tobytes()
        cabinet.switch_off()
        state = cabinet.forecast().state
        assert state in (before.state, resumed_after)
        if shown == after.pictures[0].tobytes():
            assert state == resumed_after

        cabinet.switch_on()
        time.sleep(moment := chance.uniform(0, resume_seconds))
        cabinet.switch_off()
        print(f"{button} was {'not ' * (state == before.state)}saved; cut {moment:.1f} s into boot")
        resume_seconds = boot_seconds(cabinet)
        assert cabinet.forecast().state == state
    cabinet.deal_a_hand()
    assert card.fingerprint() == system


def boot_seconds(cabinet):
    started = time.monotonic()
    cabinet.start()
    return time.monotonic() - started


SPOILT = {
    "broken": lambda card: edit(card, "decks: 8 ", "decks: 9 "),
    "emptied": lambda card: card.write("config.yaml", b""),
    "misnamed": lambda card: (card.delete("config.yaml"), card.write("config.yaml.txt", b"table:")),
    "missing": lambda card: card.delete("config.yaml"),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_config_plays_on_the_last_good_settings_and_says_so(cabinet, card, how):
    good, quiet = card.read("config.yaml"), cabinet.forecast()
    SPOILT[how](card)
    notice = simulate(cabinet.config_files(), cabinet.saves(), waits=NOTICE_WAITS)
    assert quiet.pictures[0].tobytes() not in [picture.tobytes() for picture in notice.pictures]
    cabinet.start()
    for line in notice.pictures[:3]:
        cabinet.wait_until_showing(Forecast(notice.state, [line]))
    assert cabinet.panel().contrast == MY_CONTRAST
    wait_until_logged(cabinet, "Using the last good settings")
    # Following that advice would leave a card that cannot boot.
    assert "config.txt" not in cabinet.log()
    cabinet.switch_off()
    for name in cabinet.config_files():
        card.delete(name)
    card.write("config.yaml", good)


def test_a_backup_and_a_report_are_written_on_request_in_spite_of_a_cut(cabinet, card):
    saves, books = cabinet.saves(), cabinet.forecast().state
    card.make_folder("backup")
    card.write("Report.txt", b"")
    cabinet.switch_on()
    wait_until(lambda: {"backup-1", "unfinished"} <= card.names(), "the report to be begun")
    cabinet.switch_off()
    resume(cabinet)
    cabinet.switch_off()
    card.check_fat()
    assert not card.names() & {"backup", "Report.txt", "unfinished"}
    assert card.read_folder("backup-1") == saves | {"config.yaml": card.read("config.yaml")}
    report = {name: text.decode() for name, text in card.read_folder("report-1").items()}
    print(report["doctor.txt"])
    assert re.search(r"^ok +Pins", report["doctor.txt"], re.MULTILINE)
    assert "No fault found" in report["doctor.txt"]
    assert f"${books['bankroll']:,.0f}"[:-1] in report["books.txt"]
    assert "Using the last good settings" in report["log.txt"]
    assert not SHELL_ADVICE.search(report["doctor.txt"] + report["log.txt"])


def test_half_copied_upgrades_leave_the_old_version_running(cabinet, card, upgrade):
    whole, hand = upgrade.read_bytes(), cabinet.forecast().state
    middle = len(whole) // 2
    card.write(upgrade.name, whole[:middle])
    card.write("holed.upgrade", whole[:middle] + bytes(4096) + whole[middle + 4096 :])
    before = card.fingerprint()
    cabinet.start()
    wait_until_logged(cabinet, notices.UPGRADE_INCOMPLETE)
    assert "Starting system/original.erofs" in cabinet.log()
    assert cabinet.forecast().state == hand
    assert card.fingerprint() == before
    cabinet.switch_off()
    card.delete("holed.upgrade")


def test_an_upgrade_keeps_the_game_and_the_settings(cabinet, card, upgrade):
    card.write(upgrade.name, upgrade.read_bytes())
    resume(cabinet)
    wait_until_logged(cabinet, f"Starting {upgrade.name}")
    assert cabinet.panel().contrast == MY_CONTRAST


def test_an_upgraded_card_starts_as_quickly_and_survives_a_half_copied_next_one(cabinet, card):
    card.write("blackjack-29990101-000000.upgrade", bytes(1 << 20))
    before = card.fingerprint()
    cabinet.start(count_instructions=True)
    assert cabinet.board.seconds_on() <= MOST_COUNTED_SECONDS
    wait_until_logged(cabinet, notices.UPGRADE_INCOMPLETE)
    assert re.search(r"Starting blackjack-20\S+upgrade", cabinet.log())
    assert card.fingerprint() == before


def test_a_damaged_partition_is_reported_and_kept_and_a_backup_rescues_the_saves(cabinet, card):
    saves = cabinet.saves()
    card.overwrite_saves_partition(0, bytes(8192))
    damaged = card.saves_partition()
    card.make_folder("backup")
    card.make_folder("report")
    cabinet.start()
    cabinet.wait_until_showing(refusal(notices.PARTITION_DAMAGED))
    cabinet.switch_off()
    assert card.saves_partition() == damaged
    rescued = card.read_folder("backup-2")
    assert gzip.decompress(rescued["damaged-partition.img.gz"]) == damaged
    assert {name: rescued[name] for name in saves} == saves
    findings = card.read("report-2/doctor.txt").decode()
    assert "partition is damaged" in findings
    assert not SHELL_ADVICE.search(findings)


def refusal(why):
    picture = draw_frame(refusal_view(why), NARROW)
    return Forecast({"refusal": why}, [picture])


def test_a_backup_is_restored_on_a_new_card_and_play_goes_on(cabinet, card):
    backup = card.read_folder("backup-2")
    saves = {name: text for name, text in backup.items() if name.startswith("save-")}
    hand = simulate({"config.yaml": backup["config.yaml"]}, saves)
    card.flash()
    card.make_folder("restore", backup)
    cabinet.start()
    cabinet.wait_until_showing(hand)
    assert cabinet.panel().contrast == MY_CONTRAST
    assert cabinet.play("stand")["screen"] == "result"
    cabinet.switch_off()
    card.check_fat()
    assert card.read("config.yaml") == backup["config.yaml"]
    assert card.names() & {"restore", "restored-1"} == {"restored-1"}
