// A zone or a barcode says what the holder's name and numbers are; the print says how they are
// written. This finds the one in the other where the network did not.
#include <algorithm>

#include "mrz/names.hpp"
#include "reconcile/compare.hpp"
#include "reconcile/pool.hpp"
#include "reconcile/visual.hpp"

namespace cardgraph {
namespace {

bool is_printed(const Claim& claim) { return claim.printed() && !claim.displaced; }

bool is_clean_print(const Claim& claim) { return is_printed(claim) && is_clean(claim); }

std::optional<Claim> coded_claim(const Claims& claims) {
  const Claim* claim = heaviest(claims, [](const Claim& other) { return !other.printed(); });
  return claim ? std::optional(*claim) : std::nullopt;
}

Likeness closest_printed(const Claims& claims, const Claim& coded, const Context& context) {
  Likeness closest = Likeness::kDifferent;
  for (const Claim& claim : claims) {
    if (is_printed(claim)) closest = std::min(closest, compare(claim, coded, context));
  }
  return closest;
}

// Takes from another field the printed claims that are this field's coded value.
void take_misplaced(Pool& pool, std::size_t field, std::size_t other, const Context& context) {
  const Claim* coded = heaviest(pool[field], [](const Claim& claim) {
    return !claim.printed() && claim.trust != Trust::kDoubtful;
  });
  if (!coded) return;
  const Claim* rightful = heaviest(pool[other], [](const Claim& c) { return !c.printed(); });
  if (field == kPersonalNumber && !rightful) return;
  const auto misplaced = [&](const Claim& claim) {
    if (!claim.printed() || (rightful && claim.key == rightful->key)) return false;
    return compare(claim, *coded, context) == Likeness::kSame &&
           !(rightful && compare(claim, *rightful, context) == Likeness::kSame);
  };
  if (std::none_of(pool[other].begin(), pool[other].end(), misplaced)) return;
  // One text may rightly be the value of both fields.
  if (closest_printed(pool[field], *coded, context) == Likeness::kSame) return;
  Claims taken;
  std::copy_if(pool[other].begin(), pool[other].end(), std::back_inserter(taken), misplaced);
  // A card's one number is often the holder's too.
  if (other != kPersonalNumber || rightful) erase_if(pool[other], misplaced);
  for (Claim& claim : pool[field]) claim.displaced |= claim.printed();
  for (Claim& claim : taken) {
    claim.field = field;
    claim.displaced = false;
    pool[field].push_back(std::move(claim));
  }
}

void add_part(Pool& pool, const Claim& whole, IdentityField field, NamePart part,
              const Context& context) {
  Claim claim = whole;
  claim.field = field;
  narrow(claim, part.start, part.end);
  if (!interpret(claim, context)) return;
  locate(claim, *claim.frame);
  pool[field].push_back(std::move(claim));
}

// Also a whole name that the network took for one of its parts.
void divide_names(Pool& pool, const Claim& surname, const Claim& given, const Context& context) {
  std::vector<std::pair<Claim, NameSplit>> divided;
  for (const IdentityField field : {kFullName, kSurname, kGivenNames}) {
    erase_if(pool[field], [&](const Claim& claim) {
      if (!claim.printed()) return false;
      const Claim& own = field == kSurname ? surname : given;
      if (field != kFullName && compare(claim, own, context) != Likeness::kMore) return false;
      const std::optional<NameSplit> split =
          split_name(claim.text, {surname.value, surname.truncated}, {given.value, given.truncated},
                     context.alphabet);
      if (split) divided.emplace_back(claim, *split);
      return split && field != kFullName;
    });
  }
  for (const auto& [whole, split] : divided) {
    add_part(pool, whole, kSurname, split.surname, context);
    add_part(pool, whole, kGivenNames, split.given_names, context);
  }
}

void seek(Claims& claims, const Frames& frames, const Context& context) {
  const std::optional<Claim> coded = coded_claim(claims);
  if (!coded) return;
  const Likeness closest = closest_printed(claims, *coded, context);
  // Zones often leave out given names. Beyond a surname stands a title or a birth name.
  const bool may_be_short = coded->trust == Trust::kDoubtful ||
                            (coded->field == kGivenNames && heaviest(claims, is_clean_print));
  const bool more = closest == Likeness::kMore && may_be_short;
  if (closest <= Likeness::kLookAlike || more) return;
  for (const Frame* frame : frames) {
    if (std::optional<Claim> found = find_in_print(*coded, *frame, context)) {
      for (Claim& claim : claims) claim.displaced |= claim.printed();
      claims.push_back(std::move(*found));
      return;
    }
  }
}

// The coded parts of a name as a claim on the whole, in the order of the print.
void add_coded_full_name(Pool& pool, const Claim& surname, const std::optional<Claim>& given,
                         const Context& context) {
  // A barcode's own whole name must not stand in for parts that the print spells or disputes.
  erase_if(pool[kFullName], [](const Claim& claim) { return !claim.printed(); });
  if (pool[kFullName].empty()) return;
  Claim whole = surname;
  whole.field = kFullName;
  if (given) {
    whole.text += U' ' + given->text;
    if (given->frame == whole.frame) {
      whole.ranges.insert(whole.ranges.end(), given->ranges.begin(), given->ranges.end());
    }
    whole.trust = std::min(whole.trust, given->trust);
    whole.truncated |= given->truncated;
    whole.repaired |= given->repaired;
    Claim reversed = whole;
    set_value(whole, given->value + ' ' + surname.value, context.alphabet);
    set_value(reversed, surname.value + ' ' + given->value, context.alphabet);
    if (closest_printed(pool[kFullName], reversed, context) <
        closest_printed(pool[kFullName], whole, context)) {
      whole = std::move(reversed);
    }
  }
  pool[kFullName].push_back(std::move(whole));
}

float printed_weight(const Claims& claims) {
  float sum = 0;
  for (const Claim& claim : claims) sum += is_printed(claim) ? weight_of(claim) : 0;
  return sum;
}

// A name is printed whole or in parts. Where the network saw both, and the whole does not hold the
// parts, the lighter form is someone else's name or a misreading.
void keep_one_form_of_name(Pool& pool, const Context& context) {
  const Claim* whole = heaviest(pool[kFullName], is_printed);
  if (!whole) return;
  bool holds_parts = true;
  for (const IdentityField field : {kSurname, kGivenNames}) {
    const Claim* part = heaviest(pool[field], is_printed);
    holds_parts &= !part || whole->key.find(part->key) != std::u32string::npos;
  }
  if (holds_parts) return;
  const std::optional<Claim> coded = coded_claim(pool[kSurname]);
  const bool vouched = coded && closest_printed(pool[kSurname], *coded, context) == Likeness::kSame;
  const float parts = (printed_weight(pool[kSurname]) + printed_weight(pool[kGivenNames])) / 2;
  const bool divided = vouched || parts >= printed_weight(pool[kFullName]);
  for (const IdentityField field : {kSurname, kGivenNames, kFullName}) {
    if (divided == (field == kFullName)) {
      erase_if(pool[field], is_printed);
    } else if (!vouched) {
      for (Claim& claim : pool[field]) claim.irregular |= claim.printed();
    }
  }
}

bool looks_like_personal_number(const Claim& claim) {
  constexpr std::ptrdiff_t kLeastDigits = 8;
  const auto is_digit = [](char32_t key) { return key >= U'0' && key <= U'9'; };
  return claim.trust != Trust::kDoubtful && !is_filler(claim) &&
         std::count_if(claim.key.begin(), claim.key.end(), is_digit) >= kLeastDigits;
}

// Issuers put all sorts of things in optional data. It is a personal number where the print has it
// too. On a passport or an identity card, it is offered where it looks like one and the print has
// nothing better.
void sift_optional_data(Claims& claims, std::string_view document_type, const Context& context) {
  const bool offered = (document_type == "passport" || document_type == "id_card") &&
                       !heaviest(claims, is_clean_print);
  ClaimList printed;
  for (const Claim& claim : claims) {
    if (is_printed(claim) && printed.size() < kMostCompared) printed.push_back(&claim);
  }
  for (Claim& claim : claims) {
    const auto supports = [&](const Claim* other) {
      return compare(*other, claim, context) != Likeness::kDifferent;
    };
    claim.unsettled = !claim.printed() && std::none_of(printed.begin(), printed.end(), supports);
  }
  erase_if(claims, [&](const Claim& claim) {
    return claim.unsettled && !(offered && looks_like_personal_number(claim));
  });
}

}  // namespace

void realign(Pool& pool, const Frames& frames, std::string_view document_type,
             const Context& context) {
  constexpr std::pair<IdentityField, IdentityField> kConfused[] = {
      {kSurname, kGivenNames},           {kGivenNames, kSurname},
      {kDateOfBirth, kDateOfIssue},      {kDateOfBirth, kDateOfExpiry},
      {kDateOfExpiry, kDateOfIssue},     {kDateOfExpiry, kDateOfBirth},
      {kDateOfIssue, kDateOfExpiry},     {kDocumentNumber, kPersonalNumber},
      {kPersonalNumber, kDocumentNumber}};
  for (const auto& [field, other] : kConfused) take_misplaced(pool, field, other, context);

  const std::optional<Claim> surname = coded_claim(pool[kSurname]);
  const std::optional<Claim> given = coded_claim(pool[kGivenNames]);
  if (surname && given) divide_names(pool, *surname, *given, context);
  for (const std::optional<Claim>* coded : {&surname, &given}) {
    if (!*coded || (*coded)->source != Source::kMrz) continue;
    for (Claim& claim : pool[(*coded)->field]) {
      if (claim.printed()) restore_letters(claim, **coded, context.alphabet);
    }
  }
  for (const IdentityField field : {kSurname, kGivenNames, kDocumentNumber}) {
    seek(pool[field], frames, context);
  }
  if (!heaviest(pool[kPersonalNumber], is_clean_print))
    seek(pool[kPersonalNumber], frames, context);
  sift_optional_data(pool[kPersonalNumber], document_type, context);
  keep_one_form_of_name(pool, context);
  if (surname) add_coded_full_name(pool, *surname, given, context);
}

}  // namespace cardgraph
