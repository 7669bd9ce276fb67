"""The typed, immutable values that the IR holds, each with the spelling that Mesa gives it."""
