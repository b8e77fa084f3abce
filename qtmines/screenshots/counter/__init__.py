"""Read the mine counter beside a board. `total.with_total` is the way in."""
