"""Profiles for `--hypothesis-profile`, and a second opinion on every proof."""

import signal
from pathlib import Path

import pytest
from hypothesis import Phase, settings

# Under `nohup` or `&` these are ignored, and children would inherit that. A handler is not inherited.
for number in signal.Signals:
    if number.name in ("SIGHUP", "SIGINT") and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)

settings.register_profile("long", max_examples=2000)  # hunts with fresh examples
settings.register_profile("first", phases=[Phase.generate])  # does not shrink a failure

REPLAYED = [Path(__file__).parent / folder for folder in ("semantics", "passes")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """Whatever the tests in these folders prove is also run on a few seeds."""
    if not any(map(item.path.is_relative_to, REPLAYED)):
        return (yield)
    from nirkit.semantics.verify import compare, testing

    judge = compare.Verifier.judge

    def replaying(verifier, relation):
        verdict = judge(verifier, relation)
        if verdict.status == "proved":
            tested = testing.Tests(relation).run(3)
            assert tested.status != "differs", f"it was proved, but {tested.reason}"
        return verdict

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compare.Verifier, "judge", replaying)
        return (yield)
