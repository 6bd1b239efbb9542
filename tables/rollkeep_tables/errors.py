"""The one error that is the user's to mend."""


class Refusal(Exception):
    """A mistake in what was asked. The message names the cause and the mend, and is shown as it stands."""
