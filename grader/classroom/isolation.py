"""Asking whether this machine can confine submissions, before there is any to grade."""

from contextlib import closing

from grader.classroom.protocol import Limits
from grader.classroom.running.launch import CannotConfine, Launcher
from grader.course import COURSE


def conferir_isolamento() -> bool:
    """Diz se esta máquina consegue isolar as entregas, e em que modo ou por que não."""
    try:
        with closing(Launcher(Limits(), confined=True, collection=COURSE)) as launcher:
            print(f"Esta máquina isola as entregas (modo {launcher.mode()}).")
    except CannotConfine as refusal:
        print(f"Esta máquina não consegue isolar as entregas: {refusal.reason}.")
        return False
    return True
