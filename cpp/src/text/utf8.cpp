#include "text/utf8.hpp"

namespace cardgraph {

std::optional<std::u32string> decode_utf8(std::string_view bytes) {
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  std::u32string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size();) {
    char32_t point = static_cast<unsigned char>(bytes[at++]);
    if (point >= 0x80) {
      const std::size_t tail = point >= 0xF0 ? 3 : point >= 0xE0 ? 2 : 1;
      if (point < 0xC0 || point > 0xF4 || bytes.size() - at < tail) return std::nullopt;
      point &= 0x3Fu >> tail;
      for (std::size_t i = 0; i < tail; ++i) {
        const auto byte = static_cast<unsigned char>(bytes[at++]);
        if ((byte & 0xC0) != 0x80) return std::nullopt;
        point = point << 6 | (byte & 0x3Fu);
      }
      const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
      if (point < kSmallest[tail] || point > 0x10FFFF || surrogate) return std::nullopt;
    }
    text.push_back(point);
  }
  return text;
}

std::string encode_utf8(std::u32string_view text) {
  constexpr char32_t kLead[] = {0, 0xC0, 0xE0, 0xF0};
  std::string bytes;
  bytes.reserve(text.size());
  for (const char32_t point : text) {
    const int tail = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    bytes.push_back(static_cast<char>(kLead[tail] | point >> 6 * tail));
    for (int i = tail - 1; i >= 0; --i) {
      bytes.push_back(static_cast<char>(0x80 | (point >> 6 * i & 0x3F)));
    }
  }
  return bytes;
}

std::size_t count_code_points(std::string_view valid_utf8) {
  std::size_t count = 0;
  for (const char byte : valid_utf8) count += (byte & 0xC0) != 0x80;
  return count;
}

}  // namespace cardgraph
