"""Sitting out and coming back."""

from engine.deal import PlayerId
from engine.errors import Refusal
from engine.table.draft import Draft
from engine.table.state import Table


def require_welcome(table: Table, player: PlayerId) -> None:
    if player in table.kicked:
        raise Refusal("The host removed you from this table. `/poker open` starts your own.")


def sit_out(draft: Draft, player: PlayerId) -> None:
    """From the next hand on; the present one is still the player's to play."""
    require_welcome(draft.table, player)
    if draft.seat(player).leaving and draft.table.tournament is None:
        raise Refusal("You are leaving after this hand. Press **Join** to stay.")
    if draft.seat(player).out_since is not None:
        raise Refusal("You are already sitting out. Press **I'm back** to play again.")
    draft.change_seat(player, out_since=draft.now)


def _out_since(draft: Draft, player: PlayerId) -> float:
    out_since = draft.seat(player).out_since
    return draft.now if out_since is None else out_since


def go_away(draft: Draft, player: PlayerId) -> None:
    """Sit out at once and for all to see: what is left of the hand is checked or folded."""
    draft.change_seat(player, away=True, leaving=False, out_since=_out_since(draft, player))


def slip_away(draft: Draft, player: PlayerId) -> None:
    """Give up a tournament hand. The others learn of it only when it is folded or over."""
    draft.change_seat(player, leaving=True, plan=None, out_since=_out_since(draft, player))


def come_back(draft: Draft, player: PlayerId) -> None:
    require_welcome(draft.table, player)
    seat = draft.seat(player)
    if seat.out_since is None and not seat.leaving:
        raise Refusal("You are already in the game. `/poker sit-out` takes a break.")
    if not seat.stack:
        raise Refusal("You are out of chips. Press **Rebuy** to play again.")
    draft.change_seat(player, out_since=None, away=False, leaving=False, timeouts=0)
