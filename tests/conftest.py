import signal

from hypothesis import Phase, settings

# Under `nohup` or `&` these are ignored, and children would inherit that. A handler is not inherited.
for number in signal.Signals:
    if number.name in ("SIGHUP", "SIGINT") and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)

# Profiles for `--hypothesis-profile`: `long` hunts with fresh examples, and `first` does not shrink a failure.
settings.register_profile("long", max_examples=2000)
settings.register_profile("first", phases=[Phase.generate])
