import pytest

from widgets.core.isolation import in_new_python

pytestmark = pytest.mark.slow


def test_what_is_yielded_arrives_whatever_is_printed():
    code = "(print('noise') or n * n for n in range(3))"
    assert list(in_new_python("builtins:eval", code, seconds=60)) == [0, 1, 4]


def test_a_python_that_leaves_early_has_failed_even_with_a_clean_exit_code():
    with pytest.raises(ChildProcessError):
        list(in_new_python("os:_exit", 0, seconds=60))


def test_an_endless_one_is_stopped():
    with pytest.raises(TimeoutError):
        list(in_new_python("builtins:exec", "while True: pass", seconds=0.1))
