import signal

import pytest

from grader import verificar
from grader.errors import CourseError


def test_a_long_message_breaks_between_words_and_never_inside_code():
    command = "`from grader import escolher_modelo; escolher_modelo()`"
    (shown,) = CourseError(f"{'palavra ' * 15}rode {command}.")._render_traceback_()
    assert command in shown
    assert max(map(len, shown.splitlines())) <= 76


def test_stop_during_a_check_is_one_line():
    with pytest.raises(KeyboardInterrupt) as stopped:
        verificar("calcular_troco", lambda pago, preco: signal.raise_signal(signal.SIGINT))
    assert len(stopped.value._render_traceback_()) == 1
