"""Who gets in: the owner, and whoever first sends the one-time pairing code."""

import secrets
from collections import Counter

_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 8
GUESSES_EACH = 10


class Gate:
    def __init__(self, owner: int | None) -> None:
        self.owner = owner
        self.code = None if owner else "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))
        self._guesses: Counter[int] = Counter()

    def pair(self, user: int, text: str) -> bool:
        """Takes the code alone or as `/start CODE`, in any case and with any spacing."""
        if self.code is None or self._guesses[user] >= GUESSES_EACH:
            return False
        typed = "".join(filter(str.isalnum, text.strip().removeprefix("/start"))).upper()
        if not secrets.compare_digest(typed.encode(errors="replace"), self.code.encode()):
            self._guesses[user] += 1
            return False
        self.owner, self.code = user, None
        return True
