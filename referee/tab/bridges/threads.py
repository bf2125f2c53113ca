"""`ThreadPoolExecutor` without threads. Each queue keeps its order, and no job breaks into its own queue."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any, ClassVar


class Turns(Executor):
    """A job that another job submits waits until that one has ended, or asks for its result."""

    _waiting: ClassVar[deque["_Job"]] = deque()
    _depth = 0

    def __init__(self, *_: object, **__: object) -> None:
        self.busy = False

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        Turns._waiting.append(job := _Job(self, partial(work, *args, **kwargs)))
        while Turns._waiting and not Turns._depth:
            Turns._waiting[0].queue.run_next()
        return job

    def run_next(self) -> None:
        if self.busy:
            raise RuntimeError("A job is waiting for its own queue")  # a thread would hang
        Turns._waiting.remove(job := next(job for job in Turns._waiting if job.queue is self))
        self.busy, Turns._depth = True, Turns._depth + 1
        try:
            job.set_result(job.work())
        except Exception as error:
            job.set_exception(error)
        finally:
            self.busy, Turns._depth = False, Turns._depth - 1


class _Job(Future[Any]):
    def __init__(self, queue: Turns, work: Callable[[], Any]) -> None:
        super().__init__()
        self.queue, self.work = queue, work

    def result(self, timeout: float | None = None) -> Any:
        while not self.done():
            self.queue.run_next()
        return super().result()
