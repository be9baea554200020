"""A program that runs a tournament over HTTP, and an independent calculation of its standings."""

from fractions import Fraction

from tests.club.keeper import Keeper
from tests.server.client import Client


class Organiser(Client):
    def __init__(self, server, tournament_id, token=None):
        super().__init__(server, tournament_id, token)
        self.id = tournament_id
        self.path = f"/club/tournaments/{tournament_id}"

    def tournament(self):
        return self.get().raise_for_status().json()

    def send(self, do, seen=None, **details):
        seen = self.tournament()["version"] if seen is None else seen
        return self.post("/edits", do=do, seen=seen, **details)

    def edit(self, do, **details):
        return self.send(do, **details).raise_for_status().json()

    def keeper(self, number, table):
        """Return a client with a table's own key. The round and the table count from 1."""
        keys = self.get("/keys").raise_for_status().json()["keys"]
        return Keeper(self.server, f"{self.id}-{number}-{table}", keys[number - 1][table - 1])


def start_tournament(server, game, players, rounds, **fields):
    body = {"game": game, "players": players, "rounds": rounds, **fields}
    opened = server.http.post("/club/tournaments", json=body).raise_for_status().json()
    return Organiser(server, opened["id"], opened["token"])


def expected_standings(tables, missed=None):
    """Return each player's rank, points, score and share of wins, by docs/club.md.

    `tables` has a dict of scores by player for each table, and `missed` counts rounds by player.
    """
    figures = {}
    for player in set().union(*tables):
        theirs = [table for table in tables if player in table]
        leads = [
            table[player] - table[other] for table in theirs for other in table.keys() - {player}
        ]
        halves = sum(2 if lead > 0 else 1 if lead == 0 else 0 for lead in leads)
        rounds = len(theirs) + (missed or {}).get(player, 0)
        score = sum(table[player] for table in theirs)
        wins = sum(table[player] == max(table.values()) for table in theirs)
        figures[player] = (
            Fraction(halves, 2 * rounds),
            Fraction(score, len(theirs)),
            Fraction(wins, len(theirs)),
        )
    return {
        player: (1 + sum(other > own for other in figures.values()), *map(float, own))
        for player, own in figures.items()
    }
