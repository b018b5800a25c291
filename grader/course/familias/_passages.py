"""A help desk's documents in an FTS5 index, as an argument of the learner's function."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from grader.course.aula14._index import indexed
from grader.course.familias._stubs import Stub


@dataclass
class Passages(Stub):
    """The three words are masculine nouns."""

    service: str
    paper: str
    room: str

    @property
    def rows(self) -> list[tuple[str, str]]:
        """No two have as many words, so BM25 never ties."""
        return [
            ("prazos.md", f"A confirmação do {self.service} chega por e-mail em até 2 dias."),
            ("regras.md", f"Para o {self.service}, apresente o {self.paper} na recepção."),
            ("regras.md", f"O {self.service} é absolutamente intransferível."),
            ("antigo.pdf", f"Remarque o {self.service} por fax."),
            ("cadastro.md", f"Guarde o {self.paper} em lugar seguro."),
            ("horarios.md", f"O {self.room} fecha aos domingos e feriados."),
            ("precos.md", "Aceitamos Pix."),
            ("precos.md", "A taxa anual de cadastro é de 120 reais."),
            ("acesso.md", "Há rampa lateral."),
        ]

    @contextmanager
    def open(self, name: str, log: list[str]) -> Iterator[object]:
        with indexed(self.rows) as index:
            yield index
