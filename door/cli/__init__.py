"""The rampdoor command."""

import gc

# Loading the program makes many objects and hardly any garbage. At the usual threshold, looking
# for some would slow a door's launch by a twentieth. It is set here, before anything is loaded.
gc.set_threshold(50_000)
