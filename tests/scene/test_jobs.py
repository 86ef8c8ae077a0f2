"""The job queue."""

import pytest

from cardwright.scene import KeyPressed, Node


def countdown(done, name, pieces):
    return lambda: done.append(name) or done.count(name) < pieces


def test_with_time_to_spare_a_job_is_done_at_once_and_one_that_it_adds_after_it(tree):
    done = []
    tree.jobs.add(tree.scene, lambda: tree.jobs.add(tree.scene, countdown(done, "b", 2)) or done.append("a"))
    assert done == ["a", "b", "b"]


def test_late_frames_each_get_on_a_little_and_input_waits(tree):
    done, tree.jobs.deadline = [], 0
    tree.scene.input = lambda event: done.append(event.key)
    tree.jobs.add(tree.scene, countdown(done, "a", 2))
    tree.jobs.add(tree.scene, countdown(done, "b", 1))
    tree.send(KeyPressed("k"))
    tree.frame(0)
    assert (done, tree.next_frame_in()) == (["a"], 0)
    while tree.next_frame_in() == 0:
        tree.frame(0)
    assert done == ["a", "a", "b", "k"]


def test_a_job_ends_with_its_node_or_with_a_fault(tree):
    done, tree.jobs.deadline, node = [], 0, tree.scene.add_child(Node())
    tree.jobs.add(node, countdown(done, "freed", 9))
    tree.jobs.add(tree.scene, lambda: 1 / 0)
    tree.jobs.add(tree.scene, countdown(done, "last", 1))
    node.free()
    with pytest.raises(ZeroDivisionError):
        tree.frame(0)
    tree.frame(0)
    assert (done, bool(tree.jobs)) == (["last"], False)
