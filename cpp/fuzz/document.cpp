// Any bytes as a document's JSON, through a whole extraction and a scan.
#include "cardgraph/scan.hpp"
#include "harness.hpp"
#include "mutators.hpp"

namespace cardgraph::fuzz {
namespace {

std::optional<Document> parse(std::string_view json) {
  try {
    return parse_document(json);
  } catch (const Error& error) {
    require_discreet(error);
    return std::nullopt;
  }
}

// With the marker at the start of every string that is a member's value.
std::string marked(std::string_view json) {
  std::string text;
  char before = 0;
  for (const char byte : json) {
    text += byte;
    if (byte == '"' && before == ':') text += kMarker;
    if (byte != ' ') before = byte;
  }
  return text;
}

void run(std::string_view json) {
  const std::optional<Document> document = parse(json);
  if (!document) return void(parse(marked(json)));
  if (!check_extraction(identity_model(), *document)) return;
  // A scan costs as much again, so only some inputs get one.
  if (json.size() % 4 != 0) return;
  Scan scan(identity_model(), fixed_options(), {"surname", "date_of_birth"});
  scan.add(example_document());
  scan.add(*document);
  to_json(scan.result());
}

}  // namespace
}  // namespace cardgraph::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cardgraph::fuzz::run(cardgraph::fuzz::text_of(data, size));
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  return cardgraph::fuzz::mutate_json(data, size, room, seed);
}
