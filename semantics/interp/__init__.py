"""The interpreter. `dispatch.run_case` is the way in."""
