"""The tab's stand-in for thread pools."""

import pytest

from referee.tab.bridges.threads import Turns


def test_a_job_submitted_by_another_waits_until_that_has_ended():
    table, disk, done = Turns(), Turns(), []

    def step():
        disk.submit(lambda: table.submit(done.append, "saved").result())
        done.append("stepped")

    table.submit(step)
    assert done == ["stepped", "saved"]


def test_asking_for_a_result_runs_that_queue_in_its_order_and_no_other():
    tutor, disk, other, done = Turns(), Turns(), Turns(), []

    def load():
        other.submit(done.append, "other")
        disk.submit(done.append, "first")
        disk.submit(done.append, "second").result()
        done.append("loaded")

    tutor.submit(load)
    assert done == ["first", "second", "loaded", "other"]


def test_a_failure_goes_to_whoever_asks_and_the_queue_goes_on():
    queue = Turns()
    with pytest.raises(ZeroDivisionError):
        queue.submit(divmod, 1, 0).result()
    assert queue.submit(divmod, 7, 2).result() == (3, 1)


def test_waiting_for_one_s_own_queue_is_an_error_and_not_a_hang():
    queue = Turns()
    with pytest.raises(RuntimeError, match="own queue"):
        queue.submit(lambda: queue.submit(int).result()).result()
