"""The enemies' two phases. Their cards and the core rulebook say what they do, and any player enters it."""

from collections.abc import Iterator

from rollkeep.api import ANYONE, APPLY_EFFECT, KEEPER, Action, Field, Question, Reply, listed, menu
from rollkeep_plugins.uprising.card_kinds import BANE, EVENT
from rollkeep_plugins.uprising.rules.basics import card_text, core_rules, enemies
from rollkeep_plugins.uprising.rules.basics.banes import banes_of
from rollkeep_plugins.uprising.rules.basics.chapters import end_phase
from rollkeep_plugins.uprising.rules.on_map import rearranging, view
from rollkeep_plugins.uprising.rules.on_map.hexes import adjacent, capital, distance, sea_towers
from rollkeep_plugins.uprising.rules.on_map.library import choose_card, rule_text
from rollkeep_plugins.uprising.rules.on_map.pieces import choose_hex, defenders, described, sides_at
from rollkeep_plugins.uprising.rules.on_map.placing import CARDS, add_enemy_piece, choose_target, new_enemies
from rollkeep_plugins.uprising.state import MAX_THREAT, Ctx, Enemy, PieceKind, State


def events_question(ctx: Ctx) -> Question:
    """Once the library gives its text, everyone can read what it does."""
    if not ctx.state.event:
        return Question(events, "Draw this chapter's Event, and enter what it does.", by=KEEPER)
    event = ctx.cards.get(EVENT, ctx.state.event)
    prompt = f"Enter anything that is left of the Event, and go on. {rule_text(event) or f'It is {event.name}.'}"
    return Question(events, prompt, by=ANYONE if event.text else KEEPER, fact=True)


@menu("events.resolve")
def events(ctx: Ctx) -> Iterator[Action]:
    """What is likeliest comes first."""
    draw, go_on = Action("Draw an Event", _draw_event), Action("Next phase", end_phase)
    yield go_on if ctx.state.event else draw
    yield from new_enemies(ctx.state)
    yield Action("Threat", _change_threat, why_not="" if ctx.state.enemies else "No enemy is in play.")
    yield Action("Place pieces", rearranging.place)
    yield APPLY_EFFECT
    yield draw if ctx.state.event else go_on


def _draw_event(ctx: Ctx) -> Reply:
    chapter = ctx.state.chapter
    name = choose_card(ctx, EVENT, lambda card: card.fields.get("chapter", chapter) == chapter)
    ctx.cards.remember(EVENT, name, chapter=chapter)
    ctx.cards.show(name, kind=EVENT)
    ctx.state.event = name
    headline = ctx.recap(f"The Event is {name}.")
    card_text.play_event(ctx, ctx.cards.get(EVENT, name))
    return Reply(headline)


def _change_threat(ctx: Ctx) -> None:
    """Of several at once, which Events often ask for."""
    things = {str(each): each for each in ctx.state.enemies[:25]}
    names = ctx.choose("whose Threat", "Whose Threat changes?", list(things), picks=(1, len(things)))
    box = Field("by", "Threat gained (negative for damage)", low=-MAX_THREAT, high=MAX_THREAT, example="1")
    by = ctx.fill_in("threat", f"By how much, for {listed(names)}?", "Enter the change", [box])["by"]
    for name in names:
        ctx.say(enemies.change_threat(ctx, things[name], by).headline)


def activation_questions(ctx: Ctx) -> Iterator[Question]:
    """One enemy at a time. One that faces a fight waits for it, and the rest move on."""
    if not (free := _free_to_move(ctx.state)):
        return
    cards = {enemy.name: ctx.cards.get(CARDS[enemy.side], enemy.name).fields for enemy in free}
    if free[1:] and not (core_rules.holds(ctx, "lowest_first") and all("initiative" in c for c in cards.values())):
        yield Question(activations, "Which enemy activates next?", by=KEEPER)
    else:
        enemy = min(free, key=lambda enemy: cards[enemy.name].get("initiative", 0))
        yield Question(moves, _where_to(ctx, enemy), arguments={"name": enemy.name}, by=KEEPER, picture="map")


def _free_to_move(state: State) -> list[Enemy]:
    return [e for e in state.enemies if e.activations and not defenders(state, e.at) and len(sides_at(state, e.at)) < 2]


def _where_to(ctx: Ctx, enemy: Enemy) -> str:
    target = f", with its Target at {enemy.target}" if enemy.target else ""
    prompt = f"{enemy} activates at {enemy.at}{target}. Where do the rules send it?"
    texts = [ctx.cards.get(CARDS[enemy.side], enemy.name), *(ctx.cards.get(BANE, b.name) for b in banes_of(ctx, enemy))]
    return " ".join(filter(None, [prompt, *map(rule_text, texts[:3])]))


def _ways(state: State, enemy: Enemy) -> dict[str, str]:
    """Where it could step, with those that bring it nearer its Target first."""
    cells = adjacent(state, enemy.at)
    if state.rules.capital == "nethersea" and enemy.side == "empire":
        if enemy.at == capital(state):
            return described(state, sea_towers(state) or cells)
        if state.hexes[enemy.at].sea_tower:
            cells = [cell for cell in state.hexes if cell != enemy.at]
    gap = {cell: distance(state.rings, cell, enemy.target or enemy.at) for cell in (enemy.at, *cells)}
    return described(state, sorted(cells, key=gap.__getitem__), [cell for cell in cells if gap[cell] < gap[enemy.at]])


@menu("nemesis.activate_chosen")
def activations(ctx: Ctx) -> Iterator[Action]:
    for enemy in _free_to_move(ctx.state):
        yield Action(enemy.name, moves, enemy.name, prompt=_where_to(ctx, enemy), picture="map")


@menu("nemesis.activate")
def moves(ctx: Ctx, name: str) -> Iterator[Action]:
    enemy = next(enemy for enemy in ctx.state.enemies if enemy.name == name)
    yield from (Action(label, _activate, enemy, cell) for cell, label in _ways(ctx.state, enemy).items())
    yield Action("Stays", _activate, enemy, enemy.at)
    yield Action("Elsewhere", _activate, enemy, "")


def _activate(ctx: Ctx, enemy: Enemy, to: str) -> Reply:
    state, start = ctx.state, enemy.at
    to = to or choose_hex(ctx, f"Where does {enemy} go?", state.hexes)
    enemy.at, enemy.activations = to, enemy.activations - 1
    news = f"{enemy} stays at {start}" if to == start else f"{enemy} moves from {start} to {to}"
    piece: PieceKind = "garrison" if enemy.side == "empire" else "curse"
    if core_rules.holds(ctx, f"leaves_{piece}"):
        news += f", leaving a {piece.title()}"
        add_enemy_piece(ctx, piece, start)
    if enemy.at == enemy.target != capital(state):
        ctx.then(choose_target, name=enemy.name)
    return Reply(ctx.recap(f"{news}."), view.picture(state))
