import os

from grader.prontas.pasta import criar_pasta_de_trabalho
from grader.prontas.terminal import criar_leitor


def test_the_reader_still_sees_the_folder_after_its_cell_is_run_again():
    read = criar_leitor(criar_pasta_de_trabalho())
    (criar_pasta_de_trabalho() / "lista.txt").write_text("3 ovos", encoding="utf-8")
    assert read("lista.txt") == "3 ovos"


def test_the_reader_opens_only_what_is_in_its_folder(tmp_path):
    folder, secret = tmp_path / "trabalho", tmp_path / "senhas.txt"
    folder.mkdir()
    secret.write_text("1234", encoding="utf-8")
    (folder / "bloco.txt").write_text("pão", encoding="utf-8-sig")
    (folder / "antigo.txt").write_text("pão", encoding="cp1252")
    if os.name != "nt":
        (folder / "atalho.txt").symlink_to(secret)
    read = criar_leitor(folder)
    assert read("bloco.txt") == "pão"
    assert "UTF-8" in read("antigo.txt")
    for name in ("../senhas.txt", str(secret), "atalho.txt", "..", ""):
        assert read(name).endswith("Os arquivos são: antigo.txt, bloco.txt.")
