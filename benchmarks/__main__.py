"""Every timing in docs/numeros.md: `make bench`."""

from benchmarks import class_grading, interfaces, notebooks

interfaces.main()
notebooks.main()
class_grading.main()
class_grading.main(["--every-lesson"])
