#include "layout/point_index.hpp"

#include <algorithm>

namespace cardgraph {
namespace {

constexpr std::size_t kLeafSize = 16;

bool by_x(const PointIndex::Entry& a, const PointIndex::Entry& b) { return a.x < b.x; }
bool by_y(const PointIndex::Entry& a, const PointIndex::Entry& b) { return a.y < b.y; }

}  // namespace

struct PointIndex::Query {
  float x;
  float y;
  std::size_t count;
  float bound;
  std::vector<Match>& found;

  void offer(const Entry& entry) {
    const float distance = (entry.x - x) * (entry.x - x) + (entry.y - y) * (entry.y - y);
    if (distance >= bound) return;
    found.push_back({distance, entry.id});
    if (found.size() == 2 * count) keep_nearest();
  }

  float distance_to(const Bounds& box) const {
    const float across = x - std::clamp(x, box.left, box.right);
    const float down = y - std::clamp(y, box.top, box.bottom);
    return across * across + down * down;
  }

  void keep_nearest() {
    const auto last = found.begin() + static_cast<std::ptrdiff_t>(count - 1);
    std::nth_element(found.begin(), last, found.end(), [](const Match& a, const Match& b) {
      return a.squared_distance < b.squared_distance;
    });
    bound = last->squared_distance;
    found.resize(count);
  }
};

PointIndex::PointIndex(std::vector<Entry> entries)
    : entries_(std::move(entries)), bounds_(entries_.size()) {
  if (!entries_.empty()) split(0, entries_.size());
}

void PointIndex::split(std::size_t begin, std::size_t end) {
  Entry* const first = entries_.data() + begin;
  Entry* const last = entries_.data() + end;
  const auto [left, right] = std::minmax_element(first, last, by_x);
  const auto [top, bottom] = std::minmax_element(first, last, by_y);
  const std::size_t middle = (begin + end) / 2;
  bounds_[middle] = {left->x, right->x, top->y, bottom->y};
  if (end - begin <= kLeafSize) return;
  const bool wide = right->x - left->x > bottom->y - top->y;
  std::nth_element(first, entries_.data() + middle, last, wide ? by_x : by_y);
  split(begin, middle);
  split(middle + 1, end);
}

void PointIndex::nearest(float x, float y, std::size_t count, float radius,
                         std::vector<Match>& found) const {
  found.clear();
  Query query{x, y, count, radius * radius, found};
  if (!entries_.empty()) search(0, entries_.size(), query);
  if (found.size() > count) query.keep_nearest();
}

void PointIndex::search(std::size_t begin, std::size_t end, Query& query) const {
  const std::size_t middle = (begin + end) / 2;
  if (end - begin <= kLeafSize) {
    for (std::size_t i = begin; i < end; ++i) query.offer(entries_[i]);
    return;
  }
  query.offer(entries_[middle]);
  const float before = query.distance_to(bounds_[(begin + middle) / 2]);
  const float after = query.distance_to(bounds_[(middle + 1 + end) / 2]);
  if (before <= after && before < query.bound) search(begin, middle, query);
  if (after < query.bound) search(middle + 1, end, query);
  if (before > after && before < query.bound) search(begin, middle, query);
}

}  // namespace cardgraph
