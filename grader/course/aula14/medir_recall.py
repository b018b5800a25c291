from collections.abc import Callable
from statistics import fmean

from grader.checking import Case, Exercise, Slip, is_function, returns

_Search = Callable[[str, int], list[tuple[str, str]]]
_Cases = list[tuple[str, list[str]]]

_RANKINGS = {
    "festa": ["p. 1", "p. 2", "p. 3", "p. 4"],
    "vaga": ["p. 12", "p. 5", "p. 1"],
    "obra": ["p. 6", "p. 6", "p. 7"],
    "cão": [],
}


def _search(pergunta: str, k: int) -> list[tuple[str, str]]:
    return [(source, f"Texto {at}.") for at, source in enumerate(_RANKINGS[pergunta][:k], 1)]


def _case(k: int, recall: float, *cases: tuple[str, list[str]]) -> Case:
    found = {question: _RANKINGS[question][:k] for question, _ in cases}
    return Case(
        {"buscar": _search, "casos": list(cases), "k": k},
        recall,
        f"Com `casos={list(cases)}`, `k={k}` e uma busca que traz trechos das fontes `{found}`",
    )


def _slip(formula: Callable[[list[tuple[int, int, int]]], float], cause: str) -> Slip:
    """`formula` takes each case's right sources found, right sources, and passages received."""

    def mistaken(search: _Search, cases: _Cases, k: int) -> float:
        found = [
            ([source for source, _ in search(question, k)], right) for question, right in cases
        ]
        return formula([(len({*got} & {*right}), len(right), len(got)) for got, right in found])

    return Slip(mistaken, cause)


_SLIPS = [
    _slip(
        lambda rows: 100 * fmean(hits / right for hits, right, _ in rows if right),
        "Esse é o valor em porcentagem. O enunciado pede um número de 0 a 1.",
    ),
    _slip(
        lambda rows: fmean(hits / got if got else 0 for hits, right, got in rows if right),
        "Esse valor é a precisão, que divide pelo que a busca trouxe. O recall divide pelo que ela "
        "devia trazer.",
    ),
]
_SEVERAL = [
    _slip(
        lambda rows: fmean(hits > 0 for hits, _, _ in rows),
        "É o valor que sai quando achar uma das fontes certas vale a pergunta inteira.",
    ),
    _slip(
        lambda rows: fmean(hits == right for hits, right, _ in rows),
        "É o valor que sai quando achar só parte das fontes certas vale zero.",
    ),
    _slip(
        lambda rows: sum(row[0] for row in rows) / sum(row[1] for row in rows),
        "É o valor que sai ao somar as fontes de todas as perguntas e dividir uma vez só. Assim, "
        "a pergunta com mais fontes pesa mais.",
    ),
]
_UNANSWERABLE = [
    _slip(
        lambda rows: fmean(hits / right if right else 0 for hits, right, _ in rows),
        "É o valor que sai quando a pergunta sem fonte certa entra na média valendo 0.",
    ),
    _slip(
        lambda rows: fmean(hits / right if right else 1 for hits, right, _ in rows),
        "É o valor que sai quando a pergunta sem fonte certa entra na média valendo 1.",
    ),
]

EXERCISE = Exercise(
    id="medir_recall",
    title="Medir o recall de uma busca",
    starter="def medir_recall(buscar, casos, k): ...",
    checks=[
        is_function("buscar", "casos", "k"),
        returns(
            "Mede quanto do que devia vir está entre os `k` primeiros",
            _case(2, 2 / 3, ("festa", ["p. 2"]), ("vaga", ["p. 1"]), ("obra", ["p. 6"])),
            _case(4, 1 / 2, ("festa", ["p. 4"]), ("cão", ["p. 9"])),
            _case(1, 0, ("festa", ["p. 2"])),
            _case(3, 1, ("vaga", ["p. 1"])),
            slips=_SLIPS,
        ),
        returns(
            "Dá a cada pergunta a sua fração, e a todas o mesmo peso",
            _case(3, 2 / 3, ("festa", ["p. 3", "p. 8", "p. 9"]), ("vaga", ["p. 5"])),
            _case(3, 1 / 3, ("festa", ["p. 1", "p. 3", "p. 4"]), ("vaga", ["p. 9"])),
            _case(2, 1, ("festa", ["p. 2", "p. 1"])),
            _case(1, 1 / 2, ("festa", ["p. 2", "p. 1"])),
            slips=_SEVERAL,
        ),
        returns(
            "Conta uma vez a fonte que vem repetida",
            _case(2, 1 / 2, ("obra", ["p. 6", "p. 7"])),
            _case(3, 1, ("obra", ["p. 6", "p. 7"])),
        ),
        returns(
            "Deixa fora da média a pergunta sem fonte certa",
            _case(1, 1 / 2, ("cão", []), ("festa", ["p. 1"]), ("vaga", ["p. 5"])),
            _case(2, 1, ("vaga", ["p. 5"]), ("festa", []), ("cão", [])),
            slips=_UNANSWERABLE,
        ),
    ],
    symptoms={
        r"_search\(\) (missing|takes|got)": "`buscar` recebe dois argumentos: `pergunta` e `k`."
    },
    hints=[
        "Calcule a nota de uma pergunta por vez, guarde as notas numa lista e tire a média no fim.",
        "A busca devolve pares, e só as fontes interessam. Percorra as fontes certas, e não as que "
        "vieram, contando quantas estão entre as que vieram.",
    ],
    why="Quem divide é o número de fontes certas, e por isso trazer trechos inúteis não baixa o "
    "recall. A pergunta sem resposta fica de fora porque nela não há o que achar: ela serve a "
    "outro teste, o do “não achei”.",
)
