#include "reconcile/context.hpp"

#include <algorithm>
#include <iterator>

#include "values/calendar.hpp"

namespace cardgraph {
namespace {

bool is_identity(const Schema& schema) {
  using Kind = FieldKind;
  constexpr std::pair<std::string_view, Kind> kFields[] = {{"surname", Kind::kName},
                                                           {"given_names", Kind::kName},
                                                           {"full_name", Kind::kName},
                                                           {"date_of_birth", Kind::kDate},
                                                           {"date_of_issue", Kind::kDate},
                                                           {"date_of_expiry", Kind::kDate},
                                                           {"sex", Kind::kSex},
                                                           {"nationality", Kind::kCountry},
                                                           {"document_number", Kind::kCode},
                                                           {"personal_number", Kind::kCode},
                                                           {"place_of_birth", Kind::kText},
                                                           {"address", Kind::kText},
                                                           {"issuing_authority", Kind::kText},
                                                           {"issuing_state", Kind::kCountry}};
  const auto same = [](const FieldSpec& field, const auto& known) {
    return field.name == known.first && field.kind == known.second;
  };
  return schema.document_types.back() == "none" &&
         std::equal(schema.fields.begin(), schema.fields.end(), std::begin(kFields),
                    std::end(kFields), same);
}

}  // namespace

Context::Context(const Model& model, const Options& options)
    : schema(model.parts().schema),
      alphabet(model.parts().alphabet),
      vocabulary(model.parts().vocabulary),
      calibration(model.parts().calibration),
      identity(is_identity(schema)),
      today(options.today ? *options.today : today_by_clock()) {
  if (!is_valid(today) || !is_complete(today)) {
    throw Error(ErrorCode::kInvalidArgument, "today: not a day of the calendar");
  }
  if (options.fields) check_names(*options.fields, "fields");
}

void Context::check_names(const std::vector<std::string>& names, std::string_view argument) const {
  const auto begin = schema.fields.begin();
  const auto end = begin + static_cast<std::ptrdiff_t>(field_count());
  for (const std::string& name : names) {
    if (std::any_of(begin, end, [&](const FieldSpec& spec) { return spec.name == name; })) continue;
    std::string message = std::string(argument) + ": unknown field \"" + name + "\"; expected ";
    for (auto spec = begin; spec != end; ++spec)
      message += (spec == begin ? "" : ", ") + spec->name;
    throw Error(ErrorCode::kInvalidArgument, message);
  }
}

}  // namespace cardgraph
