"""Makes a failing program smaller, one change at a time, for as long as it fails in the same way."""

import re
from collections.abc import Callable, Iterator, Sequence

from random_programs.programs import Program
from random_programs.shapes import VOID, Undefined
from random_programs.tree import (
    Assign,
    Block,
    Call,
    Choice,
    Constant,
    Declare,
    Function,
    Leaving,
    Loop,
    Node,
    Place,
    Switch,
    constant,
)


def is_named_elsewhere(declaration: Node, program: Program) -> bool:
    if isinstance(declaration, Declare):
        name = declaration.variable.name
    elif isinstance(declaration, Function):
        name = declaration.name
    elif found := re.match(r"(?:struct|groupshared \w+) (\w+)", declaration.form):
        name = found[1]
    else:
        return False
    return declaration is program.entry or len(re.findall(rf"\b{name}\b", program.declarations.text())) > 1


def is_written(parent: Node, index: int) -> bool:
    if isinstance(parent, Call):
        return parent.callee.parameters[index][0] != "in"
    return isinstance(parent, Assign | Place) and index == 0


def replacements(parent: Node, index: int, program: Program) -> Iterator[Sequence[Node]]:
    """What could stand in the place of a child. An index stays in its range."""
    child = parent.children[index]
    if isinstance(parent, Loop) or parent.form == "{};":
        return
    if isinstance(parent, Block):
        if not is_named_elsewhere(child, program):
            yield []
        if isinstance(child, Loop):
            yield [child.children[0], *child.children[3].children]
        elif isinstance(child, Choice | Switch):
            yield from (list(body.children) for body in child.children[1:])
    elif child.type is not VOID and not isinstance(child, Constant | Function) and not is_written(parent, index):
        if child.type.is_numeric:
            yield from ([constant(child.type, child.type.scalar.fit([n] * child.type.size))] for n in (1, 0))
        if not isinstance(child, Place) and not isinstance(parent, Place):
            yield from ([operand] for operand in child.children if operand.type is child.type)


def is_defined(program: Program) -> bool:
    try:
        program.evaluate()
    except (Undefined, Leaving, ZeroDivisionError, LookupError):
        return False
    return True


def reduce_under(node: Node, program: Program, still_fails: Callable[[Program], bool]) -> bool:
    """Later statements go first, since they use what earlier ones declare."""
    has_shrunk = False
    for index in reversed(range(len(node.children))):
        original = node.children
        for replacement in replacements(node, index, program):
            node.children = [*original[:index], *replacement, *original[index + 1 :]]
            if is_defined(program) and still_fails(program):
                has_shrunk = True
                break
            node.children = original
    for child in reversed(node.children[3:] if isinstance(node, Loop) else node.children):
        has_shrunk |= reduce_under(child, program, still_fails)
    return has_shrunk


def reduce(program: Program, still_fails: Callable[[Program], bool]) -> None:
    while reduce_under(program.declarations, program, still_fails):
        pass
    program.evaluate()
