"""The rules: hands in, outcomes out. Standard library only."""
