#include "features/features.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "features/graph.hpp"

namespace cardgraph {
namespace {

// Into (-1, 1), keeping detail within `scale` of zero. No logarithm: libraries differ in theirs.
float squash(float value, float scale) { return value / (std::abs(value) + scale); }
float compare(float a, float b) { return (a - b) / (a + b); }
float flag(bool condition) { return condition ? 1.0f : 0.0f; }

class Coder {
 public:
  Coder(const Alphabet& alphabet, const WordLists& lists) : alphabet_(alphabet), lists_(lists) {}

  void code(std::u32string_view text, std::int32_t* codes) {
    keys_.clear();
    places_.clear();
    for (std::size_t at = 0; at < text.size(); ++at) {
      codes[at * kCodesPerCharacter] = alphabet_.symbol(text[at]);
      if (alphabet_.kind(text[at]) != Alphabet::Kind::kLetter) continue;
      keys_.push_back(alphabet_.key(text[at]));
      places_.push_back(at);
    }
    code_words(codes + 1);
    code_phrases(codes + 2);
  }

 private:
  void code_words(std::int32_t* codes) const {
    for (std::size_t begin = 0, end = 1; begin < keys_.size(); begin = end++) {
      while (end < keys_.size() && places_[end] == places_[end - 1] + 1) ++end;
      const int found = lists_.words.class_of({keys_.data() + begin, end - begin});
      for (std::size_t i = begin; i < end; ++i) codes[places_[i] * kCodesPerCharacter] = found;
    }
  }

  void code_phrases(std::int32_t* codes) const {
    for (std::size_t begin = 0; begin + kPhraseGramLength <= keys_.size(); ++begin) {
      const int found = lists_.phrases.class_of({keys_.data() + begin, kPhraseGramLength});
      if (found == 0) continue;
      for (std::size_t i = begin; i < begin + kPhraseGramLength; ++i) {
        std::int32_t& code = codes[places_[i] * kCodesPerCharacter];
        if (code <= kSharedPhraseClass) code = found;
      }
    }
  }

  const Alphabet& alphabet_;
  const WordLists& lists_;
  std::u32string keys_;
  std::vector<std::size_t> places_;
};

std::array<float, kLineFeatures> describe_line(const Line& line, const Rect& page,
                                               std::size_t lines_on_page, bool back, bool alone,
                                               const Alphabet& alphabet) {
  const Rect& box = line.box;
  const float along = line.vertical ? box.height() : box.width();
  const float across = line.vertical ? box.width() : box.height();
  const auto length = static_cast<float>(line.text.size());
  float digits = 0, capitals = 0;
  for (const char32_t point : line.text) {
    digits += flag(alphabet.kind(point) == Alphabet::Kind::kDigit);
    capitals += flag(point >= U'A' && point <= U'Z');
  }
  const auto within = [](float offset, float extent) { return 2 * offset / extent - 1; };
  return {squash(across - 1, 0.5f),
          compare(along, 8),
          compare(length, 10),
          squash(along / length - 0.45f, 0.3f),
          compare(along / length, 0.45f * across),
          within(box.left - page.left, page.width()),
          within(box.right - page.left, page.width()),
          within(box.centre_y() - page.top, page.height()),
          compare(box.top - page.top, 5),
          compare(page.width(), 1.6f * page.height()),
          compare(static_cast<float>(lines_on_page), 20),
          digits / length,
          capitals / length,
          flag(line.vertical),
          flag(back),
          flag(alone)};
}

void describe_lines(const Layout& layout, const Alphabet& alphabet, std::vector<float>& features) {
  const std::vector<Line>& lines = layout.lines;
  features.reserve(lines.size() * kLineFeatures);
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
    end = end_of_page(lines, begin);
    Rect page = lines[begin].box;
    for (std::size_t i = begin; i < end; ++i) {
      const Rect& box = lines[i].box;
      page = {std::min(page.left, box.left), std::min(page.top, box.top),
              std::max(page.right, box.right), std::max(page.bottom, box.bottom)};
    }
    const bool back = layout.frames[lines[begin].page].back;
    for (std::size_t i = begin; i < end; ++i) {
      const auto row =
          describe_line(lines[i], page, end - begin, back, end - begin == lines.size(), alphabet);
      features.insert(features.end(), row.begin(), row.end());
    }
  }
}

// The flags come first: training starts its attention heads on them.
enum EdgeSlot { kSelf = kSightCount, kSamePage, kFromBack, kGeometry };
constexpr std::size_t kOffsets = 12;
static_assert(kGeometry + kOffsets == kEdgeFeatures);

// One loop of like divisions, which compilers vectorise.
void describe_offsets(const Rect& from, const Rect& to, float* features) {
  const float left = to.left - from.left, down = to.centre_y() - from.centre_y();
  const float right = to.right - from.right, centre = to.centre_x() - from.centre_x();
  const float across = horizontal_gap(from, to), between = vertical_gap(from, to);
  const float apart = std::max(across, 0.0f) + std::max(between, 0.0f);
  const float dividends[kOffsets] = {left,
                                     right,
                                     centre,
                                     down,
                                     down,
                                     across,
                                     between,
                                     to.height() - from.height(),
                                     to.width() - from.width(),
                                     1,
                                     1,
                                     left};
  const float divisors[kOffsets] = {std::abs(left) + 1,
                                    std::abs(right) + 3,
                                    std::abs(centre) + 3,
                                    std::abs(down) + 1,
                                    std::abs(down) + 6,
                                    std::abs(across) + 2,
                                    std::abs(between) + 0.7f,
                                    std::abs(dividends[7]) + 0.25f * (to.height() + from.height()),
                                    to.width() + from.width(),
                                    1 + 2 * left * left,
                                    1 + apart,
                                    std::abs(left) + 10};
  for (std::size_t i = 0; i < kOffsets; ++i) features[i] = dividends[i] / divisors[i];
}

void describe_edges(const Layout& layout, const Graph& graph, std::vector<float>& features) {
  features.resize(graph.neighbours.size() * kEdgeFeatures);
  float* edge = features.data();
  const std::int32_t* neighbour = graph.neighbours.data();
  for (std::size_t i = 0; i < layout.lines.size(); ++i) {
    const Line& from = layout.lines[i];
    for (std::size_t k = 0; k < graph.neighbour_count; ++k, ++neighbour, edge += kEdgeFeatures) {
      const Line& to = layout.lines[static_cast<std::size_t>(*neighbour)];
      edge[kFromBack] = flag(layout.frames[from.page].back);
      if (from.page != to.page) continue;  // offsets between two pages mean nothing
      for (std::size_t sight = 0; sight < kSightCount; ++sight) {
        edge[sight] = flag(graph.in_sight[i][sight] == *neighbour);
      }
      edge[kSelf] = flag(&from == &to);
      edge[kSamePage] = 1;
      describe_offsets(from.box, to.box, edge + kGeometry);
    }
  }
}

// OCR often puts a row of captions in one box and their values in another. Only the character
// straight above then tells which caption a value belongs to.
void link_upwards(const std::vector<Line>& lines, const Graph& graph,
                  const std::vector<std::int32_t>& starts, std::vector<std::int32_t>& above) {
  constexpr float kReach = 2, kMargin = 0.7f;
  const std::int32_t none = starts.back();
  above.assign(static_cast<std::size_t>(none), none);
  std::vector<std::size_t> higher;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    if (line.vertical) continue;
    higher.clear();
    for (std::size_t k = 0; k < graph.neighbour_count; ++k) {
      const auto j = static_cast<std::size_t>(graph.neighbours[i * graph.neighbour_count + k]);
      const Rect& box = lines[j].box;
      if (j < i && horizontal_gap(line.box, box) < 0 && vertical_gap(line.box, box) < kReach &&
          lines[j].page == line.page && !lines[j].vertical && !is_level(line.box, box)) {
        higher.push_back(j);
      }
    }
    // In reading order, so that nearer lines overwrite farther ones.
    std::sort(higher.begin(), higher.end());
    for (const std::size_t j : higher) {
      const std::vector<Origin>& upper = lines[j].origins;
      auto nearest = std::lower_bound(upper.begin(), upper.end() - 1, line.box.left,
                                      [](const Origin& origin, float x) { return origin.x < x; });
      for (std::size_t at = 0; at < line.origins.size(); ++at) {
        const float x = line.origins[at].x;
        if (x < lines[j].box.left - kMargin) continue;
        if (x > lines[j].box.right + kMargin) break;
        while (nearest + 1 != upper.end() && nearest[0].x + nearest[1].x < 2 * x) ++nearest;
        above[static_cast<std::size_t>(starts[i]) + at] =
            starts[j] + static_cast<std::int32_t>(nearest - upper.begin());
      }
    }
  }
}

}  // namespace

NetworkInputs featurize(const Layout& layout, const Alphabet& alphabet, const WordLists& lists) {
  NetworkInputs inputs;
  std::vector<std::int32_t> starts{0};
  for (const Line& line : layout.lines) {
    inputs.lengths.push_back(static_cast<std::int32_t>(line.text.size()));
    starts.push_back(starts.back() + inputs.lengths.back());
  }
  inputs.codes.resize(static_cast<std::size_t>(starts.back()) * kCodesPerCharacter);
  Coder coder(alphabet, lists);
  for (std::size_t i = 0; i < layout.lines.size(); ++i) {
    coder.code(layout.lines[i].text, inputs.codes.data() + starts[i] * kCodesPerCharacter);
  }
  describe_lines(layout, alphabet, inputs.lines);

  Graph graph = connect(layout.lines);
  describe_edges(layout, graph, inputs.edges);
  link_upwards(layout.lines, graph, starts, inputs.above);
  inputs.neighbour_count = static_cast<int>(graph.neighbour_count);
  inputs.neighbours = std::move(graph.neighbours);
  return inputs;
}

}  // namespace cardgraph
