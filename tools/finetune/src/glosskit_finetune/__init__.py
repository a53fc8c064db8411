"""Fine-tunes transformers for Glosskit and exports them to ONNX."""

import os

# Both are read when their library loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


class FinetuneError(Exception):
    """A fault that the user can mend. The message says how."""
