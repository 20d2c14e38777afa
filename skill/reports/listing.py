"""The vocabulary as JSON."""

import orjson

from skill.reports.overview import Overview


def as_json(overview: Overview) -> bytes:
    rows = [
        item.model_dump(mode="json")
        | {
            "status": item.status_on(overview.today),
            "reviews": sum(card.reviews for card in item.cards.values()),
            "due": min((card.due.isoformat() for card in item.cards.values()), default=None),
        }
        for item in overview.items
    ]
    return orjson.dumps(rows, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
