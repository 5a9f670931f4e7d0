"""The test harness behind tests/run.py."""
