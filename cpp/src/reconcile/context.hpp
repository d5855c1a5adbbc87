#pragma once

#include <cstddef>
#include <string_view>

#include "cardgraph/extract.hpp"
#include "model/model_parts.hpp"

namespace cardgraph {

// The fields of the identity schema, in its order.
enum IdentityField : std::size_t {
  kSurname,
  kGivenNames,
  kFullName,
  kDateOfBirth,
  kDateOfIssue,
  kDateOfExpiry,
  kSex,
  kNationality,
  kDocumentNumber,
  kPersonalNumber,
  kPlaceOfBirth,
  kAddress,
  kIssuingAuthority,
  kIssuingState,
};

// What every stage after the network needs.
struct Context {
  // Throws Error for an invalid date, or a field that the model lacks.
  Context(const Model& model, const Options& options);

  // Throws Error, naming the `argument`, for a name that no result can hold.
  void check_names(const std::vector<std::string>& names, std::string_view argument) const;

  FieldKind kind(std::size_t field) const { return schema.fields[field].kind; }
  // Whether a field is this one of the identity schema.
  bool is(std::size_t field, IdentityField wanted) const { return identity && field == wanted; }
  // The count of fields that a result can hold.
  std::size_t field_count() const { return identity ? kIssuingState : schema.fields.size(); }

  const Schema& schema;
  const Alphabet& alphabet;
  const Vocabulary& vocabulary;
  const Calibration& calibration;
  // Any other schema has its fields read by their kinds alone, with no zone or barcode.
  bool identity;
  Date today;
};

}  // namespace cardgraph
