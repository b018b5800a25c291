from grader.checking import Case, Exercise, Slip, is_function, returns


def _count(word: str, letter: str, times: int) -> Case:
    return Case({"palavra": word, "letra": letter}, times)


_NOT_A_COUNT = [
    Slip(lambda word, _: len(word), "Isso é o tamanho da palavra, com todas as letras."),
    Slip(str.find, "Isso é a posição em que a letra aparece primeiro, e não quantas vezes."),
]
_CASE_COUNTS = [
    Slip(str.count, "Maiúsculas e minúsculas estão contando como letras diferentes."),
    Slip(
        lambda word, letter: word.lower().count(letter),
        "Só a palavra chega à contagem em minúsculas. A letra também pode vir em maiúscula.",
    ),
    Slip(
        lambda word, letter: word.count(letter.lower()),
        "Só a letra chega à contagem em minúscula. As maiúsculas da palavra ficam de fora.",
    ),
]


EXERCISE = Exercise(
    id="contar_letra",
    title="Contar uma letra",
    starter="""
def contar_letra(palavra, letra):
    return ...  # troque os três pontos pela contagem
""",
    checks=[
        is_function("palavra", "letra"),
        returns(
            "Conta quantas vezes a letra aparece",
            _count("carrossel", "r", 2),
            _count("banana", "a", 3),
            _count("caju", "c", 1),
            _count("pipoca", "z", 0),
            slips=_NOT_A_COUNT,
        ),
        returns(
            "Não distingue maiúsculas de minúsculas",
            _count("Araraquara", "a", 5),
            _count("cuscuz", "C", 2),
            _count("Ouro", "O", 2),
            _count("ARARA", "r", 2),
            slips=_CASE_COUNTS,
        ),
    ],
    examples=["Araraquara"],
    hints=[
        'Rode `"banana".count("a")` e `"Ana".lower()` numa célula nova.',
        "Use `lower()` nos dois parâmetros, e só então `count`.",
    ],
    why="Com a palavra e a letra em minúsculas, `count` faz o resto. O Python olha letra por "
    "letra e acerta sempre, e é essa garantia que o modelo não dá.",
)
