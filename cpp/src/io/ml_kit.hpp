// ML Kit's text recognition, as its React Native, Flutter and Capacitor plugins write it.
#pragma once

#include <algorithm>
#include <cmath>

#include "io/value_reader.hpp"

namespace cardgraph {
namespace ml_kit {

struct Text {
  Segment segment;
  std::optional<Quad> corners;
  std::optional<Quad> frame;
};

template <typename Value>
std::optional<Quad> read_corners(const ValueReader<Value>& in, const Value& text) {
  const auto member = find_member(text, {"cornerPoints", "points"});
  if (!member) return std::nullopt;
  const auto points = member->items();
  if (!points) return in.named_corners(*member);
  if (points->size() != 4) return std::nullopt;
  Quad quad;
  for (std::size_t i = 0; i < 4; ++i) {
    const Value& point = (*points)[i];
    if (!point.is_object() && !point.items()) return std::nullopt;
    quad[i] = in.point(point, "a corner");
  }
  return quad;
}

template <typename Value>
std::optional<Quad> read_frame(const ValueReader<Value>& in, const Value& text) {
  const auto frame = find_member(text, {"frame", "rect", "boundingBox"});
  if (!frame) return std::nullopt;
  const double left = in.number(*frame, "left"), top = in.number(*frame, "top");
  if (!frame->member("right")) {
    return in.box({left, top, in.number(*frame, "width"), in.number(*frame, "height")}, "its box");
  }
  // Capacitor's plugin swaps top and bottom on iOS.
  const double bottom = in.number(*frame, "bottom");
  return in.box(
      {left, std::min(top, bottom), in.number(*frame, "right") - left, std::abs(bottom - top)},
      "its box");
}

template <typename Value>
void read_text(ValueReader<Value>& in, const Value& value, std::vector<Text>& texts, bool is_line) {
  Text text{{in.text(value, "text"), {}, in.optional_number(value, "confidence")},
            read_corners(in, value),
            read_frame(in, value)};
  // ML Kit gives zero where it has no confidence to give.
  if (text.segment.confidence == 0.0) text.segment.confidence.reset();
  if (text.corners || text.frame) return texts.push_back(std::move(text));
  if (text.segment.text.empty()) return;
  const std::size_t before = texts.size();
  if (is_line && value.member("elements")) {
    in.each(value, "elements", [&](const Value& word) { read_text(in, word, texts, false); });
  }
  if (texts.size() == before) in.fail("it has neither a box nor corner points");
}

// Corners may be in the sensor's orientation while frames are in the image's.
inline bool corners_fit_frame(const Text& text) {
  if (!text.corners) return false;
  if (!text.frame) return true;
  const Quad &corners = *text.corners, &frame = *text.frame;
  const double x = (corners[0].x + corners[2].x) / 2, y = (corners[0].y + corners[2].y) / 2;
  return x >= frame[0].x && x <= frame[2].x && y >= frame[0].y && y <= frame[2].y;
}

}  // namespace ml_kit

template <typename Value>
Page read_ml_kit(ValueReader<Value>& in, const Value& root) {
  Page page = in.blank_page(root);
  std::vector<ml_kit::Text> texts;
  in.each(root, "blocks", [&](const Value& block) {
    in.each(block, "lines", [&](const Value& line) { ml_kit::read_text(in, line, texts, true); });
  });
  // Corners keep the slant of a line. The choice is the page's, so that two orientations never mix.
  const auto fitting = std::count_if(texts.begin(), texts.end(), ml_kit::corners_fit_frame);
  const bool trust_corners = 2 * static_cast<std::size_t>(fitting) > texts.size();
  for (ml_kit::Text& text : texts) {
    const bool use_corners = text.corners && (trust_corners || !text.frame);
    text.segment.quad = use_corners ? *text.corners : *text.frame;
    page.segments.push_back(std::move(text.segment));
  }
  return page;
}

}  // namespace cardgraph
