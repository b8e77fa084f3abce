"""Building and running the Windows game on Linux, under Wine."""
