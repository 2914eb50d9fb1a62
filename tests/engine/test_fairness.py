from hashlib import sha256

from engine import fairness
from engine.cards import DECK, parse_cards

SECRET = bytes(range(32))


def test_a_commitment_and_a_fingerprint_hash_the_documented_text():
    [ace] = parse_cards("As")
    assert fairness.commitment(7, ace, "ab") == sha256(b"holdem-deck-1:7:As:ab").hexdigest()
    assert fairness.fingerprint(["a", "b"]) == sha256(b"holdem-deck-1:a:b").hexdigest()


def test_every_slot_of_every_deck_has_its_own_salt():
    salts = {fairness.salt(secret, slot) for secret in (SECRET, bytes(32)) for slot in range(52)}
    assert len(salts) == 104
    assert {len(salt) for salt in salts} == {32}


def test_swapping_even_the_last_two_cards_changes_the_fingerprint():
    decks = (DECK, (*DECK[:50], 51, 50))
    assert len({fairness.fingerprint(fairness.commitments(deck, SECRET)) for deck in decks}) == 2
