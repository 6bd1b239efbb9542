"""Whether the optional libraries are installed. Asking loads none of them."""

from importlib.util import find_spec

MODULES = ("cv2", "onnxruntime", "pi_heif", "pypdfium2", "rapidocr")
HOW_TO_INSTALL = "The bot's host can add that: pip install '.[scan]' in Rollkeep's folder installs rollkeep[scan]."


def is_installed() -> bool:
    return all(map(find_spec, MODULES))
