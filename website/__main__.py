"""python -m website FOLDER [OWNER/NAME]"""

import sys
from pathlib import Path

from grader.errors import CourseError
from website.build import build

try:
    print(f"O site está pronto. Abra {build(Path(sys.argv[1]), *sys.argv[2:])}")
except CourseError as error:
    sys.exit(str(error))
