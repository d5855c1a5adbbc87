#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cardgraph {

// Nothing when the bytes are not valid UTF-8.
std::optional<std::u32string> decode_utf8(std::string_view bytes);
std::string encode_utf8(std::u32string_view text);
std::size_t count_code_points(std::string_view valid_utf8);

}  // namespace cardgraph
