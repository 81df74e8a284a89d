from concurrent.futures import Future
from datetime import timedelta

import pytest

import lifelab
from lifelab.censuses.duration import parse_duration
from lifelab.censuses.schedule import Schedule


class EchoingRunner:
    batch_size, capacity, submitted, is_closed = 100, 3, 0, False

    def start(self):
        return self.answer(None)

    def submit(self, batch):
        self.submitted += 1
        return self.answer(batch)

    def close(self):
        self.is_closed = True

    def answer(self, value):
        future = Future()
        future.set_result(value)
        return future


@pytest.mark.parametrize("soups", [range(1000), range(7, 1000)])
def test_every_soup_comes_once_and_few_batches_are_in_flight(soups):
    runner, seen = EchoingRunner(), []
    with Schedule(runner, soups, None).tallies(on_ready=lambda: None) as batches:
        for finished, batch in enumerate(batches):
            assert runner.submitted - finished <= runner.capacity
            seen += batch
            runner.batch_size = 1 + finished * 37 % 100
    assert (seen, runner.is_closed) == (list(soups), True)


@pytest.mark.parametrize(
    ("duration", "seconds"),
    [
        ("8h", 28800),
        (" 1H 30Min ", 5400),
        ("2.5 days", 216000),
        ("1w", 604800),
        ("90", 90),
        (timedelta(minutes=2), 120),
    ],
)
def test_durations_are_read_as_people_type_them(duration, seconds):
    assert parse_duration(duration) == seconds


@pytest.mark.parametrize("duration", ["", "0s", "-5m", "8 months", "500ms", "1h30", "1,5h", "nan", True])
def test_other_durations_are_refused(duration):
    with pytest.raises(lifelab.InputError, match="such as 90s"):
        parse_duration(duration)
