"""The ways that the program can play a combatant. Each is a few weights, which `ai` puts on a game's ideas."""

from msgspec import Struct


class Tactic(Struct, frozen=True, cache_hash=True):
    name: str
    help: str
    daring: float = 1.0  # what a move to a better range counts for; 0 never moves
    from_cover: float = 0.6  # and that again, if it means leaving cover
    thrift: float = 1.0  # how much ammunition matters
    nerve: float = 0.0  # once wounded, they flee at this vigor or less
    stubborn: bool = False  # they stay though they can hurt nobody
    manner: str = ""  # a game's own way of attacking
    wary: bool = True  # on a map, they take cover and watch doors
    at_random: bool = False


STANDARD = Tactic("standard", "Takes the action likeliest to put enemies down, and closes in when that pays")
RANDOM = Tactic(
    "random",
    "Takes any legal action against the enemy, mostly attacks: a baseline for the others",
    wary=False,
    at_random=True,
)
CAPTURE = Tactic("capture", "Closes in, grabs and binds", stubborn=True, wary=False)  # for a game that has holds
TACTICS = {
    tactic.name: tactic
    for tactic in (
        STANDARD,
        Tactic(
            "aggressive",
            "Closes in, leaves cover, spends ammunition and never flees",
            1.6,
            1.0,
            0.2,
            stubborn=True,
            wary=False,
        ),
        Tactic(
            "cautious", "Keeps its distance and its cover, saves ammunition, flees if badly hurt", 0.3, 0.02, 2, 0.6
        ),
        Tactic("hold-position", "Never moves, and waits for the enemy to come in reach", daring=0, stubborn=True),
        Tactic("flee-when-hurt", "Fights as standard does until wounded, then runs", nerve=1.0),
        RANDOM,
    )
}
