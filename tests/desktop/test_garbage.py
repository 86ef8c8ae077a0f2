import gc
import weakref

import pytest

from cardwright.desktop.window.garbage import GarbageCollection


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    before = gc.get_threshold()
    with GarbageCollection() as collector:
        collector.after_frame(0)
        yield collector
    gc.unfreeze()
    assert gc.get_threshold() == before


def test_a_frames_garbage_is_collected_after_it_and_not_during_it(collector):
    knot, kept = weakref.ref(Knot()), [[] for _ in range(5000)]
    assert kept and knot()
    collector.after_frame(1)
    assert not knot()


def test_old_garbage_waits_for_a_light_frame_but_not_for_ever(collector):
    def age_a_knot(objects):
        knot, kept = Knot(), [[] for _ in range(objects)]
        collector.after_frame(1)
        return weakref.ref(knot), kept

    knot, _ = age_a_knot(50_000)
    collector.after_frame(1)
    assert knot()
    collector.after_frame(0)
    assert not knot()
    heavy_frames = [age_a_knot(100_000) for _ in range(5)]
    assert not heavy_frames[0][0]()


def test_a_screen_is_exempt_until_the_next_frees_it(collector):
    screen = weakref.ref(Knot())
    collector.new_screen()
    gc.collect()
    assert screen()
    collector.new_screen()
    assert not screen()
