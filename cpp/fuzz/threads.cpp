// threads DOCUMENT.json...
// Shares one model among threads that extract and scan, and compares all that they find.
#include <cstdio>
#include <future>

#include "cardgraph/scan.hpp"
#include "harness.hpp"

namespace cardgraph::fuzz {
namespace {

constexpr std::size_t kThreads = 4;

// Each thread starts at another document, so that all stages meet.
std::vector<std::string> read_all(const Model& model, const std::vector<std::string>& documents,
                                  std::size_t first) {
  std::vector<std::string> results(documents.size());
  for (std::size_t step = 0; step < documents.size(); ++step) {
    const std::size_t at = (first + step) % documents.size();
    const Document document = parse_document(documents[at]);
    Scan scan(model, fixed_options(), {"surname"});
    scan.add(document);
    scan.add(document);
    results[at] = to_json(extract(model, document, fixed_options())) + to_json(scan.result());
    extract(model, document);  // asks the clock
  }
  return results;
}

}  // namespace
}  // namespace cardgraph::fuzz

int main(int count, char** arguments) {
  using namespace cardgraph::fuzz;
  std::vector<std::string> documents;
  for (int i = 1; i < count; ++i) documents.push_back(read_file(arguments[i]));
  require(!documents.empty(), "documents are given");
  const cardgraph::Model& model = identity_model();

  // The threads go first, so that they race for anything that is set up on first use.
  std::vector<std::future<std::vector<std::string>>> threads;
  for (std::size_t first = 0; first < kThreads; ++first) {
    threads.push_back(
        std::async(std::launch::async, read_all, std::cref(model), std::cref(documents), first));
  }
  for (const auto& thread : threads) thread.wait();
  const std::vector<std::string> alone = read_all(model, documents, 0);
  for (auto& thread : threads) require(thread.get() == alone, "threads find what one finds alone");
  std::printf("threads: %zu threads agree on %zu documents\n", kThreads, documents.size());
}
