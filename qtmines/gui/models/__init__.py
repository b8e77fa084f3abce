"""What the views show, and the signals that tell them of a change."""
