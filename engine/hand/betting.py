"""Who acts, what they may do, and what it costs. `options` is the one source of legality."""

from dataclasses import dataclass, replace
from fractions import Fraction

from engine.errors import Refusal
from engine.hand.state import Action, Hand, Move, Player


@dataclass(frozen=True, slots=True)
class Options:
    """What the player to act may do. Folding is always allowed."""

    position: int
    to_call: int
    """Zero means that checking is free. Never more than the stack."""
    stack: int
    bet_to_match: int
    pot: int
    min_raise_to: int | None
    """None when this player may not bet or raise."""
    max_raise_to: int | None

    @property
    def check_or_call(self) -> Action:
        return Action(Move.CALL if self.to_call else Move.CHECK, self.position)

    @property
    def check_or_fold(self) -> Action:
        return Action(Move.FOLD if self.to_call else Move.CHECK, self.position)

    @property
    def all_in(self) -> Action | None:
        """The action that puts in the whole stack, if there is one."""
        if self.max_raise_to is not None:
            return Action(Move.RAISE, self.position, self.max_raise_to)
        return self.check_or_call if self.to_call == self.stack else None

    def pot_raise_to(self, share: Fraction) -> int:
        """The total that calls and then raises by this share of the pot. It may be out of range."""
        return self.bet_to_match + int((self.pot + self.to_call) * share)


def price_of_call(hand: Hand, position: int) -> int:
    player = hand.players[position]
    return min(hand.bet_to_match - player.bet, player.stack)


def _why_no_raise(hand: Hand, position: int) -> str | None:
    player = hand.players[position]
    if player.bet + player.stack <= hand.bet_to_match:
        return "Calling takes your whole stack, so you can only call or fold."
    if player.acted_at is not None and hand.bet_to_match - player.acted_at < hand.full_raise:
        return "An all-in short of a full raise does not reopen the betting. Call or fold."
    for other_position, other in enumerate(hand.players):
        could_call_more = not other.folded and other.bet + other.stack > hand.bet_to_match
        if could_call_more and other_position != position:
            return None
    return "Nobody is left who could call a raise. Call or fold."


def options(hand: Hand) -> Options | None:
    """The legal actions, or None when nobody is to act."""
    position = hand.to_act
    if position is None:
        return None
    player = hand.players[position]
    smallest = largest = None
    if _why_no_raise(hand, position) is None:
        largest = player.bet + player.stack
        smallest = min(hand.bet_to_match + hand.full_raise, largest)
    to_call = price_of_call(hand, position)
    return Options(position, to_call, player.stack, hand.bet_to_match, hand.pot, smallest, largest)


def next_to_act(players: tuple[Player, ...], bet_to_match: int, after: int) -> int | None:
    """The next player with a decision to make, or None when the betting round is over."""
    if sum(not player.folded for player in players) < 2:
        return None
    with_chips = [position for position, player in enumerate(players) if player.can_bet]
    if len(with_chips) == 1:
        owes = players[with_chips[0]].bet < max(player.bet for player in players)
        return with_chips[0] if owes else None
    for position in sorted(with_chips, key=lambda position: position <= after):
        if players[position].acted_at is None or players[position].bet < bet_to_match:
            return position
    return None


def _check_raise(hand: Hand, legal: Options, raise_to: int) -> None:
    if legal.min_raise_to is None or legal.max_raise_to is None:
        raise Refusal(_why_no_raise(hand, legal.position))
    if type(raise_to) is not int:
        raise Refusal("Chips are whole numbers.")
    what = "raise is to" if hand.bet_to_match else "bet is"
    if raise_to < legal.min_raise_to:
        raise Refusal(
            f"The smallest {what} {legal.min_raise_to:,}, and all in is {legal.max_raise_to:,}."
        )
    if raise_to > legal.max_raise_to:
        raise Refusal(
            f"That is more than you have. The smallest {what} {legal.min_raise_to:,}, "
            f"and all in is {legal.max_raise_to:,}."
        )


def act(hand: Hand, action: Action) -> Hand:
    """Fold, check, call, bet or raise. `to_act` is None afterwards if that ended the round."""
    legal = options(hand)
    if legal is None:
        raise Refusal("Nobody is to act now.")
    position = legal.position
    if action.position != position:
        raise Refusal("It is not your turn.")
    player = hand.players[position]
    bet_to_match, full_raise, aggressor = hand.bet_to_match, hand.full_raise, hand.aggressor
    if action.move in (Move.BET, Move.RAISE):
        _check_raise(hand, legal, action.amount)
        cost = action.amount - player.bet
        done = Action(Move.RAISE if bet_to_match else Move.BET, position, action.amount)
        full_raise = max(full_raise, action.amount - bet_to_match)
        bet_to_match, aggressor = action.amount, position
    elif action.move is Move.CHECK and legal.to_call:
        raise Refusal(f"You cannot check: it is {legal.to_call:,} to call.")
    elif action.move is Move.CALL and not legal.to_call:
        raise Refusal("There is nothing to call. Check instead.")
    else:
        cost = legal.to_call if action.move is Move.CALL else 0
        done = Action(action.move, position, cost)
    player = Player(
        stack=player.stack - cost,
        bet=player.bet + cost,
        paid=player.paid + cost,
        dead=player.dead,
        folded=action.move is Move.FOLD,
        acted_at=bet_to_match,
        last=done,
    )
    players = (*hand.players[:position], player, *hand.players[position + 1 :])
    return replace(
        hand,
        players=players,
        to_act=next_to_act(players, bet_to_match, position),
        bet_to_match=bet_to_match,
        full_raise=full_raise,
        aggressor=aggressor,
        actions=(*hand.actions, done),
    )
