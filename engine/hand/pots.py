"""Uncalled chips, the main pot and side pots."""

from dataclasses import replace

from engine.hand.state import Hand, Player, Pot


def collect_bets(hand: Hand) -> Hand:
    """End a betting round: give back what nobody matched, and sweep the rest into the middle."""
    second_highest = sorted(player.bet for player in hand.players)[-2]
    # Blinds folded to a shorter all-in can exceed what any live player is able to win.
    winnable = max(player.paid for player in hand.players if not player.folded)
    all_in = not any(player.can_bet for player in hand.players)
    players, uncalled = [], list(hand.uncalled)
    for position, player in enumerate(hand.players):
        back = max(0, player.bet - second_highest, player.paid - winnable if all_in else 0)
        if back:
            uncalled.append((position, back))
        players.append(
            Player(
                stack=player.stack + back,
                paid=player.paid - back,
                dead=player.dead,
                folded=player.folded,
                last=player.last,
            )
        )
    return replace(
        hand,
        players=tuple(players),
        uncalled=tuple(uncalled),
        bet_to_match=0,
        full_raise=hand.setup.smallest_bet,
    )


def pots(hand: Hand) -> tuple[Pot, ...]:
    """The pots from finished betting rounds, the main pot first. Only an all-in caps a pot."""
    swept = [player.paid - player.bet for player in hand.players]
    caps = {
        position: max(swept) if player.stack or player.bet else swept[position]
        for position, player in enumerate(hand.players)
        if not player.folded
    }
    found = []
    below, dead = 0, sum(player.dead for player in hand.players)
    for cap in sorted(set(caps.values())):
        chips = dead + sum(min(paid, cap) - min(paid, below) for paid in swept)
        if chips:
            found.append(Pot(chips, tuple(position for position in caps if caps[position] >= cap)))
        below, dead = cap, 0
    return tuple(found)
