"""Find a port's functions, check their signatures, and call each with what it takes."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parity.audit.experiments import CAUSES
from parity.audit.methods import METHODS, Arguments, Method, Outputs
from parity.audit.process import PortError, PortProcess
from parity.comparison.trial import NotRunError
from python_impl.inputs.tables import InputError

BUILT_IN = {
    path.stem.removesuffix("_port").replace("_", "-"): path
    for path in sorted(Path(__file__).with_name("ports").glob("*_port.py"))
}
# Nested cross-validation's inner folds, for a port that cannot draw them as R does.
INNER_LABELS = "inner_labels"
_FORMS = (
    "PORT is package.module:function, file.py:function, either of them without a function, or one "
    f"of {', '.join(BUILT_IN)}"
)


@dataclass(frozen=True)
class PortFunction:
    process: PortProcess
    name: str
    method: Method
    positional: tuple[str, ...]
    """The method's data arguments, in the order in which this function takes them."""
    keywords: Mapping[str, bool]
    """Those that it names, and whether it requires each."""
    numbers: Mapping[str, float]
    """Those of its defaults that are floats. An experiment may tighten `tol`."""
    conventions: tuple[str, ...]

    def takes(self, *keywords: str) -> bool:
        return all(keyword in self.keywords for keyword in keywords)

    def given(self, arguments: Arguments) -> Arguments:
        """What it is called with. None is left to its own default, if it has one."""
        named = {
            name: arguments.get(name)
            for name, is_required in self.keywords.items()
            if is_required or arguments.get(name) is not None
        }
        return {name: arguments[name] for name in self.positional} | named

    def call(
        self, arguments: Arguments, is_brief: bool = False, **more: Any
    ) -> tuple[Outputs, list[str]]:
        given = self.given(arguments) | more
        return self.process.call(
            self.name, given, self.positional, list(self.method.outputs), is_brief
        )


@dataclass(frozen=True)
class Port:
    name: str
    about: str
    process: PortProcess
    functions: list[PortFunction]

    def versions(self) -> dict[str, str]:
        """Of every package that the port has imported so far."""
        try:
            return self.process.ask("versions")["versions"]
        except PortError as error:
            return {"unknown": str(error)}


@contextmanager
def open_port(
    text: str, methods: tuple[str, ...] = (), python: str | None = None, time_limit: float = 60
) -> Iterator[Port]:
    """Raises InputError, with the expected form, if the port cannot be imported or called."""
    if unknown := [name for name in methods if name not in METHODS]:
        raise InputError(f"'{unknown[0]}' cannot be audited. Choose from {', '.join(METHODS)}")
    target, _, function = text.rpartition(":")
    if not (target and function.isidentifier()):
        target, function = text, ""
    with closing(PortProcess(str(BUILT_IN.get(target, target)), python, time_limit)) as process:
        try:
            module = process.start()
        except (PortError, NotRunError, OSError) as error:
            where = f" under {python}" if python else ""
            hint = "Install it, or give an interpreter that has it as --python"
            raise InputError(
                f"{target} cannot be imported{where}: {error}. "
                f"{hint if target in BUILT_IN else _FORMS}"
            ) from error
        declared = _read_conventions(module["conventions"])
        chosen = _choose(target, module["functions"], function, methods)
        functions = [inspect_function(process, *one, declared) for one in chosen.items()]
        yield Port(text, module["about"] if target in BUILT_IN else "", process, functions)


def inspect_function(
    process: PortProcess, name: str, method: Method, conventions: tuple[str, ...] = ()
) -> PortFunction:
    def refuse(problem: str) -> InputError:
        return InputError(
            f"{name} {problem}. The expected form, of which any keyword may be left out, is\n"
            f"  {method.form}"
        )

    try:
        parameters = process.ask("describe", function=name)["parameters"]
    except PortError as error:
        raise refuse(f"has no signature that can be read: {error}") from error
    known = [*method.keywords, *([INNER_LABELS] if "inner_folds" in method.keywords else [])]
    leading = [one[0] for one in parameters if one[1].startswith("POSITIONAL")][: len(method.data)]
    has_star = any(one[1] == "VAR_POSITIONAL" for one in parameters)
    if (len(leading) < len(method.data) and not has_star) or set(leading) & set(known):
        raise refuse(f"must begin with the arguments {', '.join(method.data)}")
    rest = [one for one in parameters if one[0] not in leading and not one[1].startswith("VAR")]
    if strange := [one[0] for one in rest if one[2] and one[0] not in known]:
        raise refuse(f"requires '{strange[0]}', which is no keyword of {method.name}")
    return PortFunction(
        process=process,
        name=name,
        method=method,
        positional=tuple(leading if sorted(leading) == sorted(method.data) else method.data),
        keywords={one[0]: one[2] for one in rest if one[0] in known},
        numbers={one[0]: one[3] for one in rest if one[3] is not None},
        conventions=conventions,
    )


def _choose(
    target: str, defined: list[str], function: str, methods: tuple[str, ...]
) -> dict[str, Method]:
    if not function:
        chosen = {name: METHODS[name] for name in methods or METHODS if name in defined}
        if not chosen or len(chosen) < len(set(methods)):
            wanted = ", ".join(name for name in methods or METHODS if name not in chosen)
            raise InputError(f"{target} has no function with the name {wanted}. {_FORMS}")
        return chosen
    if function not in defined:
        raise InputError(f"{target} has no function '{function}'. {_FORMS}")
    if len(methods) > 1 or not (methods or function in METHODS):
        raise InputError(
            f"Name '{function}' after its method, or give one --method of {', '.join(METHODS)}"
        )
    return {function: METHODS[methods[0] if methods else function]}


def _read_conventions(declared: Any) -> tuple[str, ...]:
    known = [key for key, cause in CAUSES.items() if cause.is_convention]
    if not isinstance(declared, list) or any(key not in known for key in declared):
        raise InputError(
            f"The port's CONVENTIONS is {declared!r}, but must be a list of some of "
            f"{', '.join(known)}"
        )
    return tuple(declared)
