from grader.prontas.pasta import criar_pasta_de_trabalho
from grader.prontas.terminal import criar_leitor


def test_the_reader_still_sees_the_folder_after_its_cell_is_run_again():
    read = criar_leitor(criar_pasta_de_trabalho())
    (criar_pasta_de_trabalho() / "lista.txt").write_text("3 ovos", encoding="utf-8")
    assert read("lista.txt") == "3 ovos"
