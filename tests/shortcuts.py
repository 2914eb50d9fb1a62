"""Cheaper ways to the same results, where the tests spend most time in a library."""

import copy
from types import SimpleNamespace

import orjson
from discord.app_commands import Group
from simcord import components, gateway, results
from simcord.backend import serializers
from simcord.http import router
from simcord.preview import _markdown, _media

from bot.language import codes

_IMMUTABLE = {str, int, float, bool, type(None)}


def copy_json(node):
    """`copy.deepcopy` for data without cycles, several times as fast."""
    kind = type(node)
    if kind is dict:
        return {key: it if type(it) in _IMMUTABLE else copy_json(it) for key, it in node.items()}
    if kind is list:
        return [copy_json(it) for it in node]
    return node if kind in _IMMUTABLE else copy.deepcopy(node)


def take_shortcuts(monkeypatch):
    # Every payload is copied several times on its way.
    for module in components, results, serializers:
        monkeypatch.setattr(module, "deepcopy", copy_json)
    for module in gateway, router:
        monkeypatch.setattr(module, "copy", SimpleNamespace(deepcopy=copy_json))

    # The browser view builds a parser for each piece of text, at every redraw.
    build, parsers = _markdown._markdown_parser, {}

    def parser(policy, context):
        key = repr((policy, context))
        if key not in parsers:
            parsers[key] = build(policy, copy_json(context))
        return parsers[key]

    monkeypatch.setattr(_markdown, "_markdown_parser", parser)

    # It also starts a process for each picture.
    async def decoded(_worker, _key, blob, media_time):
        return _media._process_media(blob, media_time)

    monkeypatch.setattr(_media.MediaWorker, "_decode", decoded)

    # At every start, discord.py asks twice for each name and description in each of its locales.
    translate, payloads = Group.get_translated_payload, {}

    async def translated(group, tree, translator):
        key = orjson.dumps(group.to_dict(tree)), codes()
        if key not in payloads:
            payloads[key] = await translate(group, tree, translator)
        return copy_json(payloads[key])

    monkeypatch.setattr(Group, "get_translated_payload", translated)
