"""A webcam referee for card games."""
