#include "cardgraph/extract.hpp"

#include "decode/read_print.hpp"
#include "model/model_parts.hpp"
#include "text/utf8.hpp"

namespace cardgraph {

Result extract(const Model& model, const Document& document, const Options& options) {
  const ModelParts& parts = model.parts();
  const Print print =
      read_print(parts, options.network ? *options.network : *parts.native, document);
  Result result{document.id, "other", {}, {}, {}, {}};
  for (const Candidate& candidate : print.tagging.candidates) {
    const std::string& name = parts.schema.fields[candidate.field].name;
    if (result.find(name) != nullptr) continue;
    result.fields.push_back({name, encode_utf8(candidate.text), candidate.confidence, false, {}});
  }
  return result;
}

}  // namespace cardgraph
