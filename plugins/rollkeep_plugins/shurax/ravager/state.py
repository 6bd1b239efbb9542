"""What a campaign remembers of the Ravager. Its hand is a secret, and lives in a deck."""

from dataclasses import dataclass


@dataclass
class RavagerState:
    augmented: bool = False
