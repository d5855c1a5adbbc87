#pragma once

#include <cstddef>
#include <memory>

namespace cardgraph {

// Uninitialised memory on a cache line's boundary, so that no vector load straddles two lines.
template <typename T>
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::size_t count) : storage_(new std::byte[count * sizeof(T) + kAlignment]) {
    void* start = storage_.get();
    std::size_t space = kAlignment;
    data_ = static_cast<T*>(std::align(kAlignment, 0, start, space));
  }

  T* data() const { return data_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  static constexpr std::size_t kAlignment = 64;

  std::unique_ptr<std::byte[]> storage_;
  T* data_ = nullptr;
};

}  // namespace cardgraph
