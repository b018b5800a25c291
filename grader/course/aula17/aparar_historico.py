from grader.checking import Exercise, is_function
from grader.course.aula17._history import SYMPTOMS, Cut, keeps, spares_the_original


def _cuts(plot: str, kept_by_limit: dict[int, list[int]]) -> list[Cut]:
    return [(plot, limit, kept) for limit, kept in kept_by_limit.items()]


_PARALLEL = "s h c t t a h a h"

EXERCISE = Exercise(
    id="aparar_historico",
    title="Cortar o histórico sem deixar órfãos",
    starter="def aparar_historico(mensagens, limite): ...",
    checks=[
        is_function("mensagens", "limite"),
        keeps(
            "Descarta as trocas mais antigas, inteiras, só até caber",
            *_cuts("s h a h a h", {4: [0, 3, 4, 5], 5: [0, 3, 4, 5], 6: [*range(6)], 2: [0, 5]}),
            *_cuts("h a h a h", {3: [2, 3, 4], 2: [4], 40: [*range(5)]}),
            *_cuts(_PARALLEL, {6: [0, 6, 7, 8], 8: [0, 6, 7, 8], 9: [*range(9)]}),
            *_cuts("s h a h c t a h", {6: [0, 3, 4, 5, 6, 7], 5: [0, 7]}),
            # A customer who says the same twice, and one who speaks again before any reply.
            *_cuts("s h3 a6 h3 a6 h3", {4: [0, 3, 4, 5], 3: [0, 5]}),
            *_cuts("s h h a h", {4: [0, 2, 3, 4]}),
        ),
        keeps(
            "Só depois descarta os passos mais antigos, inteiros",
            *_cuts("s h c t c t", {4: [0, 1, 4, 5], 6: [*range(6)]}),
            *_cuts("s h a h c t t c t", {7: [0, *range(3, 9)], 6: [0, 3, 7, 8], 5: [0, 3, 7, 8]}),
            *_cuts("h c8 t c8 t t t c t", {7: [0, *range(3, 9)], 6: [0, 7, 8]}),
            *_cuts("s h c t a h c t c t", {8: [0, *range(5, 10)], 5: [0, 5, 8, 9]}),
        ),
        keeps(
            "O sistema, a fala atual e o último passo ficam, mesmo acima do limite",
            *_cuts("s h a h c t t", {4: [0, 3, 4, 5, 6]}),
            *_cuts("h c t c t t", {2: [0, 3, 4, 5]}),
            *_cuts("s h c t a h", {1: [0, 5]}),
        ),
        spares_the_original(("s h a h c t c t", 4), ("h a h c t c t", 3)),
    ],
    symptoms=SYMPTOMS,
    hints=[
        'O papel de cada mensagem está em `.type`: `"system"`, `"human"`, `"ai"` ou `"tool"`. '
        "Com `enumerate`, ache as posições das falas: é nelas que as trocas começam.",
        "Descartar trocas é ficar com a mensagem de sistema e com uma fatia que começa numa fala. "
        "Experimente cada fala, da mais antiga à mais nova, até a lista caber.",
        'Se nem a troca atual cabe, cada mensagem `"ai"` dela abre um passo. Repita a ideia com o '
        "sistema, a fala atual e a fatia que começa num passo. Se nada couber, vale a mais curta.",
    ],
    why="Cortando só onde começa uma troca ou um passo, não há limite que separe um pedido dos "
    "seus resultados. E o modelo sempre sabe quem é, o que lhe pediram e o que acabou de obter.",
)
