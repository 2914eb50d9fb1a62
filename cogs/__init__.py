"""Slash commands, buttons and gateway events: parse, authorise, call a service, reply."""
