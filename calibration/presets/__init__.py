"""Camera placement presets, installed as `referee.presets`."""
