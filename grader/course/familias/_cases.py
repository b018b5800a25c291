"""Checks of a tool or a function, declared with literals alone."""

from collections.abc import Mapping, Sequence

from grader.checking import Case, Check, Slip, returns

Arguments = Mapping[str, object]


def gives(
    label: str,
    *cases: tuple[Arguments, object],
    slips: Mapping[str, Sequence[object]] | None = None,
    passive: bool = False,
) -> Check:
    """`slips` maps a cause to what an answer with that mistake gives on each of the cases."""
    inputs = [tuple(arguments.values()) for arguments, _ in cases]

    def slip(cause: str, values: Sequence[object]) -> Slip:
        return Slip(lambda *arguments: values[inputs.index(arguments)], cause)

    known = [slip(*each) for each in (slips or {}).items()]
    return returns(label, *(Case(*each) for each in cases), slips=known, passive=passive)
