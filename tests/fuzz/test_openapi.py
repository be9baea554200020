"""Schemathesis, on the server's own description. `-s` shows how far each route was reached."""

import json
from collections import Counter
from http import HTTPStatus

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    negative_data_rejection,
    response_schema_conformance,
    status_code_conformance,
)

from tests.fuzz.mangler import Mangler
from tests.fuzz.settings import SEED, TIMES
from tests.server.client import Client, eventually, sit_together

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
STAGES = ("waiting", "playing", "over")
# These need a player who is away.
HANDING_OVER = ("/api/tables/{table_id}/hand-over", "/api/tables/{table_id}/take-over")


def cases_for(operation, mode, count):
    """Draw all the cases before any is sent, since Hypothesis expects no table to change."""
    cases = []

    @seed(SEED)
    @settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def draw(case):
        cases.append(case)

    draw()
    return cases


class Tables:
    """Real tables at every stage, and the values that mean something at them."""

    def __init__(self, server, luck):
        self._server, self._luck = server, luck
        self._menu = server.http.get("/api/games").json()
        self._kept, self._hosts = {}, []

    def at_stage(self, stage):
        """Return the host, the invite, and the table as the host sees it."""
        if stage not in self._kept or self._luck.random() < 0.1:
            self._kept[stage] = self._open(stage)
        while True:
            host, invite = self._kept[stage]
            answer = host.get()
            if answer.status_code != HTTPStatus.NOT_FOUND:
                table = answer.raise_for_status().json()
                if stage_of(table) == stage:
                    return host, invite, table
            self._kept[stage] = self._open(stage)

    def _open(self, stage):
        if stage == "deserted":
            # Many are opened at once, so that their guests are all away after one wait.
            self._hosts = self._hosts or [
                sit_together(self._server, "shuanglu", 2)[0] for _ in range(20)
            ]
            host = self._hosts.pop(0)
            eventually(lambda: stage_of(host.table()) == stage)
            return host, host.post("/hand-over", seat=1).raise_for_status().json()["invite"]
        if stage == "over":
            opened = self._server.open_table("ta-gou-ta-doi", options={"deals": 1})
        elif stage == "waiting":
            opened = self._server.open_table("heaven-nine", seats=["human"] * 4)
        else:
            opened = self._server.open_table(self._luck.choice(self._menu["games"])["name"])
        host = Client(self._server, opened["id"], opened["token"])
        if stage == "over":
            host.play_deal()
        elif stage == "playing":
            host.act(host.decision())
            host.prompt()
        return host, opened["invite"]

    def values(self, path, invite, table):
        """By the name of a body's field."""
        choice, menu = self._luck.choice, self._menu
        prompt = table["prompt"] or {"id": 1, "actions": ["pass"]}
        game = choice(menu["games"])
        return {
            "game": game["name"],
            "options": {"rules": choice(game["rule_sets"])},
            "name": choice(["Mei", "文", None]),
            "seats": None,
            "pace": choice(menu["paces"]),
            "turn_seconds": choice([None, 600]),
            "claim_seconds": choice([None, 1]) if game["has_claims"] else None,
            "hints": choice([False, True]),
            "invite": invite,
            "seat": len(table["players"]) - 1,
            "level": choice(menu["levels"]),
            "phrase": choice(menu["phrases"]),
            "prompt": table["take_back"] if path.endswith("take-back") else prompt["id"],
            "action": choice(prompt["actions"]),
        }


def stage_of(table):
    """Return a table's stage, or None if it is in play and of no more use."""
    if table["status"] != "playing":
        return table["status"]
    if table["players"][-1]["away"]:
        return None if table["hand_overs"] else "deserted"
    return "playing" if table["prompt"] and table["take_back"] else None


def is_json(value):
    try:
        return bool(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError, RecursionError):
        return False


def bring_to_a_table(case, tables, stage, luck, *, realism):
    """Each field of the body is real with this chance, and otherwise as it was drawn."""
    host, invite, table = tables.at_stage(stage)
    if "table_id" in (case.path_parameters or {}) and luck.random() < max(realism, 0.85):
        case.path_parameters["table_id"] = table["id"]
    if luck.random() < max(realism, 0.85):
        case.headers = {**(case.headers or {}), **host.headers}
    if realism == 1:
        case.headers.pop("idempotency-key", None)
    if realism and isinstance(case.body, dict):
        values = tables.values(case.path, invite, table)
        for name in sorted(case.body.keys() & values.keys()):
            if luck.random() < realism:
                case.body[name] = values[name]
            elif luck.random() < 0.5 and is_json(damaged := luck.value(values[name])):
                case.body[name] = damaged


def test_the_server_does_as_its_description_says(server):
    fuzz(server, lambda path: path not in HANDING_OVER, STAGES, "playing")


def test_it_does_so_for_the_seat_of_a_player_who_is_away(seeded_server, tmp_path):
    with seeded_server(tmp_path, "--away-after=1") as server:
        fuzz(server, HANDING_OVER.__contains__, ["deserted"], "deserted")


def fuzz(server, is_wanted, stages, stage_for_bad_bodies):
    """Send drawn requests to each route that is wanted. Each must succeed at least once."""
    schema = schemathesis.openapi.from_dict(server.http.get("/openapi.json").json())
    luck = Mangler("openapi")
    tables = Tables(server, luck)
    session = requests.Session()
    session.trust_env = False

    def status_of(case, checks):
        response = case.call(base_url=server.address, session=session)
        case.validate_response(response, checks=checks)
        if response.status_code >= 400:
            assert set(response.json()) == {"code", "values", "detail"}
            assert response.json()["detail"].isprintable()
        return response.status_code

    unreached = []
    operations = [result.ok() for result in schema.get_all_operations()]
    for operation in (each for each in operations if is_wanted(each.path)):
        statuses = Counter()
        for number, case in enumerate(cases_for(operation, GenerationMode.POSITIVE, 15 * TIMES)):
            stage = stages[number % len(stages)]
            bring_to_a_table(case, tables, stage, luck, realism=1 if number % 5 < 3 else 0.5)
            statuses[status_of(case, CHECKS)] += 1
        if operation.body:
            for case in cases_for(operation, GenerationMode.NEGATIVE, 8 * TIMES):
                bring_to_a_table(case, tables, stage_for_bad_bodies, luck, realism=0)
                statuses[status_of(case, [*CHECKS, negative_data_rejection])] += 1
        print(operation.label, dict(sorted(statuses.items())))
        if min(statuses) >= 300:
            unreached.append(operation.label)
    assert unreached == [], "give these routes' fields real values in Tables.values"
    assert server.logged() == ""


def test_every_answer_is_described_and_every_refusal_is_ours(server):
    for path in server.http.get("/openapi.json").json()["paths"].values():
        for operation in path.values():
            schemas = {
                status: response["content"]["application/json"]["schema"]
                for status, response in operation["responses"].items()
            }
            assert schemas.pop("4XX") == {"$ref": "#/components/schemas/Refused"}
            assert set(schemas) in ({"200"}, {"201"})
            assert all(schemas.values()), operation["operationId"]


def test_the_description_says_which_routes_a_spectator_may_read(server):
    opened = server.open_table("shuanglu")
    for path, operations in server.http.get("/openapi.json").json()["paths"].items():
        if "get" in operations:
            needs_no_token = {} in operations["get"].get("security", [{}])
            answer = server.http.get(path.format(table_id=opened["id"]))
            assert answer.status_code == (200 if needs_no_token else 401)
