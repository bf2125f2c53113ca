"""Whole filmed games, made from a seed, with the truth about what happens in them.

script ──► deal ──► seating ──► director ──► painter ──► camera ──► frames
"""

from datasets.films.film import Film
from datasets.films.script import Mess, Script, hard_script, random_script

__all__ = ["Film", "Mess", "Script", "hard_script", "random_script"]
