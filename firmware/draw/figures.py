"""Numbers in their exact form, then in shorter ones for when that will not fit."""

from engine.money import DOLLAR, Cents, format_money


def short_count(count: int) -> str:
    """At most five characters, rounded towards zero: 9999, 12K, 345M."""
    for unit in ("", "K", "M", "B", "T"):
        if count < 10_000:
            return f"{count}{unit}"
        count //= 1000
    return "LOTS"


def money_forms(amount: Cents, prefix: str = "", *, signed: bool = False) -> tuple[str, ...]:
    exact = format_money(amount, signed=signed)
    short = exact[: exact.index("$") + 1] + short_count(abs(amount) // DOLLAR)
    return tuple(prefix + form for form in (exact, exact.replace(",", ""), short))


def brief_money(amount: Cents, *, signed: bool = False) -> str:
    """For a sum that shares its line with words."""
    exact, _, short = money_forms(amount, signed=signed)
    return exact if len(exact) <= len("$99,999.50") + signed else short
