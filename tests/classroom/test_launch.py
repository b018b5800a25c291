"""The launcher, when its servers die."""

from contextlib import closing

import psutil
import pytest

from grader.classroom.protocol import Limits
from grader.classroom.running.launch import Launcher
from grader.course import COURSE
from tests.classroom.making import needs_linux

pytestmark = needs_linux


@pytest.mark.parametrize("confined", [True, False])
def test_a_dead_server_is_started_again_and_its_child_is_not_blamed(confined):
    with closing(Launcher(Limits(), confined, COURSE)) as launcher:
        with launcher.started("00") as child:
            child.kill()
            assert child.events.read() == b""
            assert not child.orphaned()
        for most in (1, None):  # Its own server, then every one up to the root.
            with launcher.started("00") as child:
                above = child.process.parents()
                for server in above[: above.index(psutil.Process())][:most]:
                    server.kill()
                assert child.events.read() == b""
                assert child.orphaned()
        with launcher.started("00") as child:
            assert child.process.is_running() and not child.orphaned()
