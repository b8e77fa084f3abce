"""Boards, positions and replays as bytes."""
