// Without separators, any three letters like a code may start an element, or be part of a name:
// SOLEDAD holds DAD, and MADDEN holds DDE. Each such place is a `Mark`, and is believed only on
// evidence. A value is sure when both its ends are, and nothing between them could be a code.
#include "barcode/elements.hpp"

#include <algorithm>
#include <vector>

namespace cardgraph {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

struct Format {
  std::string_view codes;
  // One character of the value for each: 9 is a digit, A a capital, and ? one of `choices`.
  std::string_view pattern;
  std::string_view choices = "";
  bool open = false;  // more may follow the pattern
};

constexpr Format kFormats[] = {
    {"DBA DBB DBD DDB DDC DDH DDI DDJ", "99999999"},
    {"DBC", "?", "0129MFXU"},
    {"DDE DDF DDG", "?", "TNU"},
    {"DDA", "?", "FNM"},
    {"DCE DDD DDK DDL", "9"},
    {"DAJ", "AA"},
    {"DCG", "AAA"},
    {"DAU DAV DAW DAX", "9", "", true},
};

// Every card that has the second code has the first, so its one place in the record is no accident.
constexpr std::string_view kCompanions[][2] = {
    {"DAQ", "DAQ"}, {"DBA", "DBA"}, {"DBB", "DBB"}, {"DBD", "DBD"}, {"DBC", "DBC"}, {"DCS", "DCS"},
    {"DCF", "DCG"}, {"DCG", "DCG"}, {"DDF", "DDF"}, {"DDG", "DDG"}, {"DDE", "DDF"}, {"DAC", "DDF"},
    {"DAG", "DAJ"}, {"DAI", "DAJ"}, {"DAJ", "DAK"}, {"DAK", "DAJ"},
};

// Codes that the standard dropped after its first version, and that many names spell.
constexpr std::string_view kOldCodes =
    "DAA DAB DAE DAF DAL DAM DAN DAO DAP DAR DAS DAT DBE DBF DBH DBI DBJ DBK DBL DBM DBO DBP DBR";
// Codes that real cards use without the standard asking for them.
constexpr std::string_view kCommonCodes =
    "DAA DAB DAC DAD DAH DAR DAS DAT DAU DAW DAY DAZ DBH DCA DCB DCD DCF DCH DCJ DCK DCT DCU DDA "
    "DDB DDD DDE DDK";

std::size_t index_of(std::string_view code) {
  return static_cast<std::size_t>((code[1] - 'A') * 26 + (code[2] - 'A'));
}

bool lists(std::string_view codes, std::string_view code) { return codes.find(code) != kNowhere; }

const Format* format_of(std::string_view code) {
  for (const Format& format : kFormats) {
    if (lists(format.codes, code)) return &format;
  }
  return nullptr;
}

bool matches(const Format& format, std::string_view value) {
  if (value.size() < format.pattern.size()) return false;
  return std::equal(format.pattern.begin(), format.pattern.end(), value.begin(),
                    [&](char p, char c) {
                      return p == '9'   ? is_digit(c)
                             : p == 'A' ? is_capital(c)
                                        : format.choices.find(c) != kNowhere;
                    });
}

struct Mark {
  std::size_t at = 0;
  std::string_view code;
  std::size_t next = kNowhere;  // for a value of fixed length, where the next element starts
  bool anchored = false;        // follows a separator, or a sure value of fixed length
  bool sure = false;
  bool chosen = false;

  std::size_t fixed_end() const { return next != kNowhere ? next : at + kCodeSize; }
};

class Splitter {
 public:
  explicit Splitter(const Envelope& envelope)
      : envelope_(envelope),
        body_(envelope.body),
        separator_(envelope.weak_separator ? *envelope.weak_separator : std::string_view()) {
    find_marks();
    if (envelope.weak_separator) weigh_marks();
    drop_refuted_marks();
    if (envelope.weak_separator) guess_marks();
  }

  void fill(std::array<Element, Elements::kCodeCount>& elements) const {
    for (Element& element : elements) element.sure = envelope_.complete;
    for (const Mark& mark : marks_) {
      if (!mark.sure) elements[index_of(mark.code)].sure = false;
    }
    std::array<bool, Elements::kCodeCount> seen{};
    for (auto mark = marks_.begin(); mark != marks_.end(); ++mark) {
      if (!mark->chosen) continue;
      const auto next =
          std::find_if(mark + 1, marks_.end(), [](const Mark& m) { return m.chosen; });
      Element element = read(*mark, next != marks_.end() ? &*next : nullptr);
      element.sure = element.sure && (next == mark + 1 || mark->next != kNowhere);
      const std::size_t index = index_of(mark->code);
      if (!seen[index]) {
        elements[index] = element;
      } else if (element.value != elements[index].value) {
        elements[index].sure = false;
      }
      seen[index] = true;
    }
  }

 private:
  // A second subfile of the holder's starts with its type, too.
  bool starts_line(std::size_t at) const {
    const std::string_view type = at > 2 ? body_.substr(at - 2, 2) : "";
    const std::size_t start = type == "DL" || type == "ID" ? at - 2 : at;
    return at == 0 || is_control(body_[start - 1]);
  }

  // Where the next element starts, if `value` fits the format and is followed by one.
  std::size_t after_fixed(std::size_t value, const Format& format) const {
    std::size_t end = value + format.pattern.size();
    while (end < body_.size() && body_[end] == ' ') ++end;
    if (end == body_.size() || is_control(body_[end])) return end;
    if (body_.substr(end, separator_.size()) == separator_) end += separator_.size();
    return end == body_.size() || starts_with_code(body_.substr(end)) ? end : kNowhere;
  }

  void find_marks() {
    for (std::size_t at = 0; at < body_.size(); ++at) {
      if (!starts_with_code(body_.substr(at))) continue;
      Mark mark{at, body_.substr(at, kCodeSize)};
      mark.anchored = mark.sure = mark.chosen = starts_line(at);
      const Format* format = format_of(mark.code);
      const bool fits = format && matches(*format, body_.substr(at + kCodeSize));
      if (fits && !format->open) mark.next = after_fixed(at + kCodeSize, *format);
      if (mark.anchored || may_hide(mark, format, fits)) marks_.push_back(mark);
    }
  }

  // Whether an element may start here, though no control character says so.
  bool may_hide(const Mark& mark, const Format* format, bool fits) const {
    if (envelope_.weak_separator) {
      const std::size_t size = separator_.size();
      if (mark.at < size || body_.substr(mark.at - size, size) != separator_) return false;
    } else if (envelope_.intact || (envelope_.version > 1 && lists(kOldCodes, mark.code))) {
      return false;
    }
    // Issuers leave values of any format empty.
    const std::string_view value = body_.substr(mark.at + kCodeSize);
    const std::size_t start = std::min(value.find_first_not_of(' '), value.size());
    const std::string_view word = value.substr(start, 4);
    if (starts_with_code(word) || word == "NONE" || word == "unav" || word == "UNAV") return true;
    return !format || (fits && (format->open || mark.next != kNowhere));
  }

  void weigh_marks() {
    std::array<int, Elements::kCodeCount> counts{};
    for (const Mark& mark : marks_) ++counts[index_of(mark.code)];
    std::size_t anchor = 0;
    for (Mark& mark : marks_) {
      const auto vouches = [&](const std::string_view* pair) {
        return pair[0] == mark.code && counts[index_of(pair[1])] > 0;
      };
      mark.anchored = mark.anchored || mark.at == anchor;
      const bool alone = counts[index_of(mark.code)] == 1;
      mark.sure = mark.chosen =
          mark.anchored ||
          (alone && std::any_of(std::begin(kCompanions), std::end(kCompanions), vouches));
      if (mark.sure && mark.next != kNowhere) anchor = mark.next;
    }
  }

  // A code comes once, and none starts within another or within a value of fixed length.
  void drop_refuted_marks() {
    std::array<bool, Elements::kCodeCount> placed{};
    std::vector<bool> taken(body_.size() + 1);
    for (const Mark& mark : marks_) {
      if (!mark.sure) continue;
      placed[index_of(mark.code)] = true;
      for (std::size_t at = mark.at; at < mark.fixed_end(); ++at) taken[at] = true;
    }
    const auto refuted = [&](const Mark& mark) {
      return !mark.sure &&
             (placed[index_of(mark.code)] || taken[mark.at] || taken[mark.at + kCodeSize - 1]);
    };
    marks_.erase(std::remove_if(marks_.begin(), marks_.end(), refuted), marks_.end());
  }

  // The likeliest place of each likely code that remains, for the sake of a best guess.
  void guess_marks() {
    std::array<Mark*, Elements::kCodeCount> best{};
    std::array<int, Elements::kCodeCount> scores{};
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      Mark& mark = marks_[i];
      const auto expected = [&](const std::string_view* pair) { return pair[0] == mark.code; };
      const bool outdated = envelope_.version > 1 && lists(kOldCodes, mark.code);
      const bool likely = lists(kCommonCodes, mark.code) ||
                          std::any_of(std::begin(kCompanions), std::end(kCompanions), expected);
      if (mark.sure || outdated || !likely) continue;
      // Values are seldom empty, and of two codes that overlap the first ends a name.
      const bool crowded = i + 1 < marks_.size() && marks_[i + 1].at < mark.at + kCodeSize;
      const bool follows = i > 0 && marks_[i - 1].next == mark.at;
      const bool empties = i > 0 && marks_[i - 1].at + kCodeSize == mark.at;
      const int score = 4 + 2 * follows - empties - 3 * crowded;
      const std::size_t index = index_of(mark.code);
      if (score < scores[index]) continue;
      best[index] = &mark;
      scores[index] = score;
    }
    for (Mark* mark : best) {
      if (mark) mark->chosen = true;
    }
  }

  Element read(const Mark& mark, const Mark* next) const {
    const std::size_t begin = mark.at + kCodeSize;
    std::size_t end = next ? next->at : body_.size();
    if (next && !starts_line(next->at)) end -= separator_.size();
    const std::string_view span = body_.substr(begin, std::max(begin, end) - begin);
    const auto size =
        static_cast<std::size_t>(std::find_if(span.begin(), span.end(), is_control) - span.begin());
    const bool ended =
        size < span.size() ? is_blank_or_foreign(span.substr(size)) : next && next->sure;
    return {span.substr(0, size), mark.sure && (ended || mark.next != kNowhere)};
  }

  // Whether what follows a value's line is no stray remainder of that value.
  static bool is_blank_or_foreign(std::string_view rest) {
    while (!rest.empty() && (is_control(rest[0]) || rest[0] == ' ')) rest.remove_prefix(1);
    return rest.empty() || rest == "DL" || rest == "ID" || rest[0] == '@' ||
           (rest.size() >= kCodeSize && rest[0] == 'Z' && is_capital(rest[1]));
  }

  const Envelope& envelope_;
  std::string_view body_;
  std::string_view separator_;
  std::vector<Mark> marks_;
};

}  // namespace

Elements::Elements(const Envelope& envelope) { Splitter(envelope).fill(elements_); }

const Element& Elements::operator[](std::string_view code) const {
  return elements_[index_of(code)];
}

}  // namespace cardgraph
