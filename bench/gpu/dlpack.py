"""Tests DLPack on a GPU, both ways: text goes in as a tensor, and matches come out as one.

The tensors here are made and read through the driver alone. PyTorch is tried too, if it is there.
"""

import ctypes
import importlib.util
import random
from typing import Any

import numpy as np

from manymatch import Matcher

CUDA = 2
INT64 = (0, 64, 1)


class DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_uint64),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
    )


def tensor_in(capsule: object) -> DLTensor:
    """A view of the head of an unversioned capsule's tensor."""
    signature = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    pointer_of = signature(("PyCapsule_GetPointer", ctypes.pythonapi))
    return DLTensor.from_address(pointer_of(capsule, b"dltensor"))


class Gpu:
    """GPU 0, with its context current."""

    def __init__(self) -> None:
        self.driver = ctypes.CDLL("libcuda.so.1")
        context = ctypes.c_void_p()
        self.call("cuInit", 0)
        self.call("cuDevicePrimaryCtxRetain", ctypes.byref(context), 0)
        self.call("cuCtxSetCurrent", context)

    def call(self, name: str, *arguments: object) -> None:
        if status := self.driver[name](*arguments):
            raise RuntimeError(f"{name} failed with error {status}")

    def upload(self, data: bytes) -> int:
        address, size = ctypes.c_uint64(), ctypes.c_size_t(len(data))
        self.call("cuMemAlloc_v2", ctypes.byref(address), size)
        self.call("cuMemcpyHtoD_v2", address, data, size)
        return address.value

    def fetch_rows(self, matches: Any) -> list[tuple[int, ...]]:
        capsule = matches.__dlpack__(stream=1)
        tensor = tensor_in(capsule)
        assert matches.__dlpack_device__() == (tensor.device_type, tensor.device_id) == (CUDA, 0)
        assert (tensor.code, tensor.bits, tensor.lanes) == INT64
        rows = np.empty(tensor.shape[: tensor.ndim], np.int64)
        if rows.size > 0:
            to, source = ctypes.c_void_p(rows.ctypes.data), ctypes.c_uint64(tensor.data)
            self.call("cuMemcpyDtoH_v2", to, source, ctypes.c_size_t(rows.nbytes))
        return [tuple(row) for row in rows.tolist()]


class GpuBytes:
    """NumPy makes the capsule, which is then pointed at a copy on the GPU."""

    def __init__(self, gpu: Gpu, data: bytes) -> None:
        self.array = np.empty(len(data), np.uint8)
        self.address = gpu.upload(data)

    def __dlpack__(self, *, stream: int) -> object:
        assert stream == 1
        capsule = self.array.__dlpack__()
        tensor = tensor_in(capsule)
        tensor.data, tensor.device_type = self.address, CUDA
        return capsule

    def __dlpack_device__(self) -> tuple[int, int]:
        return CUDA, 0


def check_through_the_driver(matcher: Matcher, text: bytes, gpu: Gpu) -> None:
    tensor = GpuBytes(gpu, text)
    expected = list(matcher.find(text))
    assert list(matcher.find(tensor, device="cuda")) == expected
    assert matcher.count(tensor, device="cuda") == len(expected)
    assert matcher.contains(tensor, device="cuda") == bool(expected)
    assert list(matcher.tally(tensor, device="cuda")) == list(matcher.tally(text))
    assert gpu.fetch_rows(matcher.find_on_device(tensor)) == expected


def check_through_torch(matcher: Matcher, text: bytes) -> None:
    torch = importlib.import_module("torch")
    with torch.cuda.stream(torch.cuda.Stream()):
        # The text is still being written when the scan is asked for.
        tensor = torch.frombuffer(bytearray(text[::-1]), dtype=torch.uint8).cuda().flip(0)
        rows = torch.from_dlpack(matcher.find_on_device(tensor))
        assert [tuple(row) for row in rows.tolist()] == list(matcher.find(text))
    # With several GPUs, this one is not the current one.
    on_last_gpu = tensor.to(f"cuda:{torch.cuda.device_count() - 1}")
    assert matcher.count(on_last_gpu, device="cuda") == matcher.count(text)


def main() -> None:
    patterns = ["he", "she", "hers", "his", "s h"]
    text = bytes(random.Random(1).choices(b"hersi ", k=100_000))
    matchers = [
        Matcher(patterns),
        Matcher(patterns, kind="longest"),
        Matcher(patterns, kind="first", whole_word=True),
        Matcher(["absent"]),
    ]
    gpu = Gpu()
    for matcher in matchers:
        check_through_the_driver(matcher, text, gpu)
    print("DLPack through the driver: passed")
    if importlib.util.find_spec("torch") is None:
        print("DLPack through PyTorch: NOT run, as it is not installed")
        return
    for matcher in matchers:
        check_through_torch(matcher, text)
    print("DLPack through PyTorch: passed")


if __name__ == "__main__":
    main()
