"""Sound and a known sum in; a number, or "unsure", out. Without listening, only `model` loads."""
