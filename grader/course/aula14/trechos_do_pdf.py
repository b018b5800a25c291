from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader.checking import (
    Check,
    Exercise,
    alias,
    call,
    criterion,
    during,
    expect,
    is_function,
    show,
)

_LEFTOVERS = {
    **dict.fromkeys("ﬁﬂ", "Sobrou uma ligadura: no PDF, `ﬁ` e `ﬂ` são um caractere só cada."),
    "\\n": "Sobrou uma quebra de linha, o `\\n`.",
    "  ": "Sobraram espaços repetidos.",
    "\u0303": "Os acentos ficaram separados das letras, o que a tela não mostra. A forma `NFKD` "
    "os separa, e a `NFKC` os deixa juntos.",
}


def _reads(label: str, name: str, *pages: str) -> Check:
    wanted = [
        (f"{name}, p. {number}", " ".join(page.split()))
        for number, page in enumerate(pages, 1)
        if page.strip()
    ]

    @criterion(label)
    def check(answer: Any) -> None:
        from grader.prontas.pdf import escrever_pdf

        context = f"Com um `{name}` cujas páginas trazem {show(list(pages))}"
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder, during(context):
            alias(folder, "documentos")
            escrever_pdf(path := Path(folder, name), pages)
            received = call(answer, path)
        left = [cause for sign, cause in _LEFTOVERS.items() if sign in repr(received)]
        expect(received, wanted, context, " ".join(dict.fromkeys(left)))

    return check


EXERCISE = Exercise(
    id="trechos_do_pdf",
    title="Cortar um PDF em trechos",
    starter="""
import unicodedata

from pypdf import PdfReader


def trechos_do_pdf(caminho):
    trechos = []
    for numero, pagina in enumerate(PdfReader(caminho).pages, 1):
        fonte = f"{caminho.name}, p. {numero}"
        texto = pagina.extract_text()
        ...  # limpe o texto e, se sobrar algum, guarde o par em trechos
    return trechos
""",
    checks=[
        is_function("caminho"),
        _reads("Dá um par `(fonte, texto)` por página", "rede.pdf", "Lave à mão.", "Não torça."),
        _reads(
            "Desfaz as ligaduras e arruma os espaços",
            "ganchos.pdf",
            " O gancho fica\nna parede.   Não é flexível. ",
        ),
        _reads(
            "Pula as páginas sem texto, sem mudar o número das outras",
            "panela.pdf",
            "",
            "  \n ",
            "Use fogo baixo.",
        ),
    ],
    symptoms={
        r"append\(\) takes exactly one argument": "`append` recebe uma coisa só. Um par leva os "
        "seus próprios parênteses.",
        r"normalize expected 2 arguments|invalid normalization form": "A chamada é "
        '`unicodedata.normalize("NFKC", texto)`, nessa ordem.',
    },
    hints=[
        "As duas limpezas estão na célula acima do enunciado. Nenhuma altera o texto: cada uma "
        "devolve um novo, que você precisa guardar.",
        "Depois de limpar, `if texto:` é falso para a página vazia. Dentro dele vai "
        "`trechos.append((fonte, texto))`.",
    ],
    why="O número vem do `enumerate`, que conta também as páginas puladas: quem abrir o PDF na "
    "página citada acha a frase. E a limpeza vem antes do `if`, porque uma página só de espaços "
    "também é vazia.",
)
