"""Texts that come through DLPack. bench/gpu/dlpack.py tests those on a GPU."""

import ctypes
import weakref

import numpy as np
import pytest

from manymatch import DeviceError, Matcher

CUDA, CUDA_MANAGED = 2, 13


class Tensor:
    """Offers DLPack and no buffer."""

    def __init__(self, data, device=(1, 0)):
        self.array, self.device, self.streams = np.frombuffer(data, np.uint8), device, []

    def __dlpack__(self, *, stream=None, **options):
        self.streams.append(stream)
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device


class TensorBeforeVersions(Tensor):
    def __dlpack__(self, *, stream=None):
        return super().__dlpack__(stream=stream)


class TensorOfDlpack2(Tensor):
    def __dlpack__(self, **options):
        capsule = super().__dlpack__(**options)
        signature = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        pointer_of = signature(("PyCapsule_GetPointer", ctypes.pythonapi))
        ctypes.c_uint32.from_address(pointer_of(capsule, b"dltensor_versioned")).value = 2
        return capsule


needs_dlpack_1 = pytest.mark.skipif(
    np.lib.NumpyVersion(np.__version__) < "2.1.0", reason="needs DLPack 1"
)


@needs_dlpack_1
def test_another_major_version_is_refused_and_released():
    tensor = TensorOfDlpack2(b"he")
    with pytest.raises(ValueError, match="the text is a tensor of DLPack 2"):
        Matcher(["he"]).count(tensor)
    array = weakref.ref(tensor.array)
    del tensor.array
    assert array() is None


@needs_dlpack_1
def test_a_tensor_may_be_read_only():
    assert Matcher(["he"]).count(Tensor(b"he she")) == 2


def test_a_producer_may_know_no_versions():
    assert Matcher(["he"]).count(TensorBeforeVersions(bytearray(b"he she"))) == 2


@pytest.mark.parametrize("kind", [Tensor, TensorBeforeVersions])
def test_a_gpu_tensor_is_asked_for_on_the_default_stream(kind):
    impostor = kind(bytearray(b"he"), device=(CUDA_MANAGED, 0))
    with pytest.raises((DeviceError, ValueError), match=r"no CUDA device|not in a GPU's memory"):
        Matcher(["he"]).find_on_device(impostor)
    assert impostor.streams == [1]


def test_a_tensor_is_asked_for_only_with_its_gpu_current():
    tensor = Tensor(bytearray(b"he"), device=(CUDA, 9999))
    with pytest.raises(DeviceError, match=r"no CUDA device|cannot choose a GPU"):
        Matcher(["he"]).find_on_device(tensor)
    assert tensor.streams == []


@pytest.mark.parametrize("call", ["which", "which_batch"])
def test_which_is_refused_on_a_gpu(call):
    with pytest.raises(ValueError, match=f"{call} cannot serve device='cuda'"):
        getattr(Matcher(["he"], device="cuda"), call)("he" if call == "which" else ["he"])


@pytest.mark.parametrize("text", ["he", b"he", Tensor(bytearray(b"he"))])
def test_only_a_gpu_tensor_leaves_its_matches_on_the_device(text):
    with pytest.raises(ValueError, match="not a tensor on a GPU"):
        Matcher(["he"]).find_on_device(text)
