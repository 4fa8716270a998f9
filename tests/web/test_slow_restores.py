"""An upload that stalls and a restore that takes minutes, on a virtual clock."""

import asyncio
import json
from itertools import pairwise
from unittest.mock import AsyncMock, Mock

import pytest
from aiohttp import StreamReader
from aiohttp.test_utils import make_mocked_request

from pi_engine.game.errors import Refusal
from pi_engine.web.setup import backups

BROWSERS_PATIENCE = 60


class VirtualLoop(asyncio.SelectorEventLoop):
    """Jumps to its next timer instead of waiting for it, and has no threads."""

    now = 0.0

    def __init__(self):
        super().__init__()
        self._selector.select = self._jump

    def _jump(self, seconds):
        assert seconds is not None, "it would wait for ever"
        self.now += seconds
        return []

    def time(self):
        return self.now

    async def run_in_executor(self, executor, function, *arguments):
        return function(*arguments)


@pytest.fixture
def loop():
    loop = VirtualLoop()
    yield loop
    loop.close()


def upload(loop, folder, seconds, ends):
    """Restores from a phone that sends one byte at each of those times."""
    body = StreamReader(Mock(), 2**16, loop=loop)
    for at in seconds:
        loop.call_at(at, body.feed_data, b"x")
    if ends:
        loop.call_at(seconds[-1] + 1, body.feed_eof)
    routes = backups.BackupRoutes(Mock(**{"service.folder": folder}), None, None)
    request = make_mocked_request("POST", "/setup/backup", payload=body, loop=loop)
    loop.run_until_complete(routes.restore(request))


def test_an_upload_that_stalls_is_given_up_and_leaves_nothing(loop, tmp_path):
    with pytest.raises(Refusal, match="stopped halfway"):
        upload(loop, tmp_path, [0, 10], ends=False)
    assert (loop.now, list(tmp_path.iterdir())) == (40, [])


def test_a_slow_upload_may_take_as_long_as_it_needs(loop, tmp_path):
    with pytest.raises(Refusal, match="not a backup"):
        upload(loop, tmp_path, range(0, 600, 29), ends=True)


@pytest.mark.parametrize("answer", [{"told": "Restored."}, {"reason": "Damaged."}])
@pytest.mark.parametrize("phone_leaves", [False, True])
def test_a_long_restore_keeps_the_browser_waiting_or_ends_without_it(loop, answer, phone_leaves):
    sent = []

    async def restore():
        await asyncio.sleep(610)
        if "reason" in answer:
            raise Refusal(answer["reason"])
        return answer

    def write(data):
        if phone_leaves:
            raise ConnectionResetError
        sent.append((loop.now, data))

    writer = AsyncMock(send_headers=Mock(), enable_chunking=Mock(), **{"write.side_effect": write})
    headers = {"Accept-Language": "en"}
    request = make_mocked_request("POST", "/setup/backup", headers, writer=writer, loop=loop)
    loop.run_until_complete(backups._answer_slowly(request, restore()))
    assert loop.now == 610
    if not phone_leaves:
        times, parts = zip(*sent, strict=True)
        assert max(b - a for a, b in pairwise((0, *times))) < BROWSERS_PATIENCE / 2
        assert json.loads(b"".join(parts)) == answer
