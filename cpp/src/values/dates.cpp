// Tries every way to take a day, a month and a year from the text, and keeps the cheapest.
#include "values/dates.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "values/calendar.hpp"
#include "values/date_text.hpp"
#include "values/words.hpp"

namespace cardgraph {
namespace {

constexpr int kFirstYear = 1880;
constexpr int kLastYear = 2120;
constexpr int kNeverYear = 9999;  // printed as the expiry of documents that have none
constexpr int kBuddhistEra = 543;
constexpr int kMostCost = 36;
constexpr int kMostStrayDigits = 3;
constexpr int kRareFormCost = 1;
constexpr int kLostDigitCost = 5;

enum Role { kDay, kMonth, kYear };

struct Form {
  DateOrder order;
  std::size_t size;
  std::array<Role, 3> roles;
};

constexpr Form kForms[] = {
    {DateOrder::kDmy, 3, {kDay, kMonth, kYear}}, {DateOrder::kMdy, 3, {kMonth, kDay, kYear}},
    {DateOrder::kYmd, 3, {kYear, kMonth, kDay}}, {DateOrder::kDmy, 2, {kMonth, kYear}},
    {DateOrder::kYmd, 2, {kYear, kMonth}},       {DateOrder::kDmy, 1, {kYear}},
};

// The parts taken so far.
struct Attempt {
  std::array<const DatePart*, 3> parts{};  // by role
  const DatePart* last = nullptr;
  bool named = false;
  bool glued = false;   // two numbers touch
  bool spaced = false;  // two numbers do not
  bool mended = false;
  bool stray = false;
  int stray_digits = 0;
  int cost = 0;

  void mend(int price) {
    cost += price;
    mended = true;
  }
};

bool is_year(int year) { return year >= kFirstYear && year <= kLastYear; }

class Search {
 public:
  explicit Search(const DateText& text) : text_(text) {}

  std::vector<DateReading> run() {
    for (const Form& form : kForms) extend(form, 0, {});
    std::vector<DateReading> readings;
    for (const auto& [cost, reading] : found_) {
      const auto same = [&wanted = reading](const DateReading& other) {
        return other.date == wanted.date && other.order == wanted.order;
      };
      if (cost <= best_ && std::none_of(readings.begin(), readings.end(), same)) {
        readings.push_back(reading);
      }
    }
    return readings;
  }

 private:
  void extend(const Form& form, std::size_t step, const Attempt& attempt) {
    if (step == form.size) return finish(form, attempt);
    const Role role = form.roles[step];
    const auto take = [&](const DatePart& part, bool named) {
      if (attempt.last && part.begin < attempt.last->end) return;
      Attempt next = attempt;
      next.named = attempt.named || named;
      if (part.cost > 0) next.mend(part.cost);
      if (next.cost > best_ || !join(part, named, next) || next.cost > best_) return;
      next.last = next.parts[role] = &part;
      extend(form, step + 1, next);
    };
    if (role == kMonth) {
      for (const DatePart& month : text_.months) {
        if (!month.roman || step > 0 || form.size == 2) take(month, true);
      }
    }
    for (const DatePart& number : text_.numbers) {
      if (fits(number, role)) take(number, false);
    }
  }

  bool fits(const DatePart& number, Role role) const {
    const DateCell& first = text_.cells[number.begin];
    if (role != kMonth && text_.cells[number.end - 1].before_month) return false;
    // An unknown part is printed with true zeros.
    if (role != kYear) return number.size() <= 2 && (number.value > 0 || number.cost == 0);
    if (first.era != 0) return number.size() <= 2;
    return number.size() > 1 && !first.unknown;
  }

  // Accounts for the cells between the last part and this one. False when nothing can.
  bool join(const DatePart& part, bool named, Attempt& attempt) const {
    const DatePart* last = attempt.last;
    const bool last_named = attempt.named && last == attempt.parts[kMonth];
    if (!last || named || last_named) return pass(last ? last->end : 0, part.begin, attempt);
    if (part.begin == last->end && !text_.gap_at(part.begin)) {
      attempt.glued = true;
      if (part.size() == 1 || last->size() == 1) attempt.mend(kLostDigitCost);
      return true;
    }
    attempt.spaced = true;
    Attempt passed = attempt;
    if (pass(last->end, part.begin, passed) && passed.cost == attempt.cost) return true;
    // OCR reads a slash as 1, 7 or a letter.
    const char32_t key = text_.keys[last->end];
    attempt.mend(kGapCost);
    if (part.begin != last->end + 1) return false;
    const Gap gap = std::max(text_.cells[last->end].gap, text_.cells[part.begin].gap);
    return text_.is_letter(last->end) || ((key == '1' || key == '7') && gap == Gap::kNone);
  }

  bool pass(std::size_t begin, std::size_t end, Attempt& attempt) const {
    for (std::size_t at = begin; at < end && attempt.cost <= best_; ++at) {
      if (text_.cells[at].filler) continue;
      attempt.stray = true;
      attempt.stray_digits += text_.is_digit(at);
      attempt.cost += text_.is_digit(at) ? kStrayDigitCost : kStrayLetterCost;
    }
    return attempt.stray_digits <= kMostStrayDigits;
  }

  void finish(const Form& form, Attempt attempt) {
    const int cost_of_parts = attempt.cost;
    if (!pass(attempt.last->end, text_.cells.size(), attempt)) return;
    // Field numbers come before a value, so strays are likelier there.
    if (attempt.cost > cost_of_parts) ++attempt.cost;
    if (text_.linked && !attempt.named) attempt.mend(2 * kStrayLetterCost);
    if (!(form.size == 3 ? weigh_whole(form, attempt) : weigh_partial(attempt))) return;
    const std::optional<int> year = year_of(attempt);
    if (!year || attempt.cost > best_) return;

    const DatePart* month = attempt.parts[kMonth];
    const DatePart* day = attempt.parts[kDay];
    DateReading reading;
    reading.date = {*year, month ? month->value : 0, day ? day->value : 0};
    reading.order = form.order;
    reading.month_named = attempt.named || (month && text_.cells[month->end - 1].before_month);
    reading.century_printed = *year >= 100;
    reading.mended = attempt.mended;
    reading.stray = attempt.stray;
    Date dated = reading.date;
    if (!reading.century_printed) dated.year += 2000;
    if (is_valid(dated)) {
      best_ = attempt.cost;
      found_.emplace_back(attempt.cost, reading);
    } else if (attempt.cost == 0) {
      // "31.02.1990" is no date, and must not be mended into "1.02.1990".
      best_ = std::min(best_, kRareFormCost);
    }
  }

  // A date without its day must be clean, or it is likelier a whole date that was misread.
  static bool weigh_partial(Attempt& attempt) {
    const DatePart* month = attempt.parts[kMonth];
    attempt.cost += kRareFormCost;
    return !attempt.mended && !attempt.stray && !attempt.glued && !(month && month->twinned) &&
           attempt.parts[kYear]->size() == 4;
  }

  bool weigh_whole(const Form& form, Attempt& attempt) const {
    const DatePart& day = *attempt.parts[kDay];
    const DatePart& month = *attempt.parts[kMonth];
    const DatePart& year = *attempt.parts[kYear];
    if (day.size() == 1 && month.twinned) attempt.mend(kLostDigitCost);
    // Beside a padded number, a lone digit has lost its neighbour.
    const auto padded = [](const DatePart& part) { return part.size() == 2 && part.value < 10; };
    const bool lone = day.size() == 1 || month.size() == 1;
    const bool marked = text_.cells[month.end - 1].before_month;
    if (!attempt.named && !marked && lone && (padded(day) || padded(month))) attempt.mended = true;
    if (year.size() == 4 || text_.cells[year.begin].era != 0) return true;

    // Two digits are easily a piece of a longer year, so they must stand clear.
    const bool first = form.order == DateOrder::kYmd;
    if (text_.cuts_digits(attempt.last->end) || (first && text_.cuts_digits(year.begin))) {
      return false;
    }
    if (attempt.glued && attempt.stray) return false;
    if (attempt.glued && (attempt.spaced || attempt.named)) attempt.mend(kLookAlikeCost);
    if (first && attempt.named) attempt.mend(kRareFormCost);
    // Such a year counts from an era whose name was missed.
    if (first && marked) attempt.mended = true;
    return true;
  }

  std::optional<int> year_of(Attempt& attempt) const {
    const DatePart& year = *attempt.parts[kYear];
    if (year.size() < 4) return year.value + text_.cells[year.begin].era;
    if (is_year(year.value) || (year.value == kNeverYear && attempt.parts[kDay])) return year.value;
    if (!is_year(year.value - kBuddhistEra) || !attempt.parts[kDay]) return std::nullopt;
    // Without a Thai month it may be a misread Gregorian year.
    if (!attempt.parts[kMonth]->buddhist) attempt.mend(kRareFormCost);
    return year.value - kBuddhistEra;
  }

  const DateText& text_;
  int best_ = kMostCost;
  std::vector<std::pair<int, DateReading>> found_;
};

}  // namespace

std::vector<DateReading> read_date(std::u32string_view text, const Alphabet& alphabet,
                                   const Vocabulary& vocabulary) {
  return Search(scan_date(text, alphabet, vocabulary)).run();
}

bool says_permanent(std::u32string_view text, const Alphabet& alphabet,
                    const Vocabulary& vocabulary) {
  for (const std::u32string& piece : folded_pieces(text, alphabet, is_slash)) {
    const std::vector<int> roles = vocabulary.date_words.find(piece);
    if (std::find(roles.begin(), roles.end(), kPermanent) != roles.end()) return true;
  }
  return false;
}

}  // namespace cardgraph
