from grader.checking import Case, Exercise, is_function, returns
from grader.course.aula01 import host
from grader.course.aula01.tasks import o_que_falta


def _letters(word: str, letter: str, count: int) -> Case:
    slips = [(len(word), "Isso é o tamanho da palavra. Conte só a letra pedida, com `count`.")]
    return Case({"palavra": word, "letra": letter}, count, slips=slips)


contar_letra = Exercise(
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
            _letters("carrossel", "r", 2),
            _letters("banana", "a", 3),
            _letters("caju", "c", 1),
            _letters("pipoca", "z", 0),
            advice="Um texto sabe contar o que há nele: `palavra.count(letra)`.",
        ),
        returns(
            "Não distingue maiúsculas de minúsculas",
            _letters("Araraquara", "a", 5),
            _letters("cuscuz", "C", 2),
            _letters("Ouro", "O", 2),
            advice="Antes de contar, passe a palavra e também a letra para minúsculas.",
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


def _search(files: dict[str, str], term: str, *found: str, advice: str = "") -> Case:
    return Case({"arquivos": files, "termo": term}, list(found), advice)


_FROM_ONE = "As linhas contam a partir de 1, e `enumerate` começa do 0 se você não disser outro."
_NOT_FOUND = "O termo está na segunda linha. Confira o teste do `if` e o recuo do `return`."
_EVERY_FILE = "Um `return` dentro do `for` encerra a busca no primeiro arquivo. Confira o recuo."

buscar_nos_arquivos = Exercise(
    id="buscar_nos_arquivos",
    title="Consertar uma busca em arquivos",
    starter="""
def buscar_nos_arquivos(arquivos, termo):
    for nome, texto in arquivos.items():
        achados = []
        for numero, linha in enumerate(texto.splitlines()):
            if termo in linha:
                achados.append(f"{nome}:{numero}")
    return achados
""",
    checks=[
        is_function("arquivos", "termo"),
        returns(
            "Aponta cada linha que contém o termo",
            Case(
                {"arquivos": {"a.txt": "arroz\nfeijão"}, "termo": "feijão"},
                ["a.txt:2"],
                "Cada achado é o nome do arquivo, dois-pontos e o número da linha, sem espaços.",
                slips=[(["a.txt:1"], _FROM_ONE), ([], _NOT_FOUND)],
            ),
            _search(
                {"a.txt": "\npix\n\nboleto\npix"},
                "pix",
                *("a.txt:2", "a.txt:5"),
                advice="Toda linha conta, até a vazia e a repetida, e a busca vai até a última.",
            ),
            _search(
                {"a.txt": "um pix, dois pix\nnovopix2"},
                "pix",
                *("a.txt:1", "a.txt:2"),
                advice="Vale o termo em qualquer ponto da linha, e cada linha entra uma vez só.",
            ),
            _search(
                {"a.txt": "1,5\n1.5 kg\n125"},
                "1.5",
                "a.txt:2",
                advice="O termo é texto comum: um ponto é só um ponto. `in` já procura assim.",
            ),
        ),
        returns(
            "Procura em todos os arquivos",
            _search({"a.txt": "sal", "b.txt": "mel"}, "mel", "b.txt:1", advice=_EVERY_FILE),
            Case(
                {"arquivos": {"a.txt": "mel", "b.txt": "mel"}, "termo": "mel"},
                ["a.txt:1", "b.txt:1"],
                _EVERY_FILE,
                slips=[(["b.txt:1"], "Só sobrou o último arquivo: a lista recomeça a cada volta.")],
            ),
            _search(
                {"z.txt": "sal\nmel", "vazio.txt": "", "b.txt": "mel"},
                "mel",
                *("z.txt:2", "b.txt:1"),
                advice="Siga a ordem do dicionário até o fim, recomeçando do 1 em cada arquivo.",
            ),
        ),
        returns(
            "Devolve a lista vazia quando não acha",
            _search({"mel.txt": "sal"}, "mel"),
            _search({}, "mel"),
            advice="Sem nenhuma linha com o termo, devolva `[]`.",
        ),
        returns(
            "Não distingue maiúsculas de minúsculas",
            _search({"a.txt": "FRETE = 9"}, "frete", "a.txt:1"),
            _search({"LEIAME.txt": "o frete"}, "Frete", "LEIAME.txt:1"),
            advice="Compare o termo e a linha em minúsculas, os dois. O nome do arquivo não muda.",
        ),
    ],
    examples=["carrinho.py:2"],
    hints=[
        "`enumerate(lista, 1)` começa a contar do 1.",
        "Quantas vezes a linha `achados = []` roda? Deveria ser uma só.",
        "Use `lower()` dos dois lados do `in`.",
    ],
    why="Os três defeitos eram silenciosos: a função devolvia uma lista errada, que o modelo "
    "repetiria com toda a segurança. Por isso uma ferramenta se testa antes de ir para o cardápio.",
)

atender_pedido = Exercise(
    id="atender_pedido",
    title="Atender o pedido do modelo",
    starter="""
def atender_pedido(pedido, funcoes):
    # Troque os três pontos pelo seu código.
    ...
""",
    checks=[
        is_function("pedido", "funcoes"),
        host.runs_what_was_asked,
        host.returns_text,
        host.refuses_unknown_names,
    ],
    hints=[
        'O nome está em `pedido["name"]`, e a função, em `funcoes[nome]`.',
        'Chame a função com `**pedido["args"]` e passe o resultado por `str`.',
        "Antes de tudo, teste `if nome not in funcoes:` e devolva uma f-string com o nome.",
    ],
    why="O dicionário é o cardápio: o que não está nele não roda, peça o modelo o que pedir. O "
    "aviso volta como texto para que ele possa ler e escolher outra coisa.",
)

EXERCISES = [contar_letra, buscar_nos_arquivos, atender_pedido, o_que_falta]
