"""The part of `cv2` that a tab uses, in numpy and the few loops of `static/imaging.js`.

OpenCV.js would add 3.5 MB, and copying arrays to its memory and back cost more than this does in all.
Pixels may differ from OpenCV's by a level.
"""

from referee.tab.bridges.opencv.filters import *  # noqa: F403
from referee.tab.bridges.opencv.finding import *  # noqa: F403
from referee.tab.bridges.opencv.geometry import *  # noqa: F403
from referee.tab.bridges.opencv.pixels import *  # noqa: F403
