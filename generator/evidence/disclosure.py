"""A held repair is not held if another case publishes the same code."""

import ast
import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence

from generator.cases.rules import folder_name
from generator.cases.syntax import own_lines, parse
from generator.model import Mechanism, Metadata
from generator.problems import Problem


def repair_signature(mechanism: Mechanism) -> bytes:
    """The same for two repairs whose code differs only in layout and comments; empty when there is no repair."""
    if not (repair := mechanism.sources.get("repair")):
        return b""
    code = repair.text
    if not mechanism.checks:
        lines = code.split("\n")
        own = own_lines(mechanism.sources)["repair"]
        code = "\n".join(line for first, last in own for line in lines[first - 1 : last]) or code
    try:
        code = ast.unparse(parse(code))
    except (SyntaxError, RecursionError):
        code = " ".join(code.split())
    return hashlib.sha256(code.encode(errors="backslashreplace")).digest()[:16]


def disclosures_among(mechanisms: Sequence[Mechanism]) -> list[Problem]:
    if not any(mechanism.meta.held for mechanism in mechanisms):
        return []
    return list(disclosures({one.toml_path: (one.meta, repair_signature(one)) for one in mechanisms}))


def disclosures(repairs: Mapping[str, tuple[Metadata, bytes]]) -> Iterator[Problem]:
    """`repairs` has each mechanism's metadata and repair signature, by the path of its case.toml."""
    held = {signature: (path, meta) for path, (meta, signature) in repairs.items() if meta.held and signature}
    for path, (meta, signature) in repairs.items():
        if not meta.held and signature in held:
            held_path, held_meta = held[signature]
            cause = f"this open repair is the same as the held one of {held_meta.id} in {folder_name(held_path)}"
            yield Problem(os.path.join(os.path.dirname(path), "repair.py"), f"{cause}; hold both or neither")
