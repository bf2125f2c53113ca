"""The trained networks, installed as `referee.models`."""
