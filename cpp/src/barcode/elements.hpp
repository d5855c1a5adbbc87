// Splits a subfile into its elements, and says which of them damage leaves in doubt.
#pragma once

#include <array>
#include <string_view>

#include "barcode/envelope.hpp"

namespace cardgraph {

struct Element {
  std::string_view value;  // into the envelope's body; empty when the element is absent
  bool sure = true;        // of an absent element: that it is not merely lost
};

class Elements {
 public:
  explicit Elements(const Envelope& envelope);

  const Element& operator[](std::string_view code) const;

  static constexpr std::size_t kCodeCount = 4 * 26;  // DAA to DDZ

 private:
  std::array<Element, kCodeCount> elements_;
};

}  // namespace cardgraph
