"""One daily deal for several boards, with every score replayed by the hub before it counts."""
