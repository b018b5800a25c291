"""The tables' answers that get the same verdict whichever others share their notebook."""

import re

from tests.answers import tables


def choices(number):
    """By exercise, the right sources and the wrong ones."""
    names = {table.id for table in tables(number)}

    def keeps_to_itself(name, source):
        defined = re.findall(r"^(?:async def |def |class )?(\w+) *[(:=]", source, re.MULTILINE)
        return names.isdisjoint(set(defined) - {name})

    def usable(table):
        wrong = [
            source
            for mistake, (source, said) in table.wrong.items()
            # Another cell may make the import, and an endless loop only costs the time limit.
            if "not imported" not in mistake and not re.search("NameError|terminou", said)
        ]
        return [
            [source for source in sources if keeps_to_itself(table.id, source)]
            for sources in (table.right.values(), wrong)
        ]

    return {table.id: usable(table) for table in tables(number)}
