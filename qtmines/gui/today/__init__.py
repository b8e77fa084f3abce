"""The Today page: the daily boards, their calendar and the milestones."""
