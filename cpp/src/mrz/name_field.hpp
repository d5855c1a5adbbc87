// Tells a name from the fillers around it, which OCR reads as letters.
#pragma once

#include <cstddef>
#include <string>

#include "mrz/rows.hpp"

namespace cardgraph::mrz {

struct NameField {
  std::string glyphs;         // one for each that was read: letters, fillers and kUnread
  std::size_t separator = 0;  // where the surname ends, in a field that holds both parts
  bool doubtful = false;
};

// Glyphs [start, end) of the row. `intact` says that they are as many as the field's positions.
NameField read_name_field(const Row& row, std::size_t start, std::size_t end, char role,
                          bool intact);

}  // namespace cardgraph::mrz
