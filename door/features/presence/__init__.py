"""Who is on, and watching their games live, across processes."""
