import os

import pytest

from cardwright.system.worker import Worker, WorkerLost


@pytest.fixture
def worker():
    worker = Worker(ValueError, {"COLOUR": "red"})
    yield worker
    worker.close()


def test_it_calls_functions_in_one_other_process_with_its_environment(worker):
    assert worker.call("os:getpid") == worker.call("os:getpid") != os.getpid()
    assert (worker.call("os:getenv", "COLOUR"), worker.call("builtins:int", "11", base=2)) == ("red", 3)


def test_what_a_function_prints_or_reads_is_not_taken_for_a_message(worker):
    assert (worker.call("os:write", 1, b"noise"), worker.call("os:read", 0, 9)) == (5, b"")
    assert worker.call("builtins:len", "four") == 4


def test_reports_come_before_the_result(worker):
    heard = []
    assert (worker.call("operator:call", "half way", hear=heard.append), heard) == (None, ["half way"])


def test_an_expected_error_is_raised_again_and_any_other_ends_the_process(worker):
    with pytest.raises(ValueError, match="invalid literal"):
        worker.call("builtins:int", "x")
    with pytest.raises(WorkerLost):
        worker.call("operator:truediv", 1, 0)
    assert worker.process.returncode == 1
    with pytest.raises(WorkerLost):
        worker.call("os:getpid")
