"""The public surface, pinned in golden/surface.txt. Nothing there may be taken away.

After adding to the surface, write the file again with `python -m tests.test_surface`.
"""

import inspect
from importlib import import_module
from pathlib import Path

from typer.main import get_command

import chaguan
from chaguan import arena, club, coach, envs
from chaguan.arena.result import Score, Thinking
from chaguan.cli import app
from chaguan.club.seating import Round
from chaguan.core.deal import TakeBack
from chaguan.core.record import write_take_back
from chaguan.core.words import catalogue
from chaguan.games import GAMES, find_rulebook, folder_of
from chaguan.server import pages
from chaguan.server.routes import tables
from chaguan.service import wire
from chaguan.service.tables import messages
from chaguan.service.tables.choices import menu
from scripts.staging import as_pushed
from tests.playing import every_rule_set, golden_record, states_of_a_deal

SNAPSHOT = Path(__file__).with_name("golden") / "surface.txt"
DOCS = Path(__file__).parents[1] / "docs"
API_PAGES = [
    DOCS / f"{name}.md" for name in ("api", "arena", "calculator", "coach", "rl", "seating")
]

# Codes that only a person reads, and no program can catch.
UNSEEN = (
    "error.database.",
    "error.entry.",
    "error.files.",
    "error.learn.",
    "error.page.",
    "error.review.",
    "error.sheet.",
    "error.terminal.",
    "error.tournament.",
    "event.mahjong.false-win",
)
# `chaguan score --json` has a score sheet's checks of a Heaven-Nine deal.
SEEN_AFTER_ALL = (
    "error.entry.caught-won-none",
    "error.entry.ending-was-played",
    "error.entry.endings-clash",
    "error.entry.no-last-trick",
    "error.entry.set-paid-again",
    "error.entry.too-few-for-ending",
    "error.entry.too-few-for-sets",
    "error.entry.which-straight",
    "error.entry.winner-won-none",
)

MEMBERS = {
    chaguan.Game: "name options num_seats deal setup from_text sample_state",
    chaguan.State: "to_act is_over winner scores returns payments legal_actions play view to_text",
    chaguan.View: "to_json",
    chaguan.Match: "__init__ game options state totals is_over play next_deal view to_record",
    chaguan.Action: "verb tiles",
    chaguan.Bot: "choose",
    coach.Hint: "action value noise reason",
    coach.Note: "deal move view played best value reason loss noise is_mistake",
    arena.Playouts: "returns lengths",
    arena.Result: "game seed deals plays bots thinking to_json",
    Score: "name seats mean standard_error interval wins",
    Thinking: "name decisions median_ms p99_ms",
    envs.Environment: "action_text bot_action",
    Round: "tables byes",
}


def parameters(function):
    if not callable(function):
        return ""
    listed = inspect.signature(function).parameters.values()
    return f"({', '.join(str(p.replace(annotation=p.empty)) for p in listed)})"


def library():
    games = [import_module(f"chaguan.games.{folder_of(name).name}") for name in GAMES]
    for module in (chaguan, arena, club, coach, envs, *games):
        for name in module.__all__:
            exported = getattr(module, name)
            signature = "" if inspect.isclass(exported) else parameters(exported)
            yield f"{module.__name__}.{name}{signature}"
    for owner, names in MEMBERS.items():
        for name in names.split():
            member = getattr(owner, "__dataclass_fields__", {}).get(name) or getattr(owner, name)
            yield f"{owner.__name__}.{name}{parameters(member)}"


def keys_within(value, path):
    """The paths of all the keys in a JSON value."""
    if isinstance(value, list):
        for item in value:
            yield from keys_within(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in ("values", "options") or isinstance(item, list):
                yield from keys_within(item, f"{path}.{key}")


def games():
    for name in GAMES:
        rulebook = find_rulebook(name)
        yield f"setup {name}{parameters(rulebook.setup)}"
        for option in rulebook.options:
            yield from (f"option {name} {other}" for other in option.other_names)
            yield f"option {name} {option.name}={option.default}"
            yield from (f"choice {name} {option.name} {choice}" for choice in option.choices)
        yield from (f"choice {name} rules {other}" for other in rulebook.options[0].spellings)
    yield from keys_within(menu(), "menu")
    take_back = write_take_back(TakeBack(0, 0, ()))
    yield from keys_within({"take_backs": [take_back]}, "record.deals")
    for game in every_rule_set():
        record = golden_record(game)
        yield from keys_within(record, "record")
        yield from keys_within(chaguan.replay(record).view(0).to_json(), f"view {game.name}")
        state = next(states_of_a_deal(game, 1))
        yield from keys_within(state.view(state.to_act[0]).guide(), f"prompt {game.name}")


def codes():
    for key in catalogue():
        is_singular = key.endswith("-one") and key.removesuffix("-one") in catalogue()
        is_seen = key in SEEN_AFTER_ALL or not key.startswith(UNSEEN)
        if key.startswith(("event.", "error.")) and is_seen and not is_singular:
            yield key.replace(".", " ", 1)


def server_and_commands():
    for part in (pages, tables):
        for route in part.router.routes:
            if route.path.startswith("/api") or route.path in ("/", "/t/{table_id}"):
                yield f"route {' '.join(getattr(route, 'methods', ['WS']))} {route.path}"
    for module in (messages, wire):
        for name, model in vars(module).items():
            if inspect.isclass(model) and model.__module__ == module.__name__:
                yield from (f"body {name}.{field}" for field in getattr(model, "model_fields", ()))
    yield from (f"phrase {phrase}" for phrase in menu()["phrases"])
    shown = as_pushed(chaguan.load("shuanglu").deal(seed=1, first="white"))
    yield from keys_within(shown | {"view": None, "in_brief": None}, "table")
    main = get_command(app)
    for name, command in {"": main, **main.commands}.items():
        for parameter in command.params:
            yield " ".join(f"command chaguan {name} {' '.join(parameter.opts)}".split())


def surface():
    return sorted({*library(), *games(), *codes(), *server_and_commands()})


def test_the_surface_is_the_pinned_one():
    found, pinned = set(surface()), set(SNAPSHOT.read_text(encoding="utf-8").splitlines())
    assert sorted(pinned - found) == [], "programs may rely on these, so they must stay"
    assert sorted(found - pinned) == [], "pin these with `python -m tests.test_surface`"


def test_the_api_page_names_all_of_it():
    page = "".join(path.read_text(encoding="utf-8") for path in API_PAGES)
    names = [line.partition("(")[0].rpartition(".")[2] for line in library()]
    names += [line.split()[-1] for line in server_and_commands() if " --" in line]
    routes = [line.split()[-1] for line in server_and_commands() if line.startswith("route ")]
    names += [route.replace("{table_id}", "{id}") for route in routes]
    assert [name for name in names if name != "__init__" and name not in page] == []


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(surface()) + "\n", encoding="utf-8")
