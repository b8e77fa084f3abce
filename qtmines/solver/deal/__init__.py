"""Laying mines: no-guess boards, the daily board and the fair mode."""
