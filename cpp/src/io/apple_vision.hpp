// Apple Vision's text observations: fractions of the image, from its bottom left unless whoever
// wrote them out has flipped them.
#pragma once

#include "io/value_reader.hpp"

namespace cardgraph {

enum class VisionOrigin { kUnknown, kTopLeft, kBottomLeft };

// Brings the page's quads to pixels from the top left. `named_corners` says that each quad runs
// from the top left of its text to the top right.
void settle_vision_page(Page& page, VisionOrigin origin, bool named_corners);

template <typename Value>
Quad read_vision_box(const ValueReader<Value>& in, const Value& observation) {
  constexpr const char* kName = "\"boundingBox\"";
  const auto box = observation.member("boundingBox");
  if (!box) in.fail("it has neither \"boundingBox\" nor four corners such as \"topLeft\"");
  if (box->is_object()) {
    return in.box({in.number(*box, "x"), in.number(*box, "y"), in.number(*box, "width"),
                   in.number(*box, "height")},
                  kName);
  }
  const auto parts = box->items();
  if (!parts || parts->size() != 2) return in.box(*box, kName);
  // Swift encodes a CGRect as [[x, y], [width, height]].
  const Point origin = in.point((*parts)[0], kName), size = in.point((*parts)[1], kName);
  return in.box({origin.x, origin.y, size.x, size.y}, kName);
}

template <typename Value>
Page read_apple_vision(ValueReader<Value>& in, const Value& root) {
  Page page = in.blank_page(root);
  if (const auto info = root.member("info")) {
    page.width = in.optional_number(*info, "width").value_or(page.width);
    page.height = in.optional_number(*info, "height").value_or(page.height);
  }
  VisionOrigin origin = VisionOrigin::kUnknown;
  if (const auto member = root.member("origin")) {
    const auto name = member->text();
    if (name != "top-left" && name != "bottom-left") {
      in.fail("\"origin\" must be \"top-left\" or \"bottom-left\"");
    }
    origin = name == "top-left" ? VisionOrigin::kTopLeft : VisionOrigin::kBottomLeft;
  }
  bool named_corners = true;
  in.each(root, "observations", [&](const Value& observation) {
    std::string text = in.text(observation, "text");
    const auto corners = in.named_corners(observation.member("quad").value_or(observation));
    named_corners = named_corners && corners;
    page.segments.push_back({std::move(text), corners ? *corners : read_vision_box(in, observation),
                             in.optional_number(observation, "confidence")});
  });
  settle_vision_page(page, origin, named_corners);
  return page;
}

}  // namespace cardgraph
