"""Views as words and pictures, with no word of Discord's library."""
