"""Every timing in docs/numeros.md: `make bench`."""

from benchmarks import bench_turns, cells, class_grading, interfaces, notebooks, term

interfaces.main()
bench_turns.main()
cells.main()
notebooks.main()
class_grading.main()
class_grading.main(["--lessons", "06", "--sizes", "200", "--no-memory"])
class_grading.main(["--every-lesson"])
term.main()
