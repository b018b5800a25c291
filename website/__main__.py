"""python -m website FOLDER [OWNER/NAME]"""

import sys
from pathlib import Path

from grader.errors import CourseError
from website.build import build

if len(sys.argv) not in (2, 3) or sys.argv[1].startswith("-"):
    sys.exit("Use: python -m website PASTA [DONO/NOME]")
try:
    print(f"O site está pronto. Abra {build(Path(sys.argv[1]), *sys.argv[2:])}")
except CourseError as error:
    sys.exit(str(error))
