#include "mutators.hpp"

#include <zlib.h>

#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace cardgraph::fuzz {
namespace {

using Json = nlohmann::json;
using Random = std::mt19937;

bool one_in(unsigned count, Random& random) { return random() % count == 0; }

std::string mutated(std::string bytes, std::size_t growth) {
  const std::size_t size = bytes.size();
  bytes.resize(size + growth);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
  return bytes;
}

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::ignore);
}

void collect(Json& node, std::vector<Json*>& nodes) {
  nodes.push_back(&node);
  if (!node.is_structured()) return;
  for (Json& child : node) collect(child, nodes);
}

void change_one_value(Json& root, Random& random) {
  static const Json kExtremes = Json::parse(R"([0, -1, 1, 0.5, 16, 255, 1e-320, 1e-30, 1e9, 3e38,
      1.7e308, -1.7e308, 2147483648, 4294967296, 18446744073709551615, null, true, "", [], {}])");
  std::vector<Json*> nodes;
  collect(root, nodes);
  Json* node = nodes[random() % nodes.size()];
  // Numbers outnumber texts, whose changes reach further.
  for (int tries = 0; tries < 4 && !node->is_string(); ++tries)
    node = nodes[random() % nodes.size()];
  if (one_in(20, random)) {
    *node = Json(*nodes[random() % nodes.size()]);
  } else if (node->is_string() && !one_in(20, random)) {
    *node = mutated(*node, 32);
  } else if (node->is_number() && one_in(2, random)) {
    const double nudged = node->get<double>() + static_cast<double>(random() % 65) - 32;
    *node = std::abs(nudged) < 1e9 ? Json(static_cast<int>(nudged)) : Json(nudged / 2);
  } else if (node->is_structured() && !node->empty() && !one_in(4, random)) {
    const auto child = std::next(node->begin(), static_cast<int>(random() % node->size()));
    if (node->is_array() && one_in(2, random)) return node->push_back(Json(*child));
    node->erase(child);
  } else {
    *node = kExtremes[random() % kExtremes.size()];
  }
}

std::string changed_json(std::string_view text, Random& random) {
  Json json = Json::parse(text);
  change_one_value(json, random);
  return dump(json);
}

struct ModelFile {
  Json header;
  std::string data;

  explicit ModelFile(std::string_view bytes) {
    std::uint64_t size = 0;
    std::memcpy(&size, bytes.data(), std::min(sizeof size, bytes.size()));
    header = Json::parse(bytes.substr(sizeof size, size));
    data = bytes.substr(sizeof size).substr(size);
  }

  std::pair<std::size_t, std::size_t> start_and_size(const Json& tensor) const {
    const auto [begin, end] = tensor.at("data_offsets").get<std::array<std::size_t, 2>>();
    return {begin, end - begin};
  }

  void change_tensor(Random& random) {
    // Weights are most of the tensors, but it is the tables whose values are used as indices.
    auto tensor = header.begin();
    for (int tries = 0; tries < 6; ++tries) {
      tensor = std::next(header.begin(), static_cast<int>(random() % header.size()));
      const std::string type = tensor->value("dtype", "");
      if (type != "I8" && type != "F32") break;
    }
    const auto [start, size] = start_and_size(*tensor);
    const std::string bytes = size == 0 ? "" : mutated(data.substr(start, size), 0);
    data.replace(start, bytes.size(), bytes);
  }

  // zlib's CRC-32 of the description, and of each tensor's name and bytes.
  void repair_checksum() {
    uLong crc = 0;
    const auto add = [&crc](const std::string& bytes) {
      crc = crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    };
    Json& metadata = header.at("__metadata__");
    add(metadata.at("description"));
    for (const auto& tensor : header.items()) {
      if (&tensor.value() == &metadata) continue;
      const auto [start, size] = start_and_size(tensor.value());
      add(tensor.key() + data.substr(start, size));
    }
    char digits[17];
    std::snprintf(digits, sizeof digits, "%08lx", crc);
    metadata["checksum"] = digits;
  }

  std::string bytes() const {
    const std::string text = dump(header);
    const std::uint64_t size = text.size();
    return std::string(reinterpret_cast<const char*>(&size), sizeof size) + text + data;
  }
};

std::string changed_model(std::string_view bytes, Random& random) {
  ModelFile file(bytes);
  if (one_in(4, random)) {
    change_one_value(file.header, random);
  } else if (one_in(4, random)) {
    Json& description = file.header.at("__metadata__").at("description");
    description = changed_json(description.get<std::string>(), random);
  } else {
    file.change_tensor(random);
  }
  file.repair_checksum();
  return file.bytes();
}

std::size_t mutate(std::string (*change)(std::string_view, Random&), std::uint8_t* data,
                   std::size_t size, std::size_t room, unsigned seed) {
  Random random(seed);
  if (one_in(5, random)) return LLVMFuzzerMutate(data, size, room);
  try {
    const std::string changed = change({reinterpret_cast<const char*>(data), size}, random);
    const std::size_t kept = std::min(changed.size(), room);
    std::memcpy(data, changed.data(), kept);
    return kept;
  } catch (const std::exception&) {  // the input has lost its structure
    return LLVMFuzzerMutate(data, size, room);
  }
}

}  // namespace

std::size_t mutate_json(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  return mutate(changed_json, data, size, room, seed);
}

std::size_t mutate_model(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  return mutate(changed_model, data, size, room, seed);
}

}  // namespace cardgraph::fuzz
