from grader import settings
from grader.views.lab.history import History


def test_the_warning_goes_once_the_folder_takes_the_file(nothing_chosen):
    folder, history = settings.data_folder(), History()
    folder.touch()
    history.save()
    assert "Não consigo gravar" in history.trouble
    folder.unlink()
    history.save()
    assert history.trouble == "" and (folder / "laboratorio.json").exists()
