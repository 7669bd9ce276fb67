"""Profiles for `--hypothesis-profile`: `long` hunts with fresh examples, and `first` does not shrink a failure."""

from hypothesis import Phase, settings

settings.register_profile("long", max_examples=2000)
settings.register_profile("first", phases=[Phase.generate])
