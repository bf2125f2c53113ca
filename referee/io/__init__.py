"""Cameras, video files and pictures."""

import os

# OpenCV reads these once, so they are set before anything here imports it. Its own logs are silenced
# because they quote stream addresses with their passwords, and we explain each failure ourselves.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# Or Windows takes many seconds to open a camera.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# Or a hung camera holds its reader for ten seconds.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "4")
# Or a long stretch of sound with no new picture looks like damage.
os.environ.setdefault("OPENCV_FFMPEG_READ_ATTEMPTS", "1000000")
