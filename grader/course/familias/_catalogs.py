"""Small shops' catalogues, which a variant's starter gives as `CATALOGO`."""

import json
from typing import Any, NamedTuple

from grader.course.familias._family import Draw


class Catalog(NamedTuple):
    who: str
    # A masculine plural, so that one sentence serves all.
    things: str
    names: dict[str, str]

    @property
    def categories(self) -> list[str]:
        return list(self.names)

    def records(self, draw: Draw) -> list[dict[str, Any]]:
        """No two share a price or a rating. Each category has one record that is not available."""
        prices = draw.sample(range(1850, 9000, 150), 12)
        ratings = draw.sample(range(31, 50), 12)
        records = [
            {
                "nome": name,
                "categoria": category,
                "centavos": prices.pop(),
                "nota": ratings.pop() / 10,
                "ativo": at > 0,
            }
            for category, names in self.names.items()
            for at, name in enumerate(draw.sample(names.split(","), 4))
        ]
        return draw.sample(records, len(records))


def as_given(records: list[dict[str, Any]]) -> str:
    lines = (json.dumps(each, ensure_ascii=False) for each in records)
    source = "CATALOGO = [\n" + "".join(f"    {line},\n" for line in lines) + "]"
    return source.replace(": true", ": True").replace(": false", ": False")


# fmt: off
CATALOGS = [
    Catalog("Um sebo", "livros", {
        "romance": "Iracema,Senhora,Helena,O Cortiço",
        "poesia": "Eu,Broquéis,Primaveras,Via Láctea",
        "contos": "Urupês,Negrinha,Papéis Avulsos,Várias Histórias"}),
    Catalog("Um restaurante", "pratos", {
        "peixe": "Moqueca,Caldeirada,Tambaqui,Peixada",
        "carne": "Barreado,Picadinho,Rabada,Carne de sol",
        "massa": "Nhoque,Lasanha,Talharim,Canelone"}),
    Catalog("Uma agência de turismo", "passeios", {
        "trilha": "Pico Alto,Mata Fria,Pedra Azul,Vale Fundo",
        "barco": "Ilha Rasa,Manguezal,Rio Acima,Pôr do sol",
        "cidade": "Igrejas,Mercado,Museus,Casario"}),
    Catalog("Uma escola livre", "cursos", {
        "cozinha": "Pães,Doces,Molhos,Conservas",
        "artes": "Aquarela,Cerâmica,Gravura,Bordado",
        "dança": "Frevo,Forró,Samba,Carimbó"}),
    Catalog("Uma loja", "brinquedos", {
        "madeira": "Pião,Trenzinho,Ioiô,Bilboquê",
        "pano": "Boneca,Fantoche,Urso,Dedoche",
        "tabuleiro": "Damas,Ludo,Trilha,Xadrez"}),
]
# fmt: on
