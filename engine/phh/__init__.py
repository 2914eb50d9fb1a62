"""PHH, the poker hand history format. See docs/replay.md and docs/fairness.md."""

from engine.phh.export import Export, export_hand, export_hands

__all__ = ["Export", "export_hand", "export_hands"]
