// The header of an AAMVA record, and the holder's subfile with a scanner's damage undone.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace cardgraph {

struct Envelope {
  bool has_header = false;
  int issuer = 0;
  int version = 0;
  std::string subfile_type;  // DL or ID; empty when the header is lost
  std::string body;          // UTF-8, from the first element's code
  // What parts the elements, when it is no control character: nothing, or text that values hold.
  std::optional<std::string> weak_separator;
  bool complete = false;  // neither end of the subfile is lost
  bool intact = false;    // it is as long as the header says
};

Envelope open_envelope(std::string_view bytes);

inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

constexpr std::size_t kCodeSize = 3;

// Whether the text starts like the code of an element of the holder's subfile.
inline bool starts_with_code(std::string_view text) {
  return text.size() >= kCodeSize && text[0] == 'D' && text[1] >= 'A' && text[1] <= 'D' &&
         is_capital(text[2]);
}

// The number that the first `size` characters spell, or -1.
int leading_number(std::string_view text, std::size_t size);

}  // namespace cardgraph
