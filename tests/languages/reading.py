"""What members could read in the requests that the bot sent."""

from discord import ComponentType as Type
from discord import InteractionResponseType as Response
from discord import MessageFlags

_EPHEMERAL = MessageFlags(ephemeral=True).value
_PERSONAL = Response.modal.value, Response.autocomplete_result.value
_KINDS = {
    (Type.text_display.value, "content"): "text",
    (Type.button.value, "label"): "button",
    (Type.thumbnail.value, "description"): "alt text",
}


def _is_ephemeral(body):
    return bool((body.get("flags") or 0) & _EPHEMERAL)


def _nested(part):
    one = [part[key] for key in ("component", "accessory") if part.get(key)]
    return [*(part.get("components") or ()), *one]


def _own_words(part):
    """(kind, text), without those of the components inside it."""
    for key in "content", "label", "description", "placeholder":
        yield _KINDS.get((part["type"], key), key), part.get(key)
    for item in part.get("items", ()):
        yield "alt text", item.get("description")
    for option in part.get("options", ()):
        yield "option", option["label"]
        yield "description", option.get("description")


def _component_lines(part):
    inner = [line for it in _nested(part) for line in _component_lines(it)]
    if part["type"] == Type.action_row.value:
        return [[word for line in inner for word in line]]
    return [*([word] for word in _own_words(part) if word[1]), *inner]


def _lines(path, body):
    """Each line is a list of (kind, text). Only a row of buttons has several."""
    body = (body.get("data") or {}) if path.endswith("/callback") else body
    heads = [
        ("thread name", body.get("name")),
        ("modal title", body.get("title")),
        ("content", body.get("content")),
        *(("choice", it["name"]) for it in body.get("choices", ())),
        *(("alt text", it.get("description")) for it in body.get("attachments") or ()),
    ]
    parts = (line for part in _nested(body) for line in _component_lines(part))
    return [*([word] for word in heads if word[1]), *parts]


def _requests(sent_bodies):
    """(path, body, lines) of those with words."""
    for _, path, body in sent_bodies:
        is_shown = isinstance(body, dict) and not path.startswith("/applications/")
        if is_shown and (lines := _lines(path, body)):
            yield path, body, lines


def _privacy(backend):
    """A test of a request. It goes by the gateway's events, since many messages are deleted."""
    public = {
        int(it["id"])
        for _, event, it in backend.transcript
        if event == "MESSAGE_CREATE" and not _is_ephemeral(it)
    }
    by_token = {it.token: it for it in backend.interactions.values()}

    def is_private(path, body):
        match path.strip("/").split("/"):
            case ["interactions", _, token, "callback"]:
                return body["type"] in _PERSONAL or by_token[token].message_id not in public
            case ["webhooks", _, token, "messages", "@original"]:
                return by_token[token].message_id not in public
            case ["webhooks", _, _, "messages", message_id]:
                return int(message_id) not in public
            case ["webhooks", _, _]:
                return _is_ephemeral(body)
        return False

    return is_private


def words_sent(sent_bodies, club):
    """(kind, is_private, text) of every piece of text, in order and with repeats.

    A request to edit a message does not say who sees it, so that comes from the club's backend.
    """
    is_private = _privacy(club.env.backend)
    return [
        (kind, is_private(path, body), text)
        for path, body, lines in _requests(sent_bodies)
        for line in lines
        for kind, text in line
    ]


def _plain(kind, text):
    if kind in ("content", "text"):
        return text
    return f"[{text}]" if kind == "button" else f"({kind}: {text})"


def screens(sent_bodies):
    """Each distinct message, form, list of choices and thread name, as plain text."""
    shown = (
        "\n".join(" ".join(_plain(*word) for word in line) for line in lines)
        for _, _, lines in _requests(sent_bodies)
    )
    return list(dict.fromkeys(shown))
