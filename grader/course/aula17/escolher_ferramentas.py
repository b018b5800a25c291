import functools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any, NamedTuple

from grader.checking import (
    Check,
    Exercise,
    Mistake,
    call,
    during,
    is_function,
    is_langchain_tool,
    kind_of,
    listed,
    show,
    without_accents,
)

_TOOLS = {
    "ver_pedido": "Mostra a situação de um pedido.",
    "cancelar_pedido": "Desiste de um pedido da loja.",
    "ver_frete": "Calcula o prazo de entrega de um pedido.",
    "ver_estoque": "Mostra quanto há de um produto da loja.",
    "gerar_boleto": "Emite segunda via.",
    "trocar_endereco": "Muda local para entrega.",
    "validar_cupom": "Confere desconto.",
}
# In turns, so that neither their places nor their names put one half ahead of the other.
_CROWD = {
    f"setor_{n:02}": "Emite boleto." if n % 2 else "Mostra pedido." for n in range(1, 100)
} | {"validar_cupom": _TOOLS["validar_cupom"]}


class _Query(NamedTuple):
    question: str
    k: int
    tools: dict[str, str] = _TOOLS

    def __str__(self) -> str:
        return f"Com {show(self.question)}, `k={self.k}` e {len(self.tools)} ferramentas"


_BY_WORDS = [
    _Query("boleto", 3),
    _Query("Tem DESCONTO?", 3),
    _Query("Meu endereço", 3),
    _Query("Emite o cupom?", 7),
]
_BY_RARITY = [
    _Query("ver um pedido: boleto", 2),
    _Query("boleto de um pedido", 1),
    _Query("pedido, pedido, pedido, pedido: desconto", 1),
    _Query("Mostra um produto da loja, ou a entrega", 7),
    # Words that are shared add up to more than one that is not.
    _Query("Mostra entrega da loja de um pedido: cupom", 7),
    # 1/49 and 1/50 are the same to three decimal places.
    _Query("pedido ou boleto", 2, _CROWD),
]
_BY_COUNT = [
    _Query("pedido", 2),
    _Query("pedido", 5),
    _Query("ver entrega", 3),
    _Query("Bom dia!", 3),
    _Query("via local", 1),
]
# Only for telling slips apart: any weight for rarity puts the one rare word ahead of the two.
_TELLTALE = _Query("setor pedido cupom", 1, _CROWD)


@functools.cache
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+", without_accents(text.lower())))


def _points(
    query: _Query,
    text: Callable[[str, str], str] = "{} {}".format,
    worth: Callable[[int], Fraction] = lambda owners: Fraction(1, owners),
) -> dict[str, Fraction]:
    words = {name: _words(text(name, description)) for name, description in query.tools.items()}
    asked = _words(query.question)
    owners = Counter(word for own in words.values() for word in own)
    return {
        name: sum((worth(owners[word]) for word in own & asked), Fraction())
        for name, own in words.items()
    }


_SLIPS: dict[str, dict[str, Any]] = {
    "É a escolha de quem dá 1 ponto a toda palavra, rara ou comum.": {"worth": lambda _: 1},
    "É a escolha de quem lê só o nome das ferramentas.": {"text": lambda name, _: name},
    "É a escolha de quem lê só a descrição das ferramentas.": {"text": lambda _, text: text},
    "É a escolha de quem junta o nome e a descrição sem um espaço no meio, e gruda duas "
    "palavras.": {"text": "{}{}".format},
}


def _best(points: dict[str, Fraction], k: int) -> list[str]:
    return sorted(filter(points.__getitem__, points), key=lambda name: -points[name])[:k]


def _is_best(names: Sequence[str], points: dict[str, Fraction], k: int) -> bool:
    """Ties go in any order."""
    earned = [points[name] for name in names]
    return len(set(names)) == len(names) and earned == [points[name] for name in _best(points, k)]


def _chosen(answer: Any, query: _Query) -> list[str]:
    from langchain_core.tools import StructuredTool

    schema = {"type": "object", "properties": {}}
    tools = [
        StructuredTool(name=n, description=d, args_schema=schema) for n, d in query.tools.items()
    ]
    context = str(query)
    with during(context):
        chosen = call(answer, query.question, tools, query.k)
    if not isinstance(chosen, list | tuple):
        raise Mistake(f"{context}, esperava uma lista e recebi {kind_of(chosen)}.")
    for each in chosen:
        if not is_langchain_tool(each):
            raise Mistake(
                f"{context}, a lista devia trazer as próprias ferramentas, e traz {kind_of(each)}."
            )
        if each.name not in query.tools:
            raise Mistake(f"{context}, veio {show(each.name)}, que não estava entre elas.")
    return [each.name for each in chosen]


def _slip(answer: Any) -> str:
    queries = [*_BY_WORDS, *_BY_RARITY, *_BY_COUNT, _TELLTALE]
    try:
        choices = [(query, _chosen(answer, query)) for query in queries]
    except Mistake:
        return ""
    for cause, rule in _SLIPS.items():
        if all(_is_best(names, _points(query, **rule), query.k) for query, names in choices):
            return cause
    return ""


def _told(names: Sequence[str], points: dict[str, Fraction]) -> str:
    scored = (f"{name} ({float(points[name]):.3g})".replace(".", ",") for name in names)
    return listed(scored) if names else "uma lista vazia"


def _chooses(label: str, queries: list[_Query]) -> Check:
    def run(answer: Any) -> None:
        for query in queries:
            names, points = _chosen(answer, query), _points(query)
            if _is_best(names, points, query.k):
                continue
            best, cause = _best(points, query.k), _slip(answer)
            _chosen(answer, query)  # The card's evidence is that of the latest call.
            apart = next(pair for pair in zip_longest(best, names) if pair[0] != pair[1])
            described = (f"A descrição de `{n}` é {show(query.tools[n])}." for n in apart if n)
            raise Mistake(
                f"{query}, esperava {_told(best, points)} e recebi "
                f"{_told(names, points)}. Entre parênteses vão os pontos, pela regra do "
                f"enunciado. {' '.join(described)}",
                cause,
            )

    return Check(label, run)


EXERCISE = Exercise(
    id="escolher_ferramentas",
    title="Escolher poucas ferramentas entre muitas",
    starter='''
import re
import unicodedata


def palavras(texto):
    """O conjunto das palavras, sem maiúsculas nem acentos. O `_` também separa."""
    letras = unicodedata.normalize("NFKD", texto.lower()).encode("ascii", "ignore").decode()
    return set(re.findall("[a-z]+", letras))


def escolher_ferramentas(pergunta, ferramentas, k): ...
''',
    checks=[
        is_function("pergunta", "ferramentas", "k"),
        _chooses("Procura as palavras no nome e na descrição", _BY_WORDS),
        _chooses("Dá mais pontos à palavra rara, e ordena por eles", _BY_RARITY),
        _chooses("Devolve até `k`, e nenhuma sem pontos", _BY_COUNT),
    ],
    symptoms={
        r"not supported between instances of 'StructuredTool'": "Num empate, o Python passa a "
        "comparar as ferramentas, que não têm ordem. Com `key=`, ele compara só os pontos.",
        r"unhashable type: 'StructuredTool'": "Uma ferramenta não serve de chave de dicionário "
        "nem entra num conjunto. O `.name` dela serve.",
    },
    hints=[
        "Primeiro, monte um dicionário que leva o nome de cada ferramenta ao conjunto das palavras "
        "dela. Entre conjuntos, `a & b` dá o que os dois têm em comum.",
        "Para cada palavra da pergunta, ache as ferramentas que a têm. Se são `n`, cada uma ganha "
        "`1 / n`.",
        "Tire as que ficaram com zero, ordene com `sorted(..., key=..., reverse=True)` e corte "
        "com `[:k]`.",
    ],
    why="“De” e “um” estão em quase toda descrição e quase não pontuam, sem que você precise de "
    "uma lista de palavras a ignorar. Quem decide é a palavra rara, como no BM25 da aula 14.",
)
