"""The rules of no-limit Texas Hold'em, free of I/O, clocks and global randomness."""
