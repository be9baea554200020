"""Shuanglu bots."""
