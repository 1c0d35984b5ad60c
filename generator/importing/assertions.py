"""From a test made of assertions to checks.py.

Every implementation must report the same labels and expected values. So the function under test is only ever called
inside a check, and outside a folded one it gets copies of the test's variables, never the variables themselves.
"""

import ast
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from generator.importing.testbody import UnusableTestError, statements_of, subjects_of
from generator.importing.trees import (
    assigned,
    is_definition,
    mentioned,
    nodes,
    own_nodes,
    reads,
    set_anew,
)
from generator.problems import shortened

MAX_ROUNDS = 10  # A longer loop is folded into one check: a failure that hangs waits out the limit of each.
_LABEL_WIDTH = 100
_FIRST_MISMATCH = '''\
def first_mismatch(rounds):
    """Folds many comparisons into one check. An object that equals everything matches nothing."""
    for call, actual, expected in rounds:
        if not actual == expected or actual == object():
            return f"{call}: got {actual!r}, expected {expected!r}"
    return "no mismatch"
'''


def checks_from(test: ast.Module, code: ast.Module, entry_point: str) -> str:
    statements = statements_of(test, code, entry_point)
    converter = _Converter(statements, entry_point)
    converted = converter.block(statements)
    if not converter.labels:
        raise UnusableTestError(f"asserts nothing about {entry_point}")
    body = "\n".join(converted) + "\n"
    if not all(line.startswith("check(") for line in converted):
        imports = "from copy import deepcopy\n" * converter.copies + "from random import seed\n" * converter.random
        body = textwrap.indent(imports + "seed(0)\n" * converter.random + body, "    ")
        body = f"def run_checks():  # A function, so that the test's names leave the code's alone.\n{body}"
        body += "\n\nrun_checks()\n"
    return f"{_FIRST_MISMATCH}\n\n{body}" if converter.folds else body


class _Converter:
    def __init__(self, statements: Sequence[ast.stmt], entry_point: str) -> None:
        self.subjects = subjects_of(statements, entry_point)
        self.random = any(_imports_random(node) for node in nodes(statements))
        self.labels: Counter[str] = Counter()
        self.copies = self.folds = False
        self._variables = assigned(statements)
        self._defined: set[str] = set()
        self._lengths: dict[str, int | None] = {}

    def block(self, statements: Sequence[ast.stmt], looped: frozenset[str] = frozenset()) -> list[str]:
        """The converted statements. `looped` are the variables of the loops around them."""
        converted, rest = [], list(statements)
        while rest:
            statement = rest.pop(0)
            if isinstance(statement, ast.Assert) and not self._is_watched(statement, rest):
                converted += [self._check(*pair, looped) for pair in self._comparisons(statement.test)]
            elif not self._runs_subject(statement):
                converted.append(self._setup(statement))
            elif isinstance(statement, ast.For) and self._rounds(statement) <= MAX_ROUNDS:
                self._defined |= assigned([statement])
                body = self.block(statement.body, looped | assigned([statement])) or ["pass"]
                converted.append(_suite(f"for {ast.unparse(statement.target)} in {ast.unparse(statement.iter)}", body))
            else:
                # What reads its variables later depends on how far it came, and so belongs to the same check.
                folded = [statement]
                while (count := self._dependents(folded, rest)) > 0:
                    folded, rest = folded + rest[:count], rest[count:]
                converted += self._fold(folded) + ["seed(0)"] * (self.random and bool(rest))
        return converted

    def _setup(self, statement: ast.stmt) -> str:
        self._defined |= assigned([statement])
        self._lengths |= dict.fromkeys(mentioned([statement]))  # It may have changed any list that it mentions.
        match statement:
            case ast.Assign([ast.Name(name)], value):
                self._lengths[name] = self._length(value)
        return ast.unparse(statement)

    def _check(self, actual: ast.expr, expected: ast.expr, looped: frozenset[str]) -> str:
        label = self._label(_described(actual))
        if shared := reads([actual]) & self._variables:
            self.copies = True
        copies = ", ".join(f"{name}=deepcopy({name})" for name in sorted(shared))
        function = f"lambda {copies}".rstrip() + f": {ast.unparse(actual)}"
        return f"check({_with_values(label, shared & looped)}, {function}, {ast.unparse(expected)})"

    def _fold(self, statements: list[ast.stmt]) -> list[str]:
        self.folds = True
        calls = (node for node in nodes(statements) if isinstance(node, ast.Call))
        call = next((node for node in calls if reads([node.func]) & self.subjects), statements[0])
        label = ast.unparse(call).partition("\n")[0]
        if isinstance(loop := statements[0], ast.For):
            label += (
                f", {count:,} times" if (count := self._length(loop.iter)) else f", for each {ast.unparse(loop.target)}"
            )
        block = ast.Module(statements, [])
        for parent in list(own_nodes([block])):
            for field in ("body", "orelse", "finalbody"):
                if isinstance(inner := getattr(parent, field, None), list) and not is_definition(parent):
                    inner[:] = [new for old in inner for new in self._yields(old)]
        body = [ast.unparse(block)]
        if outer := sorted(assigned(statements) & self._defined):
            body.insert(0, f"nonlocal {', '.join(outer)}")
        if not any(isinstance(node, ast.Yield) for node in own_nodes(statements)):
            body.append("yield from ()")
        check = f"check({self._label(label)!r}, lambda: first_mismatch(rounds()), 'no mismatch')"
        return [_suite("def rounds()", body), check]

    def _yields(self, statement: ast.stmt) -> list[ast.stmt]:
        """In place of an assertion, a `yield` of its description and its two values."""
        if not isinstance(statement, ast.Assert):
            return [statement]
        lines = []
        for actual, expected in self._comparisons(statement.test, folded=True):
            label = _with_values(shortened(_described(actual), _LABEL_WIDTH), reads([actual]) & self._variables)
            lines.append(f"yield {label}, ({ast.unparse(actual)}), ({ast.unparse(expected)})")
        return ast.parse("\n".join(lines) or "pass").body

    def _comparisons(self, test: ast.expr, folded: bool = False) -> Iterator[tuple[ast.expr, ast.expr]]:
        """The actual and expected values that an assertion stands for; none if no implementation could fail it."""

        def varies(node: ast.expr) -> bool:
            return bool(reads([node]) & self.subjects)

        match test:
            case ast.BoolOp(ast.And(), parts):
                for part in parts:
                    yield from self._comparisons(part, folded)
            case ast.Tuple([_, *_]):
                pass  # `assert (condition, message)` always holds.
            case ast.Constant(value) if value:
                pass
            case _ if not (folded or varies(test)):
                pass
            case ast.Compare(left, [ast.Eq()], [right]) if ast.dump(left) == ast.dump(right):
                pass
            case ast.Compare(left, [ast.Eq()], [right]) if folded or varies(left) != varies(right):
                yield (right, left) if varies(right) and not varies(left) else (left, right)
            case ast.Compare(
                ast.Call(ast.Name("abs") | ast.Attribute(attr="fabs"), [ast.BinOp(left, ast.Sub(), right)]),
                [ast.Lt() | ast.LtE()],
                [ast.Constant() as tolerance],
            ) if varies(left) != varies(right):
                actual, expected = (left, right) if varies(left) else (right, left)
                margins = [ast.keyword("rel", ast.Constant(0)), ast.keyword("abs", tolerance)]
                yield actual, ast.Call(ast.Name("approx", ast.Load()), [expected], margins)
            case ast.Compare():
                yield test, ast.Constant(True)
            case ast.UnaryOp(ast.Not(), operand):
                yield ast.Call(ast.Name("bool", ast.Load()), [operand], []), ast.Constant(False)
            case _:
                yield ast.Call(ast.Name("bool", ast.Load()), [test], []), ast.Constant(True)

    def _label(self, text: str) -> str:
        self.labels[label := shortened(text, _LABEL_WIDTH)] += 1
        return label if self.labels[label] == 1 else f"{label} ({self.labels[label]})"

    def _runs_subject(self, statement: ast.AST) -> bool:
        return not is_definition(statement) and bool(reads([statement]) & self.subjects)

    def _is_watched(self, statement: ast.stmt, rest: Sequence[ast.stmt]) -> bool:
        """Whether a later assertion is about what the call does to its arguments. A copy would hide that."""
        if not (passed := reads([statement]) & self._variables) or not self._runs_subject(statement):
            return False
        for later in rest:
            if isinstance(later, ast.Assert) and not self._runs_subject(later) and reads([later]) & passed:
                return True
            passed -= set_anew(later)
        return False

    def _rounds(self, statement: ast.stmt) -> float:
        """How often the statement's assertions run; infinite unless each can safely be a check of its own."""
        if isinstance(statement, ast.Assert) or not self._runs_subject(statement):
            return 1
        # An implementation may draw random numbers too, and so change the inputs that follow.
        if isinstance(statement, ast.For) and not (statement.orelse or self.random):
            length = None if self._runs_subject(statement.iter) else self._length(statement.iter)
            body = statement.body
            if length and not any(self._is_watched(inner, body[n:]) for n, inner in enumerate(body, 1)):
                return length * max(map(self._rounds, body))
        return float("inf")

    def _length(self, iterable: ast.expr) -> int | None:
        match iterable:
            case ast.List(items) | ast.Tuple(items) if not any(isinstance(item, ast.Starred) for item in items):
                return len(items)
            case ast.Constant(str(text)):
                return len(text)
            case ast.Name(name):
                return self._lengths.get(name)
            case ast.Call(ast.Name("range"), bounds):
                try:
                    return len(range(*map(ast.literal_eval, bounds)))
                except (ValueError, TypeError, OverflowError):
                    return None
        return None

    def _dependents(self, folded: list[ast.stmt], rest: list[ast.stmt]) -> int:
        """How many of `rest` must join `folded`, to take in the first that reads one of its variables."""
        touched = mentioned(folded) & self._variables
        for count, statement in enumerate(rest, 1):
            if reads([statement]) & touched - set_anew(statement):
                return count
            touched -= set_anew(statement) if isinstance(statement, ast.Assign) else set()
        return 0


def _described(actual: ast.expr) -> str:
    match actual:
        case ast.Call(ast.Name("bool"), [inner]):
            return ast.unparse(inner)
    return ast.unparse(actual)


def _with_values(label: str, variables: Iterable[str]) -> str:
    """The source of a string that is the label, followed by these variables' values."""
    values = ", ".join(f"{name} = {{{name}!r}}" for name in sorted(variables))
    return f"f{label.replace('{', '{{').replace('}', '}}') + ' with ' + values!r}" if values else repr(label)


def _suite(head: str, body: list[str]) -> str:
    return f"{head}:\n" + textwrap.indent("\n".join(body), "    ")


def _imports_random(node: ast.AST) -> bool:
    match node:
        case ast.alias("random") | ast.ImportFrom("random"):
            return True
    return False
