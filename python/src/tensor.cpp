#include "tensor.hpp"

#include <nanobind/ndarray.h>

#include "arrays.hpp"
#include "column.hpp"

namespace manymatch::python {
namespace {

// CUDA's name for its legacy default stream, which DLPack shares. A GPU tensor's producer makes
// its pending writes visible there.
constexpr intptr_t tensor_stream = 1;
constexpr uint32_t dlpack_major_version = 1;

// Only the capsule of DLPack 1 can hold a read-only tensor. An older producer refuses to be asked.
nb::object capsule_of(nb::handle object, bool on_gpu) {
  const nb::object produce = object.attr("__dlpack__");
  const nb::dict keywords;
  if (on_gpu) keywords["stream"] = tensor_stream;
  try {
    return produce(nb::arg("max_version") = nb::make_tuple(dlpack_major_version, 0), **keywords);
  } catch (const nb::python_error& refusal) {
    if (!refusal.matches(PyExc_TypeError)) throw;
  }
  return produce(**keywords);
}

// Another major version has another layout, which nanobind would read as its own. A capsule that
// nobody takes calls its tensor's deleter, as DLPack requires.
void require_known_version(nb::handle capsule, ArgumentName argument) {
  constexpr const char* name = "dltensor_versioned";
  if (PyCapsule_IsValid(capsule.ptr(), name) == 0) return;
  const uint32_t major = *static_cast<const uint32_t*>(PyCapsule_GetPointer(capsule.ptr(), name));
  if (major == dlpack_major_version) return;
  throw std::invalid_argument(argument.str() + " is a tensor of DLPack " + std::to_string(major) +
                              ", and only version 1 can be read");
}

}  // namespace

// An Arrow column has these methods too, but is many texts.
bool is_tensor(nb::handle object) {
  return nb::hasattr(object, "__dlpack__") && nb::hasattr(object, "__dlpack_device__") &&
         !offers_arrow(object);
}

HeldBytes bytes_of_tensor(nb::handle object, ArgumentName argument) {
  const nb::object type_and_number = object.attr("__dlpack_device__")();
  const int device = nb::cast<int>(nb::int_(type_and_number[0]));
  const bool on_gpu =
      device == nb::device::cuda::value || device == nb::device::cuda_managed::value;
  if (!on_gpu && device != nb::device::cpu::value && device != nb::device::cuda_host::value) {
    throw std::invalid_argument(argument.str() +
                                " is on a device that is neither the CPU nor CUDA");
  }
  if (on_gpu && !argument.may_be_on_gpu) {
    throw std::invalid_argument(
        argument.str() +
        " is on a GPU, where only find, count, contains and tally can reach it, "
        "with device='cuda'");
  }

  // A producer takes the default stream to be the current GPU's, and PyTorch refuses a tensor on
  // any other. Managed memory is on no GPU in particular, and DLPack numbers it 0.
  nb::object capsule;
  const auto produce = [&] { capsule = capsule_of(object, on_gpu); };
  device == nb::device::cuda::value
      ? cuda::with_device(nb::cast<int>(nb::int_(type_and_number[1])), produce)
      : produce();
  require_known_version(capsule, argument);
  nb::ndarray<nb::ro, nb::c_contig> tensor;
  if (!nb::try_cast(capsule, tensor, false)) {
    throw std::invalid_argument(argument.str() + " is not contiguous in memory");
  }
  const std::string_view view(static_cast<const char*>(tensor.data()), tensor.nbytes());
  return {view, on_gpu ? Form::gpu : Form::binary, owner_of(std::move(tensor))};
}

cuda::DeviceText on_device(const HeldBytes& text) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return {text.view.data(), text.view.size(), reinterpret_cast<void*>(tensor_stream)};
}

}  // namespace manymatch::python
