"""The folded cell that every lesson opens with.

Where the package is installed it does nothing. Elsewhere it installs the package, from a wheel
that the cell carries or from the published repository, or says how to get a notebook that can.
"""

import base64
import lzma
from dataclasses import dataclass

import nbformat

from grader.authoring.repository import stamped_repository
from grader.notebooks.handout import METADATA_KEY, SETUP_TITLE, Handout, read_handout

SETUP_ID = "preparacao"

# Another project's `grader` would have no `prontas`, and pip would install over its files.
_GUARD = """\
try:
    import grader.prontas
except ImportError:
    import importlib.util
    import sys

    class Aviso(Exception):
        def _render_traceback_(self):
            return [str(self)]

    sys.modules.pop("grader", None)
    if (outro := importlib.util.find_spec("grader")) and outro.origin:
        raise Aviso(
            f"{outro.origin} tem o nome do pacote do curso, mas não é ele. Renomeie o arquivo "
            "(ou, se veio do pip, rode `%pip uninstall -y grader`) e rode esta célula de novo."
        ) from None
"""

_NO_SOURCE = """\
    raise Aviso(
        "Falta o pacote do curso, e esta cópia da aula não sabe de onde instalá-lo. No Colab, "
        "use a cópia gerada por `make colab`, que traz o pacote, ou a de um repositório preparado "
        "com `make publicar`. No seu computador, siga o README. O curso não está no PyPI."
    ) from None"""

_INSTALL = """\

{imports}    import subprocess
    import tempfile
    from pathlib import Path

    def pip(*argumentos):
        comando = [sys.executable, "-m", "pip", *argumentos]
        fim = subprocess.run(comando, capture_output=True, encoding="utf-8", errors="replace")
        if not fim.returncode:
            return fim.stdout
        causa = ""
        if "connection broken by" in fim.stderr or "resolve host" in fim.stderr:
            causa = "Não houve conexão: confira a internet e rode esta célula de novo. "
        elif "requires a different Python" in fim.stderr:
            causa = "O curso precisa do Python 3.11 ou mais novo. "
        elif "ResolutionImpossible" in fim.stderr:
            causa = (
                "As versões dos pacotes já instalados aqui não combinam com as que o curso pede. "
                "No Colab, use Ambiente de execução → Desconectar e excluir ambiente de execução "
                "e rode esta célula antes de instalar outra coisa; se não bastar, pegue a versão "
                "mais nova da aula. No seu computador, siga o README num ambiente virtual novo. "
            )
        relato = f"{{fim.stdout[-700:]}}{{fim.stderr[-1000:]}}"
        raise Aviso(f"A instalação falhou. {{causa}}O pip disse:\\n{{relato}}") from None

    print("Instalando o curso…")
    with tempfile.TemporaryDirectory() as temporaria:
        # Tudo o que já está instalado fica na mesma versão: assim, não é preciso reiniciar.
        versoes = Path(temporaria, "versoes.txt")
        versoes.write_text(pip("list", "--format=freeze"), encoding="utf-8")
{source}
        pip("install", "--constraint", versoes, pacote)
    importlib.invalidate_caches()
    print("Pronto. Pode seguir.")"""


@dataclass(frozen=True)
class Bundle:
    """A wheel as text that a cell can hold."""

    filename: str
    text: str

    @classmethod
    def of(cls, filename: str, wheel: bytes) -> "Bundle":
        return cls(filename, base64.b64encode(lzma.compress(wheel)).decode("ascii"))


def folded() -> dict[str, object]:
    """The metadata that hides a cell's code, on Colab and in JupyterLab."""
    return {"cellView": "form", "jupyter": {"source_hidden": True}}


def setup_cell(handout: Handout | None, bundle: Bundle | None = None) -> nbformat.NotebookNode:
    heading = f"{SETUP_TITLE}\n# {handout}" if handout else SETUP_TITLE
    source = f"{heading}\n{_GUARD}{_when_missing(bundle)}"
    cell: nbformat.NotebookNode = nbformat.v4.new_code_cell(source, id=SETUP_ID, metadata=folded())
    return cell


def with_setup_cell(
    notebook: nbformat.NotebookNode, bundle: Bundle | None = None
) -> nbformat.NotebookNode:
    """Renew the set-up cell of a built notebook, whose first cell is its title."""
    title, *rest = (cell for cell in notebook.cells if not cell.source.startswith(SETUP_TITLE))
    handout = read_handout(notebook.metadata.get(METADATA_KEY, ""))
    notebook.cells = [title, setup_cell(handout, bundle), *rest]
    return notebook


def _when_missing(bundle: Bundle | None) -> str:
    if bundle:
        source = (
            f'        pacote = Path(temporaria, "{bundle.filename}")\n'
            f'        embutido = "{bundle.text}"  # noqa: E501\n'
            "        pacote.write_bytes(lzma.decompress(base64.b64decode(embutido)))"
        )
        return _INSTALL.format(imports="    import base64\n    import lzma\n", source=source)
    if repository := stamped_repository():
        # The comment keeps the formatter's layout the same for an address of any length.
        source = (
            "        pacote = (\n"
            "            # O repositório do curso.\n"
            f'            "{repository.git_url}"\n'
            "        )"
        )
        return _INSTALL.format(imports="", source=source)
    return _NO_SOURCE
