"""Whether a deal's luck is what its seed gives, so that nobody can have chosen it."""

from chaguan.core.errors import IllegalAction
from chaguan.core.match import Match, finished_deals


def follows_from_its_seed(match: Match, place: int) -> bool:
    """For the finished deal at this place: its lots, its tiles and every throw."""
    game, deals = match.game, finished_deals(match)
    deal, rulebook = deals[place], game.rulebook
    seed = deal.luck.seed
    settled = rulebook.next_conditions(game, match.options, deals[:place])
    stored = rulebook.start(game, deal.luck, deal.conditions)
    fair = rulebook.start(game, rulebook.luck(game, seed), rulebook.conditions(game, seed, settled))
    if fair.to_text() != stored.to_text():
        return False
    try:
        for move in deal.moves:
            fair, stored = fair.play(*move), stored.play(*move)
    except IllegalAction:
        return False
    # A match that ends in the middle of a game leaves its last throw unplayed, and unrecorded.
    count = len(deal.luck.throws)
    return fair.throws_made()[:count] == stored.throws_made()[:count]
