"""Holds request bodies to Discord's published schema, where a copy of it is at hand.

The folder has `openapi.json.gz`, and a `bodies.py` whose `faults(method, path, body)` applies it.
"""

import re
from bisect import bisect_left
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import orjson
from jsonschema import Draft202012Validator, ValidationError, validators

FOLDER = Path(__file__).parents[2] / "shared" / "discord-api"
IS_ABSENT = not (FOLDER / "bodies.py").is_file()
WHY_SKIPPED = f"Request bodies were not checked: Discord's schema is not in {FOLDER}"

# The schema limits only their length, so most bodies need not be validated again.
_FREE_TEXT = {"content", "label", "custom_id", "description", "nonce", "title", "value"}
_SNOWFLAKE = re.compile(r"[1-9]\d{16,18}")
_faults_by_shape = {}
_fits_by_shape = {}


def _ref_with_memory(validator, ref, part, schema):
    """Bodies of different shapes still share most of their parts, such as a row of buttons."""
    key = ref, _shape(part) if isinstance(part, dict) else repr(part)
    if key not in _fits_by_shape:
        errors = Draft202012Validator.VALIDATORS["$ref"](validator, ref, part, schema)
        _fits_by_shape[key] = next(errors, None) is None
    if not _fits_by_shape[key]:
        yield ValidationError(f"does not fit {ref}")


def _load():
    spec = spec_from_file_location("bodies", FOLDER / "bodies.py")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@cache
def _checker():
    """Finds every body that has a fault, but is vague about what it is."""
    module = _load()
    module.Draft202012Validator = validators.extend(
        Draft202012Validator, {"$ref": _ref_with_memory}
    )
    return module


@cache
def _fields():
    """Each object's rules for its fields, by name."""
    return [node.get("properties", {}) for node in _checker()._objects(_checker().SPEC)]


@cache
def _length_limits(field):
    """Each length after which the schema judges some field of this name differently."""
    rules = [rule for fields in _fields() for rule in _checker()._objects(fields.get(field))]
    too_short = {rule["minLength"] - 1 for rule in rules if "minLength" in rule}
    return sorted(too_short | {rule["maxLength"] for rule in rules if "maxLength" in rule})


def _shape(node, field=None):
    if isinstance(node, dict):
        return tuple((key, _shape(value, key)) for key, value in node.items())
    if isinstance(node, list):
        return list, *(_shape(item, field) for item in node)
    if isinstance(node, str) and field in _FREE_TEXT:
        return str, "of length", bisect_left(_length_limits(field), len(node))
    return type(node), "an id" if _SNOWFLAKE.fullmatch(str(node)) else node


@cache
def _faults_of_commands(path, text):
    return _load().faults("PUT", path, orjson.loads(text))


def faults(method, path, body):
    if IS_ABSENT or not body:
        return []
    if method == "PUT" and path.endswith("/commands"):
        # The largest body of all, and the same in nearly every test.
        return _faults_of_commands(re.sub(r"\d+", "1", path), orjson.dumps(body))
    in_sum = _checker()._whole_message_limits(body) if isinstance(body, dict) else ()
    shape = method, re.sub(r"\d+", "", path), _shape(body), *in_sum
    if shape not in _faults_by_shape:
        found = _checker().faults(method, path, body)
        _faults_by_shape[shape] = found and _load().faults(method, path, body)
    return _faults_by_shape[shape]
