// Releasing the GIL, and taking it back to look for signals.
#include "gil.hpp"

#include <unistd.h>

#include <exception>

namespace manymatch::python {
namespace {

// Taking the GIL from a busy thread takes 5 ms, so this bounds the loss at a twentieth.
constexpr std::chrono::milliseconds signal_interval{100};

// Null while this thread holds the GIL.
thread_local ReleasedGil* released_here = nullptr;

}  // namespace

ReleasedGil::ReleasedGil()
    : state_(PyEval_SaveThread()), next_check_(std::chrono::steady_clock::now() + signal_interval) {
  released_here = this;
}

ReleasedGil::~ReleasedGil() { retake(); }

void ReleasedGil::retake() {
  released_here = nullptr;
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // At exit Python ends a daemon thread by unwinding it, which would abort the process on its
    // way through C++. The thread waits for the process to end instead.
    for (;;) pause();
  }
}

bool ReleasedGil::answer_signals() {
  ReleasedGil* self = released_here;
  if (self == nullptr || std::chrono::steady_clock::now() < self->next_check_) return true;

  self->retake();
  std::exception_ptr raised;
  if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(nanobind::python_error());
  self->state_ = PyEval_SaveThread();
  self->next_check_ = std::chrono::steady_clock::now() + signal_interval;
  released_here = self;
  if (raised) std::rethrow_exception(raised);
  return true;
}

}  // namespace manymatch::python
