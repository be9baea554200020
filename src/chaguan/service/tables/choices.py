"""The games, rule sets and options on offer, from their declarations."""

from typing import Any

from chaguan.bots.warming import playable_levels
from chaguan.core.game import Rulebook
from chaguan.core.options import Option
from chaguan.core.words import say
from chaguan.games import GAMES, find_rulebook
from chaguan.service.tables.phrases import PHRASES
from chaguan.service.tables.timing import PACES


def menu() -> dict[str, Any]:
    games = [_game(find_rulebook(name)) for name in GAMES]
    levels = playable_levels()
    return {"games": games, "levels": levels, "paces": list(PACES), "phrases": list(PHRASES)}


def _game(rulebook: Rulebook) -> dict[str, Any]:
    options = [_option(option, "rule") for option in rulebook.rule_options]
    options += [_option(option, "match") for option in rulebook.match_options]
    return {
        "name": rulebook.name,
        "title": say(f"{rulebook.name}.name"),
        "seats": rulebook.seats,
        "has_claims": rulebook.has_claims,
        "rule_sets": next(option["choices"] for option in options if option["name"] == "rules"),
        "options": options,
        "quick_options": dict(rulebook.quick_match),
        "first_rules": dict(rulebook.first_rules),
        "exhibits": list(rulebook.exhibits()),
    }


def _option(option: Option, scope: str) -> dict[str, Any]:
    return {
        "name": option.name,
        "scope": scope,
        "about": say(f"option-about.{option.name}"),
        "default": option.default,
        "choices": list(option.choices) or None,
        "range": None if option.choices else [option.low, option.high],
        "may_be_unlimited": option.may_be_unlimited,
        "default_under": [
            {"option": other, "value": value, "default": default}
            for other, defaults in option.default_under.items()
            for value, default in defaults.items()
        ],
        "refused_under": list(option.refused_under),
        "idle_under": list(option.idle_under),
        "instead_of": option.instead_of,
        "needs": option.needs,
        "section": option.section,
    }
