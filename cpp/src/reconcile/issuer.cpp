// The issuing state, and the values whose reading depends on it.
#include <algorithm>

#include "reconcile/pool.hpp"
#include "values/sex.hpp"

namespace cardgraph {
namespace {

bool names(const std::vector<CountryReading>& readings, std::string_view code) {
  return std::any_of(readings.begin(), readings.end(),
                     [&](const CountryReading& reading) { return reading.code == code; });
}

// Whether an address ends as "TX 73301" or "TX 73301-0001" does.
bool ends_in_state_and_zip(std::u32string_view address, const Context& context) {
  const std::size_t last_letter = address.find_last_not_of(U"0123456789 -.,");
  if (last_letter == std::u32string_view::npos || last_letter < 2) return false;
  const std::size_t digits = context.alphabet.fold(address.substr(last_letter + 1)).size();
  if (digits != 5 && digits != 9) return false;
  const std::vector<CountryReading> readings =
      read_country(address.substr(last_letter - 1, 2), CountryRole::kIssuer, context.alphabet,
                   context.vocabulary);
  return std::any_of(readings.begin(), readings.end(), [](const CountryReading& reading) {
    return reading.region && reading.code == "USA";
  });
}

class Ballot {
 public:
  void add(const std::string& code, float weight, bool named) {
    auto entry = std::find_if(entries_.begin(), entries_.end(),
                              [&](const Entry& other) { return other.code == code; });
    if (entry == entries_.end()) entry = entries_.insert(entry, {code, 0, 0, false});
    entry->total += weight;
    entry->best = std::max(entry->best, weight);
    entry->named |= named;
  }

  void add(const Claim& claim, float worth, bool named) {
    // The likeliest reading leads by a little.
    float share = claim.countries.size() > 1 ? 0.45f : 1;
    for (const CountryReading& reading : claim.countries) {
      add(reading.code, worth * share * weight_of(claim) * (reading.mended ? 0.5f : 1), named);
      share = 0.35f;
    }
  }

  // A doubtful claim does not become sure by being repeated.
  Issuer winner() const {
    constexpr float kSureWeight = 0.5f;
    const Entry* top = nullptr;
    float all = 0;
    for (const Entry& entry : entries_) {
      all += entry.total;
      if (!top || entry.total > top->total) top = &entry;
    }
    if (!top) return {};
    return {top->code, top->best >= kSureWeight && top->total * 3 >= all * 2, !top->named};
  }

 private:
  struct Entry {
    std::string code;
    float total;
    float best;
    bool named;
  };
  std::vector<Entry> entries_;
};

}  // namespace

Issuer settle_issuer(const Pool& pool, std::string_view document_type, const Context& context) {
  Ballot ballot;
  for (const Claim& claim : pool[kIssuingState]) ballot.add(claim, claim.printed() ? 1 : 3, true);
  // States give passports and identity cards to their own nationals, with few exceptions.
  if (document_type == "passport" || document_type == "id_card") {
    const Claim* claim = heaviest(pool[kNationality], [](const Claim&) { return true; });
    if (claim) ballot.add(*claim, pool[kIssuingState].empty() ? 0.7f : 0.3f, false);
  }
  const Claim* address = heaviest(pool[kAddress], [](const Claim&) { return true; });
  if (address && ends_in_state_and_zip(address->text, context)) ballot.add("USA", 0.8f, false);
  return ballot.winner();
}

void settle_sex(Claims& claims, const Issuer& issuer, const Context& context) {
  for (Claim& claim : claims) {
    if (!claim.printed()) continue;
    const auto read = [&](std::string_view code) {
      return read_sex(claim.text, code, context.alphabet, context.vocabulary);
    };
    const SexReading anywhere = read("").value();
    const SexReading here = read(issuer.code).value_or(anywhere);
    set_value(claim, {here.sex}, context.alphabet);
    if (!here.sure) claim.trust = Trust::kDoubtful;
    claim.unsettled |= !here.sure || (here.sex != anywhere.sex && !issuer.sure);
  }
}

void settle_country(Claims& claims, const Issuer& issuer, const Context& context) {
  const Claim* coded = heaviest(claims, [](const Claim& claim) { return !claim.printed(); });
  for (Claim& claim : claims) {
    const std::vector<CountryReading>& readings = claim.countries;
    const bool by_code = coded && names(readings, coded->value);
    const bool by_issuer = !issuer.inferred && names(readings, issuer.code);
    const std::string& code = by_code ? coded->value : by_issuer ? issuer.code : readings[0].code;
    // A misread country is seldom the issuer's.
    if (!claim.printed()) {
      claim.unsettled = !by_issuer;
      continue;
    }
    claim.repaired = std::none_of(readings.begin(), readings.end(), [&](const auto& reading) {
      return reading.code == code && !reading.mended;
    });
    claim.unsettled = readings.size() > 1 && !by_code && !by_issuer;
    claim.irregular = claim.repaired && !by_issuer;
    set_value(claim, code, context.alphabet);
  }
}

}  // namespace cardgraph
