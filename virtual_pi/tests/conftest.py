import os

import pytest

from virtual_pi import disks
from virtual_pi.board import PI_4
from virtual_pi.machine import Pi

SUITE = os.environ.get("POPDOME_PI_SUITE", "bookworm")


@pytest.fixture
def switch_on(request, tmp_path):
    """Boots a copy of the installed card, or of the released one."""

    def boot(board=PI_4, released=False):
        card = disks.released_card(SUITE) if released else disks.installed_card(SUITE)
        card = disks.copy_of(card, tmp_path)
        request.addfinalizer(card.unlink)
        pi = Pi(card, disks.shop(SUITE), board)
        pi.switch_on()
        request.addfinalizer(pi.pull_the_plug)
        return pi

    return boot
