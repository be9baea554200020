"""The keys that data asks for: one for each game, rule set, option, tile, pattern and so on."""

import re
from pathlib import Path

from typer.main import get_command

import chaguan
from chaguan.bots import LEVELS
from chaguan.cli import app
from chaguan.club.sheet import kind_label_key, kinds_for
from chaguan.core.figures import label_key
from chaguan.core.match import all_options
from chaguan.games import GAMES, find_rulebook, load, open_match, sheet_rules_of, spec_of
from chaguan.games.heaven_nine.rules import options as heaven_nine_options
from chaguan.games.heaven_nine.rules import tiles as dominoes
from chaguan.games.heaven_nine.rules.scoring import BONUSES
from chaguan.games.mahjong import rule_sets as mahjong_rules
from chaguan.games.mahjong.hands import tiles
from chaguan.games.mahjong.rule_sets.base import CLAIM_RANKS
from chaguan.games.mahjong.rule_sets.hong_kong import FLOWER_WINS
from chaguan.games.mahjong.rule_sets.hong_kong_faan import FAAN
from chaguan.games.shuanglu.rules.options import SIDES
from chaguan.games.shuanglu.rules.scoring import tokens_by_kind
from chaguan.games.shuanglu.rules.variants import VARIANTS
from chaguan.games.ta_gou_ta_doi.rules import tiles as pieces
from chaguan.service.tables.auto_play import PACES
from chaguan.service.tables.presence import PHRASES


def declared_keys():
    keys = {*_commands(), *_mahjong(), *_heaven_nine(), *_shuanglu(), *_sheet_entries()}
    keys |= _each(["settings", "settings-about"], _switches())
    keys |= _each(["ta-gou-ta-doi.piece", "ta-gou-ta-doi.character"], pieces.COPIES)
    keys |= _each(["level", "level-about"], LEVELS) | _each(["pace"], PACES)
    keys |= _each(["phrase"], PHRASES) | _each(["command.score.wind"], range(4))
    keys |= _each(["bot-name"], range(4)) | _each(["notation"], ["take", "draw", "discard", "off"])
    keys |= {f"match.{unit}-left" for unit in ("deals", "dealers", "tokens", "wins")}
    keys |= _each(["json-kind"], [kind.__name__ for kind in (str, list, dict)])
    for game in GAMES:
        keys |= {*_game(game), *_how_to_play(game)}
    return keys


def _each(tables, names):
    return {f"{table}.{name}" for table in tables for name in names}


def _switches():
    """The settings that every table has, and the comforts that a game's index.js names."""
    yield from ["labels", "sound", "autoplay", "phrases", "buzz", "awake"]
    for index in Path(chaguan.__file__).parent.glob("games/*/web/index.js"):
        for names in re.findall(r"settings: \[(.*?)\]", index.read_text("utf-8"), re.DOTALL):
            yield from re.findall(r"[\w-]+", names)


def _game(game):
    rules, *others = find_rulebook(game).options
    yield from _each([game], ["name", "tagline", "deal", "next-deal", "notation", "example"])
    yield from _each([f"{game}.rules", f"{game}.rules-about"], rules.choices)
    yield from _each([game], ["chinese", "table.gestures"])
    yield from _each(["option", "option-about"], [rules.name])
    yield from (label_key(game, figure.name) for figure in spec_of(game).figures().figures)
    for option in others:
        words = [str(choice).lower() for choice in option.choices if type(choice) is not int]
        yield from _each(["option", "option-about"], [option.name])
        yield from _each(["choice"], words)
        yield from _each(["why-not"], option.refused_under.values())
        yield from _each(["option-section"], filter(None, [option.section]))


def _how_to_play(game):
    """Under each rule set, and then with each option changed in turn."""
    rulebook = find_rulebook(game)
    rules, *others = rulebook.options
    for name in rules.choices:
        usual = all_options(open_match(game, {"rules": name}))
        changes = [
            {option.name: value}
            for option in others
            if name not in option.refused_under
            for value in option.choices or [option.low]
        ]
        for change in [{}, *changes]:
            yield from (paragraph.key for paragraph in rulebook.how_to_play({**usual, **change}))


def _mahjong():
    flower_wins = [pattern.name for pattern in FLOWER_WINS.values()]
    carved = tiles.WIND_TILES + tiles.DRAGONS + tiles.FLOWERS
    yield from _each(["mahjong.tile"], tiles.KINDS + tiles.FLOWERS)
    yield from _each(["mahjong.character", "mahjong.corner"], carved)
    yield from _each(["mahjong.pattern"], [*FAAN, *flower_wins])
    yield from _each(["mahjong.pattern-about"], FAAN)
    yield from _each(["mahjong.pair", "mahjong.win-call"], mahjong_rules.RULE_SETS)
    yield from _each(["mahjong.call"], CLAIM_RANKS.keys() - {"win"})
    yield from _each(["notation"], [*CLAIM_RANKS, *tiles.NUMBERED_SUITS])
    yield from _each(["mahjong.role"], ["self-drawn", "discarder", "robbed", "onlooker"])
    yield from _each(["event.mahjong.barred"], ["too-small", "passed"])
    yield from _each(["mahjong.spoken-rank"], range(1, 10))
    yield from _each(["mahjong.wind"], range(tiles.SEATS))
    yield from _each(["mahjong.round-wind"], tiles.WINDS)


def _heaven_nine():
    yield from _each(["heaven-nine.tile", "heaven-nine.corner"], dominoes.COPIES)
    for rules in heaven_nine_options.RULE_SETS.values():
        yield from _each(["heaven-nine.ending"], [*rules.endings, *BONUSES])
    yield from _each(["heaven-nine.ending"], ["supreme-six", "thin-chicken-six", "caught-six"])
    yield from _each(["heaven-nine.verb"], ["play", "discard"])
    shapes = [f"{scholars}-{knights}" for scholars in range(3) for knights in range(3)]
    yield from _each(["heaven-nine.shape"], {*shapes, "catching"} - {"0-0"})


def _shuanglu():
    cards = ["shuanglu.meaning", "shuanglu.attested", "shuanglu.inferred", "shuanglu.ours"]
    yield from _each(cards, VARIANTS)
    yield from _each(["shuanglu.side", "shuanglu.letter"], SIDES)
    yield from _each(["shuanglu.seat"], range(len(SIDES)))
    for variant in VARIANTS.values():
        yield f"shuanglu.region.{variant.region}"
        yield f"shuanglu.difficulty.{variant.difficulty}"
        yield f"notation.{variant.waiting_place}"
        yield from _each(["shuanglu.gain"], tokens_by_kind(variant))
        yield from _each(["shuanglu.gain"], [variant.pattern.name] if variant.pattern else [])


def _sheet_entries():
    yield from _each(["entry.field"], ["note", "title"])
    for name in GAMES:
        for rules in find_rulebook(name).options[0].choices:
            game = load(name, rules=rules)
            fields = [*sheet_rules_of(game).first_fields]
            for kind in kinds_for(game):
                yield kind_label_key(game, kind.name)
                fields += kind.fields
            for field in fields:
                yield f"entry.field.{field.name}"
                yield from _each([field.words], field.choices)
                yield from _each(["entry.nobody"], [field.name] * field.is_optional)
                yield from _each(["entry.only-if"], [field.name] * bool(field.only_if))


def _commands():
    main = get_command(app)
    for name, command in {"chaguan": main, **main.commands}.items():
        parameters = {parameter.name for parameter in command.params} - {"language"}
        values = filter(None, (parameter.metavar for parameter in command.params))
        yield from _each([f"command.{name}"], ["usage", "about", *parameters])
        yield from _each(["command.value"], values)
