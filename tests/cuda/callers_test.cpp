// A caller's own memory, streams and contexts.
#include <cstring>

#include "emulated_machine.hpp"

namespace manymatch::test {
namespace {

class Caller : public EmulatedMachine {
 protected:
  static cuda::DeviceMemory managed_text() {
    void* memory = nullptr;
    cuda::check(cudaMallocManaged(&memory, size), "allocate");
    return cuda::DeviceMemory(std::memset(memory, 'a', size));
  }

  // Only a scan that waits for the stream finds the matches.
  void expect_wait_for(cudaStream_t stream, void* memory, char letter) const {
    ASSERT_EQ(cudaMemsetAsync(memory, letter, size, stream), cudaSuccess);
    CUcontext before = nullptr;
    CUcontext after = nullptr;
    cuCtxGetCurrent(&before);
    EXPECT_EQ(cuda::tally(index, {memory, size, stream}, on_gpu()).at(letter - 'a'), size);
    cuCtxGetCurrent(&after);
    EXPECT_EQ(after, before);
  }

  static constexpr size_t size = 100;
  const Index index{{"a", "b"}};
};

TEST_F(Caller, MayDropMatchesThatItsStreamHasYetToRead) {
  const UploadedText text("ab");
  const cuda::OwnedStream stream = cuda::make_stream();
  MatchList read(2);
  {
    const cuda::DeviceMatches matches = cuda::find_all(index, text.get(), on_gpu());
    cuda::enqueue_fetch(read.data(), matches.data.get(), read.size(), stream.get(), "fetch");
  }
  ASSERT_EQ(cudaStreamSynchronize(stream.get()), cudaSuccess);
  EXPECT_EQ(read, (MatchList{{0, 1, 0}, {1, 2, 1}}));
}

TEST_F(Caller, MayHaveAStreamOfAnotherContextOrGpu) {
  const cuda::DeviceMemory text = cuda::allocate_device(size);
  static std::array<EmulatedContext, 2> others{{{0}, {1}}};
  for (EmulatedContext& context : others) {
    cuCtxSetCurrent(&context);
    const cuda::OwnedStream stream = cuda::make_stream();
    expect_wait_for(nullptr, text.get(), 'a');
    ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
    expect_wait_for(stream.get(), text.get(), 'b');
  }
}

TEST_F(Caller, MayMeanTheDefaultStreamOfTheTextsGpu) {
  const cuda::DeviceMemory text = cuda::allocate_device(size);
  ASSERT_EQ(cudaMemsetAsync(text.get(), 'a', size, nullptr), cudaSuccess);
  ASSERT_EQ(cudaSetDevice(1), cudaSuccess);
  EXPECT_EQ(cuda::count(index, {text.get(), size}, on_gpu()), size);
}

// This is how Python asks for a tensor, whose producer queues its writes on the default stream.
TEST_F(Caller, MayQueueWorkWithTheTextsGpuCurrent) {
  ASSERT_EQ(cudaSetDevice(0), cudaSuccess);
  cuda::DeviceMemory text;
  cuda::with_device(1, [&] {
    text = cuda::allocate_device(size);
    cuda::check(cudaMemsetAsync(text.get(), 'a', size, nullptr), "write");
  });
  EXPECT_EQ(cuda::current_device(), 0);
  const cuda::DeviceMatches matches = cuda::find_all(index, {text.get(), size}, on_gpu());
  EXPECT_EQ(matches.device, 1);
  EXPECT_EQ(matches.size, size);
}

TEST_F(Caller, IsToldOfMemoryThatOnlyItsOwnContextReaches) {
  static EmulatedContext own{0};
  cuCtxSetCurrent(&own);
  const UploadedText text("ab");
  EXPECT_TRUE(refuses([&] { cuda::count(index, text.get(), on_gpu()); }, ErrorCode::device,
                      "another context"));
}

TEST_F(Caller, MayHaveManagedMemoryWhereTheHostAndTheGpuShareIt) {
  const cuda::DeviceMemory text = managed_text();
  expect_wait_for(nullptr, text.get(), 'b');
  machine.shares_managed_memory = false;
  EXPECT_TRUE(refuses(
      [&] {
        cuda::count(index, {text.get(), size}, on_gpu());
      },
      ErrorCode::device, "managed memory"));
}

}  // namespace
}  // namespace manymatch::test
