"""A practice exercise's name, such as `cobrar_frete_4940`, which is all it takes to make it again.

The number is the seed. Its remainder points to the family, and gives away a mistyped digit.
"""

import random
import re
import zlib
from collections.abc import Collection
from dataclasses import dataclass, is_dataclass, replace
from typing import Any

from grader.course.familias import family, family_ids
from grader.course.familias._family import Family, Variant

_MODULUS = 11


@dataclass(frozen=True)
class Practice:
    family: Family
    seed: int
    variant: Variant

    @classmethod
    def of(cls, chosen: Family, seed: int) -> "Practice":
        variant = chosen.variant(seed)
        return cls(chosen, seed, _renamed(variant, re.compile(rf"\b{variant.id}\b"), f"_{seed}"))


def fresh(chosen: Family, used: Collection[int]) -> Practice:
    first = 91 * _MODULUS + _remainder(chosen.id)
    seeds = range(first, 10_000 + _MODULUS * max(len(used) - 400, 0), _MODULUS)
    # Not the module's own generator, which the learner may have seeded.
    return Practice.of(chosen, random.Random().choice([each for each in seeds if each not in used]))


def named(name: str) -> Practice | None:
    if not (found := re.fullmatch(r"\w+_([0-9]{4,9})", name)):
        return None
    seed = int(found[1])
    fitting = (each for each in family_ids() if _remainder(each) == seed % _MODULUS)
    made = (Practice.of(family(each), seed) for each in fitting)
    return next((each for each in made if each.variant.id == name), None)


def _remainder(family_id: str) -> int:
    return zlib.crc32(family_id.encode()) % _MODULUS


def _renamed(value: Any, name: re.Pattern[str], suffix: str) -> Any:
    def inner(part: object) -> Any:
        return _renamed(part, name, suffix)

    if isinstance(value, str):
        return name.sub(rf"\g<0>{suffix}", value)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(inner, value))
    if isinstance(value, dict):
        return {inner(key): inner(part) for key, part in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **inner(vars(value)))
    return value
