import sys
from pathlib import Path

import pytest

from hal.flash import is_volatile

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX paths")

MOUNTINFO = r"""20 1 0:20 / / rw,relatime shared:1 - overlay overlayroot rw,lowerdir=/media/root-ro
21 20 179:3 / /cabinet/my\040data rw - ext4 /dev/mmcblk0p3 rw
22 21 0:22 / /cabinet/my\040data/scratch rw shared:2 master:3 - tmpfs tmpfs rw
23 20 179:4 / /cabinet/covered rw - ext4 /dev/mmcblk0p4 rw
24 23 0:24 / /cabinet/covered rw - overlay overlay rw
25 20 0:25 / /cabinet/uncovered rw - tmpfs tmpfs rw
26 25 179:5 / /cabinet/uncovered rw - ext4 /dev/mmcblk0p5 rw
"""


@pytest.fixture
def mountinfo(tmp_path):
    (tmp_path / "mountinfo").write_text(MOUNTINFO)
    return tmp_path / "mountinfo"


@pytest.mark.parametrize(
    ("folder", "volatile"),
    [
        ("/cabinet/saves", True),
        ("/cabinet/my data/saves", False),
        ("/cabinet/my database", True),
        ("/cabinet/my data/scratch", True),
        ("/cabinet/covered/saves", True),
        ("/cabinet/uncovered/saves", False),
    ],
)
def test_the_mount_that_holds_the_folder_decides(mountinfo, folder, volatile):
    assert is_volatile(Path(folder), mountinfo) is volatile


def test_a_link_is_followed(mountinfo, tmp_path):
    (tmp_path / "link").symlink_to("/cabinet/my data/saves")
    assert not is_volatile(tmp_path / "link", mountinfo)


def test_a_system_with_no_mount_table_is_trusted(tmp_path):
    assert is_volatile(tmp_path, tmp_path / "missing") is False
