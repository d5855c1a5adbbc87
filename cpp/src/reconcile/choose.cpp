#include "reconcile/choose.hpp"

#include <algorithm>
#include <cmath>

#include "mrz/names.hpp"
#include "reconcile/compare.hpp"
#include "reconcile/vote.hpp"
#include "text/utf8.hpp"

namespace cardgraph {
namespace {

// Below this OCR confidence, a character that differs from a verified code is the print's slip.
constexpr float kFlawlessOcr = 0.98f;
constexpr float kLeastOcr = 0.75f;
constexpr float kLeastNetwork = 0.3f;
// Print that nothing supports is left out when it is this unlikely to be right.
constexpr double kLeastChance = 0.2;
constexpr float kMostRivalShare = 0.45f;

double log_odds(float probability) {
  const double bounded = std::clamp<double>(probability, 0.01, 0.9999);
  return std::log(bounded / (1 - bounded));
}

double ocr_evidence(float confidence) {
  constexpr double kUsualDoubt = 0.02, kLeastDoubt = 0.005;
  return std::log((kUsualDoubt + kLeastDoubt) / (1 - confidence + kLeastDoubt));
}

double chance_of(const Terms& evidence, const Calibration& calibration) {
  double sum = 0;
  for (std::size_t term = 0; term < kTermNames.size(); ++term) {
    sum += calibration.weights.numbers[term] * evidence.numbers[term];
  }
  return 1 / (1 + std::exp(-sum));
}

std::string mended_name(const Claim& printed, const Claim& coded, const Alphabet& alphabet) {
  return encode_utf8(
      mend_name(decode_utf8(printed.value).value(), {coded.value, coded.truncated}, alphabet));
}

void rest_on(const Vote& vote, Choice& choice) {
  const Claim& claim = *vote.winner;
  choice.lead = &claim;
  choice.value = claim.value;
  choice.vetoed |= claim.unsettled || vote.contested || vote.rival_share > kMostRivalShare;
  choice.evidence[Term::kRepaired] = claim.repaired;
  choice.evidence[Term::kIrregular] = claim.irregular;
  choice.evidence[Term::kRival] = vote.rival_share;
}

void rest_on_print(const Vote& print, const Context& context, Choice& choice) {
  rest_on(print, choice);
  const Claim& claim = *print.winner;
  const FieldKind kind = context.kind(claim.field);
  choice.in_print = true;
  // However sure the network is of the field, it cannot know how the characters were read.
  choice.vetoed |= claim.displaced || print.ocr.value_or(1) < kLeastOcr;
  // An O among digits is misread alike in every printing, so only a code can settle it.
  choice.vetoed |= kind == FieldKind::kCode && claim.irregular;
  choice.evidence[Term::kPrinted] = 1;
  choice.evidence[Term::kNetwork] = log_odds(print.network);
  choice.evidence[print.ocr ? Term::kOcr : Term::kNoOcrConfidence] =
      print.ocr ? ocr_evidence(*print.ocr) : 1;
  choice.evidence[Term::kFreeText] = kind == FieldKind::kText;
  choice.evidence[Term::kFormatted] =
      kind == FieldKind::kDate || kind == FieldKind::kSex || kind == FieldKind::kCountry;
  choice.evidence[Term::kRepeated] = print.repeated;
}

void rest_on_code(const Vote& code, const Context& context, Choice& choice) {
  rest_on(code, choice);
  const Claim& claim = *code.winner;
  const bool verified = claim.trust == Trust::kVerified;
  // Most misreadings of a name, a number or a date are as valid, so only a check can show them.
  const FieldKind kind = context.kind(claim.field);
  const bool self_evident = kind == FieldKind::kSex || kind == FieldKind::kCountry;
  choice.vetoed |= claim.truncated || !(verified || (self_evident && claim.trust == Trust::kClean));
  choice.evidence[Term::kCodedAlone] = 1;
  choice.evidence[Term::kVerified] = verified;
}

void confirm(const Vote& print, const Vote& code, const Context& context, Choice& choice) {
  const Claim &printed = *print.winner, &coded = *code.winner;
  rest_on_print(print, context, choice);
  choice.sources_agree = CheckStatus::kPassed;
  if (coded.field == kDocumentNumber && coded.source == Source::kMrz) choice.value = coded.value;
  if (context.kind(coded.field) == FieldKind::kName && printed.value != coded.value &&
      coded.trust != Trust::kDoubtful && coded.source == Source::kMrz) {
    // For the spaces that OCR dropped.
    choice.value = mended_name(printed, coded, context.alphabet);
  }
  const bool independent = !printed.prompted && !coded.prompted;
  // The code says nothing of the letters that it cut off.
  const bool whole = !coded.truncated || printed.key.size() <= coded.key.size();
  choice.evidence[Term::kConfirmed] = !independent ? 0.25 : whole ? 1 : 0.5;
  choice.evidence[Term::kVerified] = coded.trust == Trust::kVerified && !coded.prompted && whole;
  if (!independent) return;
  choice.vetoed = code.contested;
  choice.evidence[Term::kRepaired] = choice.evidence[Term::kIrregular] = 0;
}

bool print_slipped(const Claim& printed, const Claim& coded) {
  if (!is_clean(printed)) return true;
  if (coded.trust == Trust::kVerified) return printed.ocr.value_or(1) < kFlawlessOcr;
  return is_clean(coded) && printed.ocr < coded.ocr && printed.ocr.value_or(1) < kFlawlessOcr;
}

bool prefers_code(const Claim& printed, const Claim& coded, Likeness likeness, FieldKind kind) {
  if (printed.displaced) return true;
  if (coded.trust == Trust::kDoubtful) {
    const bool fuller = likeness == Likeness::kLess || likeness == Likeness::kLookAlike;
    const bool misplaced = printed.network < kLeastNetwork;
    return !is_clean(printed) && (fuller || misplaced || weight_of(coded) > weight_of(printed));
  }
  switch (likeness) {
    case Likeness::kLookAlike:
      return true;
    case Likeness::kLess:
      // A document may print fewer given names than it codes.
      if (coded.field == kGivenNames || coded.field == kFullName) return !is_clean(printed);
      return kind != FieldKind::kName || !coded.repaired;
    case Likeness::kMore:
      if (kind == FieldKind::kCode && !is_clean(printed)) return true;
      // A passport's zone has room for nine characters, and drops the rest.
      return coded.field == kDocumentNumber && printed.key.rfind(coded.key, 0) != 0;
    case Likeness::kSlip:
      return print_slipped(printed, coded);
    default:
      return !is_clean(printed);
  }
}

void arbitrate(const Vote& print, const Vote& code, Likeness likeness, const Context& context,
               Choice& choice) {
  const Claim &printed = *print.winner, &coded = *code.winner;
  const FieldKind kind = context.kind(printed.field);
  const bool partial = likeness == Likeness::kMore || likeness == Likeness::kLess;
  // Codes leave out middle names and the prefixes of numbers, and write addresses their own way.
  const bool compatible = likeness == Likeness::kLookAlike ||
                          (partial && kind != FieldKind::kDate && printed.field != kSurname);
  const bool conflict = !compatible && is_clean(printed) && is_clean(coded);
  if (prefers_code(printed, coded, likeness, kind)) {
    rest_on_code(code, context, choice);
    if (kind == FieldKind::kName && likeness == Likeness::kSlip) {
      choice.value = mended_name(printed, coded, context.alphabet);
    }
  } else {
    rest_on_print(print, context, choice);
  }
  choice.evidence[Term::kDisputed] = likeness != Likeness::kLookAlike;
  // A doubtful code that differs shows only that it was misread.
  if (coded.trust == Trust::kDoubtful) choice.evidence[Term::kDisputed] /= 2;
  choice.vetoed |= conflict || (!compatible && choice.lead == &printed && is_clean(coded));
  if (conflict) choice.sources_agree = CheckStatus::kFailed;
  if (compatible) choice.sources_agree = CheckStatus::kPassed;
}

}  // namespace

std::optional<Choice> choose(const Claims& claims, const Context& context) {
  if (claims.empty()) return std::nullopt;
  const Claim* best_printed = heaviest(claims, [](const Claim& claim) { return claim.printed(); });
  const Vote zone = vote(claims, Source::kMrz, best_printed, context);
  const Vote barcode = vote(claims, Source::kBarcode, nullptr, context);
  const Vote& code = barcode.winner ? barcode : zone;
  const Vote print = vote(claims, Source::kVisual, code.winner, context);

  Choice choice;
  if (!code.winner) {
    rest_on_print(print, context, choice);
    if (chance_of(choice.evidence, context.calibration) < kLeastChance) return std::nullopt;
  } else if (!print.winner) {
    rest_on_code(code, context, choice);
  } else if (const Likeness likeness = compare(*print.winner, *code.winner, context);
             likeness == Likeness::kSame) {
    confirm(print, code, context, choice);
  } else {
    arbitrate(print, code, likeness, context, choice);
  }
  if (zone.winner && barcode.winner && is_clean(*zone.winner) && is_clean(*barcode.winner)) {
    const bool agree = compare(*barcode.winner, *zone.winner, context) <= Likeness::kLess;
    if (!agree || !print.winner) {
      choice.sources_agree = agree ? CheckStatus::kPassed : CheckStatus::kFailed;
    }
    choice.vetoed |= !agree;
  }
  if (zone.winner) choice.check_digits = zone.winner->check_digits;
  for (const Vote* source : {&print, &zone, &barcode}) {
    if (source->winner) choice.shown.push_back(source->winner);
    choice.shown.insert(choice.shown.end(), source->rivals.begin(), source->rivals.end());
  }
  return choice;
}

double confidence_of(const Choice& choice, const Calibration& calibration) {
  return (choice.vetoed ? 0.5 : 1) * chance_of(choice.evidence, calibration);
}

}  // namespace cardgraph
