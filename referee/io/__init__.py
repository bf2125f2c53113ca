"""Cameras, video files and pictures."""

import os

# OpenCV reads these once, so they are set before anything here imports it.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # we explain each failure ourselves
# Windows takes many seconds to open a camera with hardware transforms on.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
# By default a hung camera blocks its reader for ten seconds.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "4")
