"""A contract for import-linter that takes its layers from the door's own list of features."""

from importlinter.contracts.layers import LayersContract

from door.app import FEATURES


class FeatureOrder(LayersContract):
    type_name = "feature_order"

    def __init__(self, name, session_options, contract_options):
        layers = {
            "containers": ["door.features"],
            "layers": [*reversed(FEATURES)],
            "exhaustive": "true",
        }
        super().__init__(name, session_options, contract_options | layers)
