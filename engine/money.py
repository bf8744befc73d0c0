"""Money is a whole number of cents, so it is exact."""

Cents = int

DOLLAR: Cents = 100


def whole_dollars(amount: Cents) -> Cents:
    """Round down to what can be staked."""
    return amount - amount % DOLLAR


def format_money(amount: Cents, *, signed: bool = False) -> str:
    """`$1,000`, `-$7.50`, and `+$22.50` when signed."""
    dollars, cents = divmod(abs(amount), DOLLAR)
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}${dollars:,}.{cents:02}" if cents else f"{sign}${dollars:,}"


def as_dollars(amount: Cents) -> int | float:
    """A number for JSON reports. Never calculate with it."""
    return amount / DOLLAR if amount % DOLLAR else amount // DOLLAR
