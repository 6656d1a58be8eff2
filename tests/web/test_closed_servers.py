"""A round of inviting phones leaves nothing behind."""

import gc
import threading
from urllib.request import urlopen

from aiohttp import web

from firmware_host.remote.web.frames import Frames
from firmware_host.table.commands.invitations import SendAway
from tests.support.daemon_process import eventually

from .serving import INVITING, RACE
from .sockets import Socket


def servers_parts():
    gc.collect()
    return sum(type(it) in (web.Application, Frames) for it in gc.get_objects())


def web_threads():
    return sum(thread.name == "web" for thread in threading.enumerate())


def test_a_closed_server_is_freed(serve):
    table = serve(RACE, INVITING)
    urlopen(table.url).close()
    parts, threads = servers_parts(), web_threads()
    for _ in range(3):
        url = table.invite().link.partition("#")[0]
        urlopen(url).close()
        with Socket(url):
            table.send(SendAway())
        eventually(lambda: web_threads() == threads)
    assert servers_parts() <= parts
