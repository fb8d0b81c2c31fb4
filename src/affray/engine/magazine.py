"""Ammunition counted round by round."""

from msgspec.structs import replace

from affray.errors import Illegal
from affray.values import Value


class Magazine(Value, frozen=True):
    size: int
    loaded: int
    spare: int | None = None  # rounds; None is as many as wanted

    def spend(self, rounds: int) -> "Magazine":
        # The referee may have emptied it since the attack was declared.
        return Magazine(self.size, max(0, self.loaded - rounds), self.spare)

    def refilled(self) -> "Magazine":
        if self.spare is None:
            return Magazine(self.size, self.size)
        taken = min(self.spare, self.size - self.loaded)
        return Magazine(self.size, self.loaded + taken, self.spare - taken)

    def holding(self, loaded: int) -> "Magazine":
        if loaded > self.size:
            raise Illegal(f"the magazine holds {self.size} rounds, not {loaded}.")
        return replace(self, loaded=loaded)

    def __str__(self) -> str:
        return f"{self.loaded}/{self.size}" + ("" if self.spare is None else f" +{self.spare}")
