// Reads the document format from any tree of JSON-like values: parsed JSON, or a binding's own
// objects, which then need no trip through text.
//
// A `Value` has: is_object(); member(key), empty when absent or null; and text(), number() and
// items(), each empty when the value is of another type.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "cardgraph/document.hpp"
#include "layout/validate.hpp"

namespace cardgraph {

std::optional<std::string> decode_base64(std::string_view text);

template <typename Value>
class DocumentReader {
 public:
  Document read(const Value& root) {
    if (!root.is_object()) fail("a document must be an object with \"pages\"");
    Document document;
    if (const auto id = root.member("id")) document.id = read_id(*id);
    if (const auto barcode = root.member("barcode")) {
      const auto text = barcode->text();
      const auto bytes = text ? decode_base64(*text) : std::nullopt;
      if (!bytes) fail("\"barcode\" must be base64 text");
      document.barcode = *bytes;
    }
    if (root.member("barcode") && !root.member("pages")) return document;
    for (const Value& page : list(root, "pages")) {
      page_ = document.pages.size();
      document.pages.push_back(read_page(page));
    }
    return document;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    reject(!page_ ? "" : segment_ ? place_of(*page_, *segment_) : place_of(*page_), cause);
  }

  static std::string quoted(const char* key) { return '"' + std::string(key) + '"'; }

  auto list(const Value& object, const char* key) const {
    const auto member = object.member(key);
    if (!member) fail(quoted(key) + " is missing");
    auto items = member->items();
    if (!items) fail(quoted(key) + " must be a list");
    return std::move(*items);
  }

  std::optional<double> number(const Value& object, const char* key) const {
    const auto member = object.member(key);
    if (!member) return std::nullopt;
    const auto value = member->number();
    if (!value) fail(quoted(key) + " must be a number");
    return value;
  }

  template <std::size_t Count>
  std::array<double, Count> numbers(const Value& value, const char* name, const char* form) const {
    const auto items = value.items();
    if (!items) fail(std::string(name) + " must be a list: " + form);
    if (items->size() != Count) {
      fail(std::string(name) + " has " + std::to_string(items->size()) + " numbers; expected " +
           form);
    }
    std::array<double, Count> values;
    for (std::size_t i = 0; i < Count; ++i) {
      const auto item = (*items)[i].number();
      if (!item) fail(std::string(name) + " holds something that is not a number");
      values[i] = *item;
    }
    return values;
  }

  std::string read_id(const Value& id) const {
    constexpr double kLargestExact = 9007199254740992.0;
    if (const auto text = id.text()) return std::string(*text);
    const auto value = id.number();
    if (!value || *value != std::floor(*value) || std::abs(*value) >= kLargestExact) {
      fail("\"id\" must be text");
    }
    return std::to_string(static_cast<long long>(*value));
  }

  Page read_page(const Value& value) {
    segment_.reset();
    if (!value.is_object()) fail("a page must be an object with \"segments\"");
    Page page;
    if (const auto side = value.member("side")) {
      const auto name = side->text();
      if (name != "front" && name != "back") fail("\"side\" must be \"front\" or \"back\"");
      page.side = name == "front" ? Side::kFront : Side::kBack;
    }
    page.width = number(value, "width").value_or(0);
    page.height = number(value, "height").value_or(0);
    const auto segments = list(value, "segments");
    page.segments.reserve(segments.size());
    for (const Value& segment : segments) {
      segment_ = page.segments.size();
      page.segments.push_back(read_segment(segment));
    }
    return page;
  }

  Segment read_segment(const Value& value) const {
    if (!value.is_object())
      fail("a segment must be an object with \"text\" and \"box\" or \"quad\"");
    const auto member = value.member("text");
    if (!member) fail("\"text\" is missing");
    const auto text = member->text();
    if (!text) fail("\"text\" must be a string of valid Unicode");
    return {std::string(*text), read_quad(value), number(value, "confidence")};
  }

  Quad read_quad(const Value& segment) const {
    if (segment.member("quad")) {
      const auto corners = list(segment, "quad");
      if (corners.size() != 4) {
        fail("\"quad\" has " + std::to_string(corners.size()) + " items; expected four [x, y]");
      }
      Quad quad;
      for (std::size_t i = 0; i < 4; ++i) {
        const auto [x, y] = numbers<2>(corners[i], "a corner of \"quad\"", "[x, y]");
        quad[i] = {x, y};
      }
      return quad;
    }
    const auto box = segment.member("box");
    if (!box) fail("it has neither \"box\" nor \"quad\"");
    const auto [x, y, width, height] = numbers<4>(*box, "\"box\"", "[x, y, width, height]");
    if (width < 0 || height < 0)
      fail("\"box\" has a negative size; expected [x, y, width, height]");
    return quad_of_box(x, y, width, height);
  }

  std::optional<std::size_t> page_;
  std::optional<std::size_t> segment_;
};

}  // namespace cardgraph
