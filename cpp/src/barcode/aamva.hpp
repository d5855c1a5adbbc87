// The PDF417 barcode of North American licences and ID cards (AAMVA DL/ID Card Design Standard).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cardgraph {

struct BarcodeField {
  // surname, given_names, full_name, date_of_birth, date_of_issue, date_of_expiry, sex,
  // document_number or address
  std::string name;
  std::string text;        // the elements as encoded, joined by a space; UTF-8
  std::string value;       // as a result gives it; UTF-8, never empty
  bool sure = true;        // false when damage leaves the value or its ends in doubt
  bool truncated = false;  // the issuer cut this name short
};

struct Barcode {
  int version = 0;
  std::string document_type;         // driving_licence or id_card; empty when the bytes do not say
  std::string issuing_state;         // USA, CAN or MEX; empty when the bytes do not say
  std::vector<BarcodeField> fields;  // only those that are present

  const BarcodeField* find(std::string_view name) const {
    for (const BarcodeField& field : fields) {
      if (field.name == name) return &field;
    }
    return nullptr;
  }
};

// Nothing when the bytes are not an AAMVA record.
std::optional<Barcode> parse_aamva(std::string_view bytes);

}  // namespace cardgraph
