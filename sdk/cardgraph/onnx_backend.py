"""Runs a model's exported network under ONNX Runtime."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from cardgraph import _core
from cardgraph.errors import Error, ErrorCode, missing_extra

OUTPUTS = ("emissions", "upright", "document_type")
CHECKSUM_KEY = "cardgraph_checksum"


def import_onnxruntime() -> Any:
    # Its builds for some platforms report usage to their maker unless told not to.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def open_session(network: bytes) -> Any:
    try:
        onnxruntime = import_onnxruntime()
    except ImportError:
        raise missing_extra("onnx", "the onnx backend") from None
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it is planned for each shape, and shapes never recur
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


def as_network(session: Any) -> _core.CallbackNetwork:
    return _core.CallbackNetwork(
        lambda inputs: dict(zip(OUTPUTS, session.run(OUTPUTS, inputs), strict=True))
    )


def load_network(path: Path, checksum: str) -> _core.CallbackNetwork:
    try:
        session = open_session(path.read_bytes())
    except OSError as error:
        message = f"{path}: {error.strerror}; `cardgraph export` writes it beside the model"
        raise Error(message, ErrorCode.IO) from None
    except Error:
        raise
    except Exception:  # ONNX Runtime's errors have no common base
        raise Error(f"{path}: this is not a whole ONNX network", ErrorCode.INVALID_MODEL) from None
    if session.get_modelmeta().custom_metadata_map.get(CHECKSUM_KEY) != checksum:
        message = f"{path}: it was exported with another model; run `cardgraph export` again"
        raise Error(message, ErrorCode.INVALID_MODEL)
    return as_network(session)
