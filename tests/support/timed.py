"""A simulated GPU whose timings are made up, so that tunings repeat."""

from support import SMALL_HOPPER

from bucketc.runtime.arrays.array_view import ArrayView
from bucketc.runtime.simulated import SimulatedGpu
from bucketc.tuning import comparison, tuner


class Timed(SimulatedGpu):
    """Up to N = 76 a row is fastest in a warp, and from there on in a block."""

    def __init__(self):
        super().__init__(SMALL_HOPPER)
        self.timings, self.before_timing = 0, lambda name: None

    def seconds(self, calls):
        call, self.run = calls(0, 0), False
        try:
            call()
        finally:
            self.run = True
        name = self.records[-1].launch.name
        self.before_timing(name)
        self.timings += 1
        return self.truth(name, ArrayView(*call.args[1][0]).shape)

    def truth(self, name, shape):
        return 1e-6 if name.startswith("rows_in_warp" if shape[1] <= 76 else "row_in_block") else 1.5e-6


def timed_device(monkeypatch):
    """`tune` and `compare` take it for this machine's GPU."""
    device = Timed()
    for module in (tuner, comparison):
        monkeypatch.setattr(module, "read_devices", lambda *_, **__: [device])
    return device
