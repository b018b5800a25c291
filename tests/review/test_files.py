"""`grader revisar`, as a CI job sees it."""

import json
import sys

import pytest

from grader.cli import main

CEP = {"name": "ver_cep", "description": "Devolve o endereço."}
FUNCTION = 'def ver_cep(cep: str):\n    """Devolve o endereço."""\n'
TOOL = f"from langchain_core.tools import tool\n@tool\n{FUNCTION}"
SERVER = f"from mcp.server import MCPServer\nmcp = MCPServer()\n@mcp.tool()\n{FUNCTION}"
HELPER = "def ajudante(x): ...\n"


@pytest.fixture
def revisar(tmp_path, monkeypatch, capsys):
    def run(name, content, *options):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["grader", "revisar", name, *options])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(CEP)),
        ("a.json", json.dumps([CEP]).encode("utf-16")),
        ("a.JSON", json.dumps({"tools": [{"function": CEP}]}).encode("utf-8-sig")),
        ("a.json", json.dumps({"jsonrpc": "2.0", "result": {"tools": [CEP]}})),
        ("a.py", f"{TOOL}{HELPER}tools = [ver_cep]\nif __name__ == '__main__':\n    1 / 0"),
        ("a.py", SERVER + HELPER),
        ("a.py", f"from os.path import join\n{FUNCTION}def _util(): ...\ndef main(): ..."),
        ("a.py", f"{HELPER}TOOLS = [{CEP | {'parameters': {'type': 'object'}}}]"),
    ],
)
def test_the_tools_of_a_file_are_found_once(revisar, name, content):
    code, said = revisar(name, content)
    assert code == 0 and said.startswith(f"{name}: ver_cep\n○")


def test_a_module_finds_its_package(revisar, tmp_path):
    (tmp_path / "loja_revisada").mkdir()
    (tmp_path / "loja_revisada/__init__.py").write_bytes(b"TAXA = 1")
    assert revisar("loja_revisada/a.py", f"from . import TAXA\n{FUNCTION}")[0] == 0


def test_a_warning_fails_only_when_strict(revisar):
    risky = FUNCTION.replace("cep:", "url:")
    assert [revisar("a.py", risky, *option)[0] for option in ([], ["--estrito"])] == [0, 1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.py", TOOL.replace("cep:", "api_key:"), "Falha: `ver_cep`"),
        ("a.py", f"{TOOL}{HELPER}tools = [ver_cep, ajudante]", "Falha: `ajudante`"),
        ("a.py", "x = 1", "Não achei ferramenta"),
        ("a.py", "\nraise SystemExit(0)", "linha 2"),
        ("a.py", "input()", "EOFError"),
        ("a.py", "\n\ndef f(:", "linha 3"),
        ("a.py", None, "Não consegui abrir"),
        ("a.json", "[\n{,", "linha 2"),
        ("a.json", "[]", "vazia"),
        ("a.json", '{"name": "ação"}'.encode("cp1252"), "UTF-8"),
        ("a.ipynb", "{}", ".py e .json"),
    ],
)
def test_a_failure_or_an_unread_file_fails_the_job(revisar, name, content, cause):
    code, said = revisar(name, content)
    assert code == 1 and cause in said
