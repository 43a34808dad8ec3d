"""Where the holes of a cribbage board lie: streets that wind down it, with a lane for each side."""

from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil

from cardodds.cribbage.play.game import skunks

WIDTH = 400
_LANE, _VERGE = 12, 8  # the width of a lane, and the space between streets
_GROUP, _GAP = 5, 0.6  # holes in a group, and the extra space between groups, in holes
_LONGEST = 40  # holes in a street


@dataclass(frozen=True)
class Track:
    target: int
    lanes: int
    has_skunks: bool

    @property
    def streets(self) -> int:
        return ceil((self.target - 1) / _LONGEST)

    @property
    def across(self) -> int:
        """The holes in a street. The last street may be shorter."""
        return _GROUP * ceil((self.target - 1) / self.streets / _GROUP)

    @property
    def height(self) -> int:
        return self.streets * self._pitch + 14

    def hole(self, lane: int, score: int) -> tuple[float, float]:
        """The start and the game hole lie just off the ends of the streets."""
        street = min(max(score - 1, 0) // self.across, self.streets - 1)
        place = score - 1 - street * self.across
        along = place + place // _GROUP * _GAP
        x = self._margin + along * (WIDTH - 2 * self._margin) / self._length
        side = 0 if score == self.target else (lane - (self.lanes - 1) / 2) * _LANE
        y = 7 + (street + 0.5) * self._pitch
        return (round(WIDTH - x, 1), y - side) if street % 2 else (round(x, 1), y + side)

    @cached_property
    def holes(self) -> str:
        """As a path of dots."""
        holes = (self.hole(lane, at) for lane in range(self.lanes) for at in range(self.target + 1))
        return "".join(f"M{x} {y}h0" for x, y in holes)

    def lane(self, lane: int) -> str:
        """As a path along its streets and round their bends."""
        path = "M{} {}".format(*self.hole(lane, 0))
        for street in range(self.streets):
            end = min((street + 1) * self.across, self.target - 1)
            x, y = self.hole(lane, end)
            path += f"H{x}"
            if street + 1 < self.streets:
                radius = (self.hole(lane, end + 1)[1] - y) / 2
                path += f"a{radius} {radius} 0 0 {1 - street % 2} 0 {2 * radius}"
        return path

    @cached_property
    def skunk_lines(self) -> list[tuple[float, float, int]]:
        """Each line's middle, and the skunks that a loser short of it suffers."""
        lines = []
        for score in range(1, self.target - 1) if self.has_skunks else ():
            if (short := skunks(score, self.target)) > skunks(score + 1, self.target):
                (x, y), (next_x, next_y) = self.hole(0, score), self.hole(1, score + 1)
                lines.append(((x + next_x) / 2, (y + next_y) / 2, short))
        return [line for line in lines if self._margin < line[0] < WIDTH - self._margin]

    @property
    def _pitch(self) -> int:
        return self.lanes * _LANE + _VERGE

    @property
    def _margin(self) -> int:
        """Room for the outer lane's bend."""
        return 7 + self.lanes * _LANE

    @property
    def _length(self) -> float:
        return self.across - 1 + (self.across // _GROUP - 1) * _GAP


@cache
def track_for(target: int, sides: int, lowball: bool) -> Track:
    return Track(target, sides, has_skunks=sides == 2 and not lowball)
