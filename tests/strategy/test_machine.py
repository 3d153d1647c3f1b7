import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bjtrainer.files.errors import BadInputError
from bjtrainer.strategy import machine
from bjtrainer.strategy.language import compile_program
from bjtrainer.strategy.machine import LIMIT, ONE, Op

numbers = st.integers(-LIMIT, LIMIT) | st.integers(-50 * ONE, 50 * ONE)


def value_of(expression, count=0):
    program = compile_program(f"bet = {expression}")
    registers = list(program.registers)
    registers[machine.COUNT] = count * ONE
    assert machine.run(program.code, len(program.instructions), registers) == machine.FINISHED
    return Fraction(registers[machine.BET], ONE)


@given(numbers, numbers.filter(bool))
def test_a_product_or_quotient_is_rounded_down_or_else_past_the_limit(left, right):
    for ours, exact in (
        (machine.multiply(left, right), math.floor(Fraction(left * right, ONE))),
        (machine.divide(left, right), math.floor(Fraction(left * ONE, right))),
    ):
        assert ours == exact if abs(exact) <= LIMIT else LIMIT < abs(ours) < 2**63


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 0.25", "6.75"),
        ("-7 // 2", -4),
        ("-7 % 3", 2),
        ("2 / 3", "0.666666"),
        ("min(4, 2, 3) + max(1, 5) + abs(-2)", 9),
        ("floor(-1.5) + round(2.5)", 1),
        ("(1 < 2 <= 2) + (3 > 2 > 2) + (1 != 1) + (2 >= 2) + (1 == 1)", 3),
        ("not 0", 1),
        ("+3 if count else 4", 4),
        ("count and 1 / count", 0),
        ("0 or count or 5", 5),
        ("True + True", 2),
    ],
)
def test_expressions(expression, value):
    assert value_of(expression) == Fraction(value)


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "for bet in (1, 2): pass",
        "import os",
        "def f(): pass",
        "bet = __import__('os')",
        "bet = (1).real",
        "bet = [1][0]",
        "bet = 'one'",
        "bet = 2 ** 3",
        "bet = lambda: 1",
        "bet = (x := 1)",
        "bet = x = 1",
        "bet = min(1)",
        "bet = 1 in 2",
        "bet = cuont",
        "count = 1",
        "bet = 1e400",
        "bet = 10000000000",
        "bet = 0.0000001",
        "bet = ",
    ],
)
def test_anything_outside_the_language_is_refused_with_its_line(source):
    with pytest.raises(BadInputError, match="Line 2 of the betting program"):
        compile_program(f"bet = 1\n{source}")


@pytest.mark.parametrize(
    "source",
    [
        "",
        "x = 1",
        "bet = 1\0",
        "bet = \ud800",
        "bet = " + "-" * 9000 + "1",
        "bet = " + "1+" * 4000 + "1",
        "bet = " + "9" * 5000,
        "bet=1\n" * 1500,
        "bet = 1\n" * 100_000,
        "bet = 1\n" + "".join(f"x{n}=1\n" for n in range(600)),
    ],
    ids=range(10),
)
def test_an_empty_or_outsized_program_is_refused(source):
    with pytest.raises(BadInputError):
        compile_program(source)


def test_jumps_only_go_forwards_so_every_program_ends():
    program = compile_program(
        "if count > 1:\n bet = 2 if count and bet else 3\nelif count:\n pass\nelse:\n bet = 0"
    )
    jumps = [(at, step.target) for at, step in enumerate(program.instructions) if step.op <= Op.JUMP_UNLESS]
    assert jumps
    assert all(at < target <= len(program.instructions) for at, target in jumps)


def test_comments_and_layout_leave_the_normal_source_alone():
    plain = compile_program("if count>=2: bet=(2)")
    assert compile_program("  # Raise.\n  if count >= 2:\n\n    bet = 2  # Twice.\n").source == plain.source
    assert compile_program(plain.source).listing() == plain.listing()
