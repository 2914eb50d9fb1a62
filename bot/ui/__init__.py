"""Everything that speaks to Discord: layouts, button ids, replies and publishing."""
