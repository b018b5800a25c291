"""The options of the commands that run students' notebooks."""

from typing import Annotated

import typer

ReplaceGrades = Annotated[
    bool, typer.Option("--substituir", help="Troca as notas que a planilha já tem.")
]
CellSeconds = Annotated[float, typer.Option(min=0.1, help="Segundos por célula.")]
Seconds = Annotated[float, typer.Option(min=0.1, help="Segundos por entrega.")]
Memory = Annotated[int, typer.Option(min=256, help="MiB de memória por entrega.")]
Disk = Annotated[int, typer.Option(min=1, help="MiB de arquivos por entrega.")]
Tasks = Annotated[int, typer.Option(min=32, help="Processos e threads por entrega.")]
Processes = Annotated[
    int | None, typer.Option(min=1, help="Entregas por vez. Por padrão, uma por núcleo.")
]
Unconfined = Annotated[
    bool, typer.Option("--sem-isolamento", help="Dá às entregas acesso a arquivos e à rede.")
]
