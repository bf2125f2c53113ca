"""A class in this process, and a table at home whose camera is a browser."""

import threading
from collections import deque
from contextlib import closing, contextmanager
from types import SimpleNamespace

from referee.classroom.room import Classroom
from referee.runtime.live import LiveCamera
from referee.runtime.loop import Loop
from referee.score.settings import changed
from referee.store.classroom import reserve_class
from referee.ui.page.teacher import serve_class, table_urls
from tests.support.devices import Screen


@contextmanager
def running_class(tables=2, **settings):
    room = Classroom(tables, lambda old: changed(old, settings))
    room.carry_on()
    try:
        with reserve_class(), closing(room), serve_class(room, 0) as server:
            room.watch()
            urls, teacher = table_urls(server, f"http://127.0.0.1:{server.port}"), Screen(server.url)
            yield SimpleNamespace(
                room=room,
                server=server,
                urls=urls,
                teacher=teacher,
                pupils=[*map(Screen, urls)],
                tables=[station.table for station in room.stations],
                board=lambda: teacher.answer("class/board"),
                order=lambda do, **details: teacher.answer("class/order", do=do, **details),
            )
    finally:
        for station in room.stations:
            station.keeper.close()


@contextmanager
def refereeing(table):
    loop = Loop(table)
    with closing(LiveCamera(table)) as camera:
        thread = threading.Thread(target=lambda: deque(loop.run(camera.frames(loop.start_afresh)), maxlen=0))
        thread.start()
        try:
            yield table
        finally:
            table.stopped.set()
            thread.join()


def seat(school, *groups):
    school.order("roster", text=", ".join(name for group in groups for name in group))
    for table, group in enumerate(groups, 1):
        for name in group:
            school.order("place", name=name, at=table)
    school.order("start")


def column(school, key):
    return [table[key] for table in school.board()["tables"]]
