"""The real bot behind SimCord's browser view. Only this package uses SimCord's private names."""
