"""An IPython start-up file: the part of `google.colab` that the notebooks use, with no secrets."""


# Inside a function, so that no import of this file's is left for a lesson to lean on.
def _stand_in_for_colab():
    import os
    import shutil
    import sys
    from pathlib import Path
    from types import ModuleType, SimpleNamespace

    def secret(name):
        raise colab.userdata.SecretNotFoundError(name)

    def upload():
        path = Path(os.environ["STAND_IN_UPLOAD"])
        return {path.name: path.read_bytes()}

    failures = ("SecretNotFoundError", "NotebookAccessError", "TimeoutException")
    colab = sys.modules["google.colab"] = ModuleType("google.colab")
    colab.userdata = SimpleNamespace(get=secret, **{n: type(n, (Exception,), {}) for n in failures})
    colab.files = SimpleNamespace(upload=upload, download=lambda p: shutil.copy(p, "download.zip"))


_stand_in_for_colab()
