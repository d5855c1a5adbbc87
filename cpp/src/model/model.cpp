#include "cardgraph/model.hpp"

#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <system_error>

#include "cardgraph/error.hpp"
#include "engine/dispatch.hpp"
#include "engine/native_network.hpp"
#include "model/model_parts.hpp"
#include "model/tensor_file.hpp"

namespace cardgraph {
namespace {

constexpr std::size_t kAny = TensorFile::kAny;
constexpr std::uintmax_t kMaxModelBytes = 1 << 30;

FieldKind kind_named(const std::string& name) {
  constexpr std::pair<const char*, FieldKind> kKinds[] = {
      {"text", FieldKind::kText}, {"name", FieldKind::kName}, {"code", FieldKind::kCode},
      {"date", FieldKind::kDate}, {"sex", FieldKind::kSex},   {"country", FieldKind::kCountry}};
  for (const auto& [known, kind] : kKinds) {
    if (name == known) return kind;
  }
  reject_model("the model has a field of the unknown kind " + name);
}

Schema read_schema(const nlohmann::json& description) {
  Schema schema;
  for (const nlohmann::json& field : description.at("fields")) {
    schema.fields.push_back({field.at("name"), kind_named(field.at("kind"))});
  }
  description.at("document_types").get_to(schema.document_types);
  if (schema.fields.empty() || schema.document_types.empty()) {
    reject_model("the model's schema is empty");
  }
  return schema;
}

Calibration read_calibration(const nlohmann::json& table) {
  const auto constant = [&](const std::string& name) {
    if (!table.contains(name)) reject_model("the model's calibration lacks the constant " + name);
    return table.at(name).get<double>();
  };
  Calibration calibration;
  for (std::size_t term = 0; term < kTermNames.size(); ++term) {
    calibration.weights.numbers[term] = constant(kTermNames[term]);
  }
  calibration.accept_from = constant("accept_from");
  return calibration;
}

std::shared_ptr<const ModelParts> read_parts(const TensorFile& file) {
  const nlohmann::json description = nlohmann::json::parse(file.description());
  Schema schema = read_schema(description);
  const auto tags = static_cast<std::size_t>(schema.tag_count());
  auto parts = std::make_shared<ModelParts>(ModelParts{
      file.checksum(),
      std::move(schema),
      {file.read<std::int32_t, Alphabet::Run>("alphabet.runs", {kAny, 4}),
       file.read<std::int32_t, Alphabet::Composition>("alphabet.compositions", {kAny, 3})},
      {HashedList(file.read<std::uint32_t>("word_lists.words", {kAny})),
       HashedList(file.read<std::uint32_t>("word_lists.phrases", {kAny}))},
      Vocabulary([&](const char* name) { return file.read_bytes(name); }),
      read_calibration(description.at("calibration")),
      {choose_kernels(), file.read_floats("crf.start_transitions", {tags}),
       file.read_floats("crf.transitions", {tags, tags}),
       file.read_floats("crf.end_transitions", {tags})},
      nullptr});
  parts->native = load_native_network(file, *parts);
  return parts;
}

std::string read_file(const std::filesystem::path& path) {
  const auto fail = [](const std::error_code& cause) {
    throw Error(ErrorCode::kIo, "the model cannot be read: " + cause.message());
  };
  std::error_code cause;
  const std::uintmax_t size = std::filesystem::file_size(path, cause);
  if (cause) fail(cause);
  if (size > kMaxModelBytes) reject_model("this is not a cardgraph model: it is over 1 GiB");
  std::string bytes(static_cast<std::size_t>(size), '\0');
#ifdef _WIN32
  std::FILE* file = _wfopen(path.c_str(), L"rb");
#else
  std::FILE* file = std::fopen(path.c_str(), "rb");
#endif
  if (file == nullptr) fail({errno, std::generic_category()});
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  std::fclose(file);
  return bytes;
}

}  // namespace

Model Model::load(const std::filesystem::path& path) {
  try {
    return from_bytes(read_file(path));
  } catch (const Error& error) {
    throw Error(error.code(), path.u8string() + ": " + error.what());
  }
}

Model Model::from_bytes(std::string_view bytes) {
  try {
    return Model(read_parts(TensorFile(bytes)));
  } catch (const nlohmann::json::exception&) {
    reject_model("the model's description cannot be read");
  }
}

const std::string& Model::checksum() const { return parts_->checksum; }

}  // namespace cardgraph
