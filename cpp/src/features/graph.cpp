#include "features/graph.hpp"

#include <cmath>
#include <limits>

#include "layout/point_index.hpp"

namespace cardgraph {
namespace {

constexpr std::size_t kCandidates = 64;
// Lines are far wider than high, so a step sideways counts for less than a step down.
constexpr float kSidewaysWeight = 0.3f;
constexpr float kFar = std::numeric_limits<float>::infinity();

struct Ranked {
  float distance;
  std::int32_t line;

  bool operator<(const Ranked& other) const {
    return distance < other.distance || (distance == other.distance && line < other.line);
  }
};

using Sightings = std::array<Ranked, kSightCount>;

void look(const Rect& from, const Rect& to, std::int32_t line, Sightings& nearest) {
  const float across = horizontal_gap(from, to);
  const auto offer = [&](Sight sight, Ranked seen) {
    if (seen < nearest[sight]) std::swap(seen, nearest[sight]);
    return seen;
  };
  if (is_level(from, to)) {
    offer(to.centre_x() < from.centre_x() ? kLeft : kRight, {across, line});
  } else if (across < 0) {
    // Of two lines at one height, the one that starts where this one does is the likelier caption.
    const float down = to.centre_y() - from.centre_y();
    const Ranked seen{std::abs(down) + 0.03f * std::abs(to.left - from.left), line};
    if (down > 0) {
      offer(kBelow, seen);
    } else {
      offer(kSecondAbove, offer(kAbove, seen));
    }
  }
}

void connect_page(const std::vector<Line>& lines, std::size_t begin, std::size_t end,
                  Graph& graph) {
  std::vector<PointIndex::Entry> centres;
  for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) {
    centres.push_back({lines[i].box.centre_x() * kSidewaysWeight, lines[i].box.centre_y(), i});
  }
  const PointIndex index(centres);
  std::vector<PointIndex::Match> near;
  std::vector<Ranked> ranked;
  for (const PointIndex::Entry& self : centres) {
    const Rect& box = lines[self.id].box;
    index.nearest(self.x, self.y, kCandidates, kFar, near);
    Sightings sightings;
    sightings.fill({kFar, kNoLine});
    ranked.assign(1, {-2, static_cast<std::int32_t>(self.id)});
    for (const PointIndex::Match& match : near) {
      if (match.id == self.id) continue;
      const Rect& other = lines[match.id].box;
      const auto line = static_cast<std::int32_t>(match.id);
      if (!lines[match.id].vertical) look(box, other, line, sightings);
      ranked.push_back({std::max(horizontal_gap(box, other), 0.0f) * kSidewaysWeight +
                            std::abs(other.centre_y() - box.centre_y()),
                        line});
    }
    auto& in_sight = graph.in_sight[self.id];
    for (std::size_t sight = 0; sight < kSightCount; ++sight)
      in_sight[sight] = sightings[sight].line;

    if (ranked.size() > graph.neighbour_count) {
      for (Ranked& entry : ranked) {
        if (std::count(in_sight.begin(), in_sight.end(), entry.line) > 0) entry.distance = -1;
      }
      std::nth_element(ranked.data(), ranked.data() + graph.neighbour_count,
                       ranked.data() + ranked.size());
      ranked.resize(graph.neighbour_count);
    }
    for (const Ranked& entry : ranked) graph.neighbours.push_back(entry.line);
    // A small page has room for the lines of the pages after it.
    for (std::size_t i = 0; i < graph.neighbour_count - ranked.size(); ++i) {
      graph.neighbours.push_back(static_cast<std::int32_t>((end + i) % lines.size()));
    }
  }
}

}  // namespace

std::size_t end_of_page(const std::vector<Line>& lines, std::size_t begin) {
  std::size_t end = begin;
  while (end < lines.size() && lines[end].page == lines[begin].page) ++end;
  return end;
}

Graph connect(const std::vector<Line>& lines) {
  Graph graph;
  graph.neighbour_count = std::min(lines.size(), kMaxNeighbours);
  graph.neighbours.reserve(lines.size() * graph.neighbour_count);
  graph.in_sight.resize(lines.size());
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
    end = end_of_page(lines, begin);
    connect_page(lines, begin, end, graph);
  }
  return graph;
}

}  // namespace cardgraph
