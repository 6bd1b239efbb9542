"""What a table's row has besides its name and effect: other columns, a note, or a choice."""

from rollkeep.api import Reply, Result, Seat, step
from rollkeep.data_expansions.rules.state import Ctx


def tell(ctx: Ctx, result: Result, who: str, seats: list[Seat]) -> None:
    table = result.table
    cells = enumerate(zip(table.columns[1:], result.cells, strict=False), 2)
    details = [f"{heading}: {cell}" for column, (heading, cell) in cells if cell and column != table.effect_column]
    if line := " · ".join(filter(None, (*details, result.row.note))):
        ctx.note(line)
    if result.options:
        rows, blank = table.rows if result.row.choose is True else (), ("",) * len(table.columns)
        effects = {row.name: Result(table, row, row.name, cells=row.cells + blank).effect for row in rows}
        options = {option: effects.get(option, "") for option in result.options}
        ctx.then(choose_row, prompt=f"{result.text} ({table.title})", options=options, who=who, seats=seats)


@step("choose_row")
def choose_row(ctx: Ctx, prompt: str, options: dict[str, str], who: str, seats: list[int]) -> Reply:
    """`options` gives the effect of each."""
    picked = ctx.choose("row", prompt, list(options), by=list(map(Seat, seats)))
    ctx.play_effect(options[picked], hero=who)
    return Reply(f"{who} chooses {picked}.")
