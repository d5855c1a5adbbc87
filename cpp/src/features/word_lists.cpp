#include "features/word_lists.hpp"

#include <algorithm>
#include <numeric>

namespace cardgraph {
namespace {

constexpr std::uint32_t kClassMask = 0xFF;
constexpr int kBucketShift = 18;

}  // namespace

HashedList::HashedList(std::vector<std::uint32_t> entries)
    : entries_(std::move(entries)), bucket_starts_((UINT32_MAX >> kBucketShift) + 2) {
  for (const std::uint32_t entry : entries_) {
    ++bucket_starts_[(entry >> kBucketShift) + 1];
    class_count_ = std::max(class_count_, static_cast<int>(entry & kClassMask) + 1);
  }
  std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
}

std::uint32_t HashedList::fingerprint(std::u32string_view keys) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char32_t key : keys) {
    hash = (hash ^ key) * 0x9E3779B1;
    hash ^= hash >> 15;
  }
  return hash * 0x9E3779B1 & ~kClassMask;
}

int HashedList::class_of(std::u32string_view keys) const {
  const std::uint32_t wanted = fingerprint(keys);
  const std::uint32_t bucket = wanted >> kBucketShift;
  for (std::uint32_t i = bucket_starts_[bucket]; i < bucket_starts_[bucket + 1]; ++i) {
    if ((entries_[i] & ~kClassMask) == wanted) return static_cast<int>(entries_[i] & kClassMask);
  }
  return 0;
}

}  // namespace cardgraph
