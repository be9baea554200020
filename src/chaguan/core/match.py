"""A run of deals with a running score. Each game supplies the next deal and the end."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from chaguan.core.action import Action
from chaguan.core.chance import Chance, read_seed
from chaguan.core.deal import Deal, Move
from chaguan.core.errors import IllegalAction, InvalidInput
from chaguan.core.game import Game
from chaguan.core.options import read_options
from chaguan.core.record import read_players, write_record
from chaguan.core.standing import Standing, deals_won
from chaguan.core.state import State
from chaguan.core.text import quote
from chaguan.core.view import View


class Match:
    """Like a state, a match never changes: `play` and `next_deal` return a new one.

    With a seed, every deal follows from it. Without, each deal takes a fresh secret seed.
    """

    def __init__(self, game: Game, seed: int | None = None, **options: Any) -> None:
        if not isinstance(game, Game):
            raise InvalidInput("not-a-game", value=quote(game))
        for name in options.keys() & game.options.keys():
            raise InvalidInput("rule-option-misplaced", name=name)
        self.game = game
        self.options = read_options(game.rulebook.match_options, options)
        self.deals: tuple[Deal, ...] = ()
        self.players: tuple[str, ...] | None = None
        self._seed = None if seed is None else read_seed(seed)
        bank_option = game.rulebook.bank_option
        self._banked: tuple[int, ...] = (self.options[bank_option] if bank_option else 0,) * (
            game.num_seats
        )
        self._begin(self._fresh_deal(None))

    @property
    def state(self) -> State:
        """The deal on the table."""
        return self._state

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's bank, with every payment so far."""
        if self._playing is None:
            return self._banked
        return _added(self._banked, self._state.scores)

    @property
    def is_over(self) -> bool:
        return self._standing.is_over

    @property
    def between_deals(self) -> bool:
        """The deal on the table is finished, and the match is not."""
        return self._playing is None and not self.is_over

    def play(self, seat: int, action: Action | str) -> Self:
        if self._playing is None:
            raise IllegalAction("match-over" if self.is_over else "deal-over")
        legal = self._state.read_action(seat, action)
        state = self._state.play(seat, legal)
        deal = replace(self._playing, moves=(*self._playing.moves, Move(int(seat), legal.text)))

        after = copy.copy(self)
        after._state = state
        after._playing = deal
        if state.is_over:
            luck = deal.luck._replace(throws=state.throws_made())
            after._finish(replace(deal, luck=luck, winner=state.winner, scores=state.scores))
        return after

    def next_deal(self, seed: int | None = None) -> Self:
        """The match with its next deal on the table, from `seed` if one is given."""
        if not self.between_deals:
            raise IllegalAction("match-over" if self.is_over else "deal-not-over")
        return self.redealt(seed)

    def view(self, seat: int | None) -> View:
        """The deal's view, with the totals and what is left to play."""
        return replace(self._state.view(seat), totals=self.totals, match=self._standing)

    def to_record(self, players: Sequence[str] | None = None) -> dict[str, Any]:
        """The finished deals, as a dict for JSON."""
        names = self.players if players is None else read_players(players, self.game.num_seats)
        return write_record(self.game, self.options, names, self.deals)

    def redealt(self, seed: int | None) -> Self:
        """The match with a new deal on the table, in place of any that is unfinished."""
        return self.with_deal(self._fresh_deal(seed))

    def with_deal(self, deal: Deal) -> Self:
        """The match with this deal's luck and conditions on the table, and no move made."""
        after = copy.copy(self)
        after._begin(Deal(deal.revision, deal.luck, deal.conditions))
        return after

    def with_result(self, deal: Deal) -> Self:
        """The match with a stored deal counted as it stands, unchecked."""
        after = copy.copy(self)
        after._finish(deal)
        return after

    def _fresh_deal(self, seed: int | None) -> Deal:
        if seed is None and self._seed is not None:
            seed = Chance(self._seed, f"deal {len(self.deals) + 1}").seed()
        seed = read_seed(seed)
        rulebook = self.game.rulebook
        settled = rulebook.next_conditions(self.game, self.options, self.deals)
        conditions = rulebook.conditions(self.game, seed, settled)
        return Deal(rulebook.revision, rulebook.luck(self.game, seed), conditions)

    def _begin(self, deal: Deal) -> None:
        self._state = self.game.rulebook.start(self.game, deal.luck, deal.conditions)
        self._playing: Deal | None = deal
        self._standing = self._stand(deal_number=len(self.deals) + 1)

    def _finish(self, deal: Deal) -> None:
        self._playing = None
        self.deals = (*self.deals, deal)
        self._banked = _added(self._banked, deal.scores)
        self._standing = self._stand(deal_number=len(self.deals))

    def _stand(self, deal_number: int) -> Standing:
        left, unit, ranking = self.game.rulebook.progress(self.options, self.deals, self._banked)
        leaders = tuple(seat for seat, rank in enumerate(ranking) if rank == max(ranking))
        return Standing(
            options=self.options,
            deal=deal_number,
            left=max(left, 0),
            unit=unit,
            wins=deals_won(self.deals, self.game.num_seats),
            past_scores=tuple(deal.scores for deal in self.deals),
            is_over=left <= 0,
            winners=leaders if left <= 0 else (),
        )

    def _identity(self) -> tuple[object, ...]:
        return self.game, self.options, self.deals, self._playing

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<Match of {self.game.name}, deal {self._standing.deal}, totals {self.totals}>"


def _added(totals: tuple[int, ...], scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(total + score for total, score in zip(totals, scores, strict=True))
