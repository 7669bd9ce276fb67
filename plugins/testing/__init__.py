"""Tests that are `.nir` files, which `pytest_plugin` collects."""
