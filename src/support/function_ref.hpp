// Passes a lambda to a function that is not a template.
#pragma once

#include <utility>

namespace manymatch {

// A callback that is only borrowed for a call. Unlike std::function, it never allocates.
template <class Signature>
class FunctionRef;

template <class Result, class... Parameters>
class FunctionRef<Result(Parameters...)> {
 public:
  template <class Function>
  FunctionRef(const Function& function)  // NOLINT(*-explicit-constructor)
      : function_(&function), call_([](const void* erased, Parameters... parameters) -> Result {
          return (*static_cast<const Function*>(erased))(std::forward<Parameters>(parameters)...);
        }) {}

  Result operator()(Parameters... parameters) const {
    return call_(function_, std::forward<Parameters>(parameters)...);
  }

 private:
  const void* function_;
  Result (*call_)(const void*, Parameters...);
};

}  // namespace manymatch
