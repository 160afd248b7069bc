"""The names and signatures of Truel 0.1 stay. Never regenerate the snapshot."""

import dataclasses
import inspect
from pathlib import Path

import truel


def takes(function, keyword):
    """A keyword that is not taken is refused before the missing arguments are."""
    try:
        function(**{keyword: None})
    except TypeError as error:
        return "unexpected keyword" not in str(error)


def surface(truel):
    """One line for each name, and for each parameter, field or method of it."""
    for name in truel.__all__:
        yield name
        item = getattr(truel, name)
        if inspect.isfunction(item):
            for place, parameter in enumerate(inspect.signature(item).parameters.values()):
                default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
                at = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
                yield f"{name}({parameter.name}{default}{at})"
            yield from (f"{name}({keyword}=)" for keyword in truel.Options.__annotations__ if takes(item, keyword))
        elif inspect.isclass(item) and issubclass(item, Exception):
            yield from (f"{name} is {base.__name__}" for base in item.__mro__[1:-3])
        elif dataclasses.is_dataclass(item):
            members = [*(field.name for field in dataclasses.fields(item)), *dir(item)]
            yield from (f"{name}.{member}" for member in members if not member.startswith("_"))


def test_every_released_name_and_signature_is_kept():
    released = Path(__file__).with_name("released-0.1.txt").read_text().splitlines()
    assert sorted(set(released) - set(surface(truel))) == []
