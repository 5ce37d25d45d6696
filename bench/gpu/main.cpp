// bench_gpu: times the CUDA back end, on text in the GPU's memory and in the host's.
#include "gpu/sections.hpp"

int main(int argc, char** argv) {
  using namespace manymatch::bench;
  return run_program(argc, argv,
                     "bench_gpu [OPTION]... [calls|tables|copies|kernels|trials|shapes]...", {},
                     [](const Settings& settings) {
                       run_sections(settings, {{"calls", time_calls},
                                               {"tables", time_tables},
                                               {"copies", time_copies},
                                               {"kernels", time_kernels},
                                               {"trials", sweep_trials},
                                               {"shapes", sweep_shapes}});
                     });
}
