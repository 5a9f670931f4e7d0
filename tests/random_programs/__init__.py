"""Seeded random programs that are well defined, and know their own values. Start reading at tree.py."""
