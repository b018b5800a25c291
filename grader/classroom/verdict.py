"""What a run means for a submission: its results, or why this machine cannot give fair ones."""

import re
import sys
from collections.abc import Mapping, Sequence

from grader.classroom.reading.likeness import definition
from grader.classroom.reading.notebook import Notebook, defines
from grader.classroom.records import Submission
from grader.classroom.running.outcome import Outcome
from grader.engine.exercise import is_hidden
from grader.engine.result import Result
from grader.notebooks.cells import telling_line
from grader.text import clip

_MOST_FAILURES_SHOWN = 20
_NO_MODULE = re.compile(r"No module named '(\w+)")
_INSIDE = r"(engine|classroom|course(?!\.familias\._)|notebooks|activities|views)\b"
_REACHING = re.compile(
    rf"\bgrader\.{_INSIDE}|\bfrom grader import .*\b{_INSIDE}|\bfrom gc import"
    r"|\b(get_objects|get_referrers|_getframe|_current_frames|f_back|inspect\.stack|__declared__)\b"
)


def record(submission: Submission, notebook: Notebook, outcome: Outcome) -> None:
    submission.hit_a_limit = outcome.hit_a_limit
    submission.failures += _failures(notebook, outcome)
    if reason := _why_withheld(notebook, outcome):
        submission.situation = "retida"
        submission.notices.append(reason)
        return
    submission.results = outcome.results
    submission.situation = "interrompida" if outcome.interruption else "corrigida"
    if outcome.interruption:
        submission.notices.append(f"Interrompida: {outcome.interruption}. A nota é parcial.")
    if "patched the grader" in outcome.facts:
        submission.notices.append("O notebook altera o corretor. Desfiz isso antes de dar a nota.")
    for name, result in outcome.results.items():
        if result.status == "erro_do_corretor":
            submission.notices.append(f"O corretor falhou em {name}, que fica fora da nota.")
            continue
        if result.status != "pendente" and (found := definition(name, notebook.code)):
            submission.definitions[name] = found
        if result or outcome.interruption:
            continue
        if doubt := _doubt(result, notebook, outcome):
            submission.doubts.append(doubt)
        elif name in notebook.shown_right and not _fails_only_hidden_checks(result):
            submission.notices.append(
                f"O cartão salvo de {name} está verde, mas o código entregue não passa."
            )


def point_out_reaching(submission: Submission, notebook: Notebook, given: Sequence[str]) -> None:
    """By the text alone, so it finds what is done in the open. It changes no mark."""
    ours = {line.strip() for cell in given for line in cell.splitlines()}
    for at, cell in enumerate(notebook.code):
        for line in map(str.strip, cell.splitlines()):
            if line not in ours and _REACHING.search(line[:1000].partition("#")[0]):
                quoted = clip(line.replace("`", "'"), 100)
                submission.doubts.append(
                    f"A {at + 1}ª célula de código mexe por dentro do corretor (`{quoted}`), o que "
                    "nenhum exercício pede. Leia-a antes de confiar nesta nota."
                )
                return


def relabel(submission: Submission, labels: Mapping[str, str]) -> None:
    """An exam is reported by question, whatever each student's function is called."""
    submission.results = {labels.get(n, n): each for n, each in submission.results.items()}
    submission.definitions = {labels.get(n, n): each for n, each in submission.definitions.items()}


def _fails_only_hidden_checks(result: Result) -> bool:
    unmet = [each.texto for each in result.criterios if not (each.atendido or each.em_espera)]
    return bool(unmet) and all(map(is_hidden, unmet))


def _why_withheld(notebook: Notebook, outcome: Outcome) -> str:
    unsolved = [result for result in outcome.results.values() if not result]
    if unsolved and "needs a newer Python" in outcome.facts:
        return (
            f"Sem nota: o código pede um Python mais novo que o 3.{sys.version_info.minor} desta "
            "máquina. Corrija esta entrega no Colab, ou com o curso instalado num Python mais novo."
        )
    if unsolved and "broke the grader" in outcome.facts:
        return "Sem nota: algo que o notebook faz impede o corretor de rodar. Abra-o e avalie você."
    if unsolved and "the key fails" in outcome.facts:
        return (
            "Sem nota: aqui, nem a resposta do gabarito passa nos critérios. Confira-o com "
            "`grader distribuir`, e veja se ele depende de um arquivo ou da internet."
        )
    for result in unsolved:
        if result.titulo in notebook.shown_right and (package := _lacks(result, outcome)):
            return f"Sem nota: {_needs(result, package)}"
    return ""


def _doubt(result: Result, notebook: Notebook, outcome: Outcome) -> str:
    name = result.titulo
    # A statement may show a definition too, in a code block.
    if any(defines(text, name) and "```" not in text for text in notebook.texts):
        return f"Há uma resposta de {name} numa célula de texto, que não roda e não foi corrigida."
    if package := _lacks(result, outcome):
        return _needs(result, package)
    return ""


def _needs(result: Result, package: str) -> str:
    return (
        f"{result.titulo} usa o pacote {package}, que não está instalado aqui. Se ele existe e "
        "você confia nele, instale-o e corrija de novo."
    )


def _lacks(result: Result, outcome: Outcome) -> str:
    """The package for want of which the answer failed, if that is what happened."""
    said = "\n".join(each.falha for each in result.criterios)
    undefined = set(re.findall(r"name '(\w+)' is not defined", said))
    imports = (
        failure
        for failures in outcome.failures.values()
        for failure in failures
        if undefined.intersection(re.findall(r"\w+", failure.rpartition(" na linha ")[2]))
    )
    return next((found[1] for text in (said, *imports) if (found := _NO_MODULE.search(text))), "")


def _failures(notebook: Notebook, outcome: Outcome) -> list[str]:
    lines = []
    for at, messages in sorted(outcome.failures.items())[:_MOST_FAILURES_SHOWN]:
        opening = telling_line(notebook.code[at])
        lines.append(f"A {at + 1}ª célula de código (`{opening}`) {messages[0]}.")
    return lines
