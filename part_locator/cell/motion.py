"""One part's place and velocity: a straight line through its recent places. Points are complex numbers, x + iy."""

from statistics import median

FADING = 0.96  # What is left of a place's weight after each later one.
STAMP_JITTER_S = 0.002


def middle(velocities: list[complex]) -> complex:
    return complex(median(each.real for each in velocities), median(each.imag for each in velocities))


class Motion:
    """Least squares, kept as running sums with the time counted from now."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.count = 0
        self.place = self.velocity = 0j
        self.precision = 0.0  # The velocity's variance is a place's, divided by this.
        self.is_surprised = False
        self._weight = self._time = self._time_squared = 0.0
        self._places = self._places_by_time = 0j

    def advance(self, seconds: float) -> None:
        self._time_squared += seconds * (seconds * self._weight - 2 * self._time)
        self._time -= seconds * self._weight
        self._places_by_time -= seconds * self._places
        self.place += seconds * self.velocity

    def see(self, place: complex, tolerance: float) -> None:
        """One place far off the line is passed over. After two in a row, the line starts again."""
        if self.count > 2 and abs(place - self.place) > tolerance + STAMP_JITTER_S * abs(self.velocity):
            if not self.is_surprised:
                self.is_surprised = True
                return
            self.forget()
        self.is_surprised = False
        self.count += 1
        self._weight = FADING * self._weight + 1
        self._places = FADING * self._places + place
        self._time *= FADING
        self._time_squared *= FADING
        self._places_by_time *= FADING
        mean_time = self._time / self._weight
        self.precision = self._time_squared - mean_time * self._time
        if self.count > 1:
            self.velocity = (self._places_by_time - mean_time * self._places) / self.precision
        self.place = self._places / self._weight - mean_time * self.velocity
