"""A stream in, observations out: motion, the stabiliser, occlusion, and which frames to read."""
