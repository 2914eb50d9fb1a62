import logging
import sys

from bot.cli.logs import RedactingFormatter


def test_tokens_are_redacted_from_arguments_and_tracebacks():
    try:
        raise ValueError("Authorization: Bot alpha.bravo.charlie")
    except ValueError:
        record = logging.makeLogRecord(
            {
                "msg": "POST %s responded with 429",
                "args": ("/api/v10/webhooks/123/aW50ZXJhY3Rpb24/messages/@original",),
                "exc_info": sys.exc_info(),
            }
        )
    text = RedactingFormatter("alpha.bravo.charlie").format(record)
    assert "/webhooks/123/[redacted]/messages/@original" in text
    assert "Authorization: Bot [redacted]" in text
    assert "bravo" not in text
