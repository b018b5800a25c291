"""O gráfico da aula de avaliação."""

from collections.abc import Mapping, Sequence

# Each verdict has a hatch too, so that colour is never the only sign.
_ESTILOS = {
    "certo": ("#7fb8e6", ""),
    "argumentos errados": ("#ffe9a8", ".."),
    "escolha errada": ("#f0906b", "//"),
}


def mostrar_grafico(vereditos: Mapping[str, Sequence[str]]) -> None:
    """Uma barra para cada desenho, dividida pelos vereditos da prova dele."""
    import matplotlib.pyplot as plt

    # An opaque background keeps the black text readable in a dark theme.
    figura, eixo = plt.subplots(figsize=(6, 2.4), facecolor="white", layout="constrained")
    nomes = [f"{nome}\n{v.count('certo')} de {len(v)}" for nome, v in vereditos.items()]
    inicio = [0] * len(nomes)
    for veredito, (cor, trama) in _ESTILOS.items():
        quantos = [v.count(veredito) for v in vereditos.values()]
        eixo.barh(nomes, quantos, left=inicio, color=cor, hatch=trama, label=veredito)
        inicio = [a + b for a, b in zip(inicio, quantos, strict=True)]
    eixo.set(xlabel="perguntas", xlim=(0, max(inicio)))
    eixo.locator_params(axis="x", integer=True)
    eixo.invert_yaxis()
    figura.legend(loc="outside upper center", ncols=3, frameon=False)
    plt.show()
