"""Every timing in docs/numeros.md: `make bench`."""

from benchmarks import class_grading, interfaces, notebooks, term

interfaces.main()
notebooks.main()
class_grading.main()
class_grading.main(["--lessons", "06", "--sizes", "200", "--no-memory"])
class_grading.main(["--every-lesson"])
term.main()
