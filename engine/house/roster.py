"""Who the house players are. Their ids are negative, so no person's id can clash with one."""

from dataclasses import dataclass

from engine.house.styles import DEFAULT_STYLE, Style


@dataclass(frozen=True, slots=True)
class HousePlayer:
    name: str
    style: Style


# In seating order: a small table gets different styles, and the lively ones.
_ROSTER = {
    -1: HousePlayer("Cobalt", DEFAULT_STYLE),
    -2: HousePlayer("Cyclone", Style.WILD),
    -3: HousePlayer("Limpet", Style.STUBBORN),
    -4: HousePlayer("Magpie", Style.TRICKY),
    -5: HousePlayer("Tortoise", Style.CAREFUL),
    -6: HousePlayer("Anvil", Style.STEADY),
    -7: HousePlayer("Walrus", Style.STUBBORN),
    -8: HousePlayer("Gecko", Style.TRICKY),
}
HOUSE_IDS = tuple(_ROSTER)


def house_player(player_id: int) -> HousePlayer:
    if player_id not in _ROSTER:
        raise ValueError(f"House players have the ids -1 to {HOUSE_IDS[-1]}, not {player_id}.")
    return _ROSTER[player_id]
