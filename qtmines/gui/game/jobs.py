"""What the game asks of its referee's process."""


def load_referee() -> None:
    import qtmines.solver.deal.fair
    import qtmines.solver.deal.generate  # noqa: F401
