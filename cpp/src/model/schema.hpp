#pragma once

#include <string>
#include <vector>

namespace cardgraph {

// How the text of a field becomes its value.
enum class FieldKind { kText, kName, kCode, kDate, kSex, kCountry };

struct FieldSpec {
  std::string name;
  FieldKind kind = FieldKind::kText;
};

struct Schema {
  // The network's tags are O, then a beginning and an inside tag for each field.
  // The identity schema ends with `issuing_state`, which results give apart from their fields.
  std::vector<FieldSpec> fields;
  // The identity schema ends with `none`, for text that is no identity document.
  std::vector<std::string> document_types;

  int tag_count() const { return 1 + 2 * static_cast<int>(fields.size()); }
};

}  // namespace cardgraph
