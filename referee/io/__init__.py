"""Cameras, video files and pictures."""
