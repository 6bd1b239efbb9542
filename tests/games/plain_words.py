"""What a group must not have read in a whole game."""

import re

LONGEST_BUTTON = 38


def check_words(group):
    too_long = [label for label in group.labels if len(label) > LONGEST_BUTTON]
    assert not too_long, too_long
    setting = rf"\b{group.game}\.[a-z]"
    bare_answer = rf"^({'|'.join(group.members)})(: .*[^.?]$| chose “)"
    form_label = r"\(0 if|Played as|Once resolved|that it adds|Physical plus|Copies \d"
    two_colons, two_stops = r"^❓ [^:]*: [^.?:]*: ", r"[.!?]”\.|[!?]\.$"
    faults = re.compile(f"{setting}|{bare_answer}|has answered\\.|{form_label}|{two_colons}|{two_stops}")
    unclear = [line for reply in group.history for line in reply.splitlines() if faults.search(line)]
    unclear = [line for line in unclear if "(such as " not in line]  # That is a form's box.
    assert not unclear, unclear
