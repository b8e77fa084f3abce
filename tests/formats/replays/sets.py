"""Metasweeper's sets of replays, written byte by byte."""


def evfs_of(replays, checksum=b"cs"):
    units = ("雷.evf\0".encode() + len(data).to_bytes(4) + data + checksum for data in replays)
    return b"\0" + len(checksum).to_bytes(2) + b"".join(units)
