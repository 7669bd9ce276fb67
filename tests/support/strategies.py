"""Hypothesis strategies for whole shaders. A failing one shrinks to few and simple statements."""

from generate import build_program
from generate_fragment import build_fragment
from generate_memory import build_memory
from generate_numbers import build_numbers
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st


def seeded(examples):
    """The same examples on every run, unless pytest is given `--hypothesis-profile=long`."""
    is_long = settings.get_current_profile_name() == "long"
    return settings(
        max_examples=2000 if is_long else examples,
        derandomize=not is_long,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


class Draws:
    """What the generators use of `random.Random`, drawn so that the simplest answer makes the simplest program."""

    def __init__(self, draw):
        self.draw = draw

    def randrange(self, start, stop=None):
        low, high = (0, start) if stop is None else (start, stop)
        return self.draw(st.integers(low, high - 1))

    def random(self):
        """The generators ask `random() < chance` for whatever is more elaborate, so this shrinks toward 1."""
        return 1 - self.randrange(1, 101) / 100

    def choice(self, options):
        return options[self.randrange(len(options))]

    def sample(self, options, count):
        return self.draw(st.permutations(options))[:count]


def _shaders(build):
    @st.composite
    def shaders(draw):
        return build(Draws(draw), functions=draw(st.integers(0, 2)), statements=draw(st.integers(1, 12)))

    return shaders()


compute_shaders = _shaders(build_program) | _shaders(build_memory)
numeric_shaders = _shaders(build_numbers)
fragment_shaders = _shaders(build_fragment)
