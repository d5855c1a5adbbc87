#include "mrz/fields.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "mrz/name_field.hpp"
#include "mrz/repair.hpp"

namespace cardgraph::mrz {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

std::string words_of(std::string_view glyphs) {
  std::string words;
  for (const char glyph : glyphs) {
    if (glyph == kUnread) continue;
    if (glyph != kFiller) {
      words.push_back(glyph);
    } else if (!words.empty() && words.back() != ' ') {
      words.push_back(' ');
    }
  }
  if (!words.empty() && words.back() == ' ') words.pop_back();
  return words;
}

// Some issuers write an unknown month or day as 00.
std::string date_of(std::string_view glyphs) {
  if (glyphs.find(kUnread) != kNone || glyphs == "000000") return {};
  std::string date(glyphs);
  for (std::size_t i = 0; i < date.size(); i += 2) {
    if ((date[i] == kFiller) != (date[i + 1] == kFiller)) return {};
    if (i > 0 && date[i] == '0' && date[i + 1] == '0') date[i] = date[i + 1] = kFiller;
  }
  return date == "<<<<<<" ? std::string() : date;
}

bool is_possible_date(std::string_view date) {
  const auto at_most = [&](std::size_t i, std::string_view most) {
    return date[i] == kFiller || date.substr(i, 2) <= most;
  };
  const std::string_view month = date.substr(2, 2);
  const bool is_short = month == "04" || month == "06" || month == "09" || month == "11";
  return at_most(2, "12") && at_most(4, month == "02" ? "29" : is_short ? "30" : "31");
}

// A field of digits or of any characters, which a check digit may cover.
struct CodedField {
  ZoneField field;
  char role;
  Slot slot;
  Slot overflow;  // the rest of a long number, before its check digit
  Repair found;
  CheckStatus own_check = CheckStatus::kNotDone;
};

class FieldReader {
 public:
  FieldReader(const Format& format, const AlignedLines& lines, const Context& context)
      : grid_(format, lines), format_(format), context_(context) {}

  ZoneReading read() && {
    read_code();
    read_country_field(ZoneField::kIssuingState, role::kState);
    read_country_field(ZoneField::kNationality, role::kNationality);
    read_sex();
    for (const char name : {role::kName, role::kSurname, role::kGivenNames}) read_name(name);
    read_coded_fields();
    apply_composite_to_names();
    describe_zone();
    return std::move(reading_);
  }

 private:
  void read_code() {
    const Slot slot = grid_.slot_of(role::kCode);
    if (slot.empty()) return;
    const std::string_view read = grid_.text(slot);
    std::string code(read);
    const Meaning first = likeliest_among(read[0], format_.code_starts);
    if (first.glyph != kUnread) code[0] = first.glyph;
    if (!format_.code_ends.empty()) code[1] = likeliest_among(read[1], format_.code_ends).glyph;
    if (code[1] == '0') code[1] = 'O';
    const bool sure = first.glyph != kUnread && code[1] != kUnread && grid_.is_pinned(slot);
    grid_.mend(slot, code);
    if (!is_letter(code[0])) return;
    const ZoneValue* value = put(ZoneField::kDocumentCode, slot, words_of(code), sure);
    if (value == nullptr || first.glyph == kUnread) return;
    reading_.zone.document_type = format_.document_type;
    for (const CodeType& special : kCodeTypes) {
      if (special.code == code) reading_.zone.document_type = special.document_type;
    }
  }

  void read_country_field(ZoneField field, char position) {
    const Slot slot = grid_.slot_of(position);
    if (slot.empty()) return;
    Country country = read_country(grid_.text(slot), context_.is_country_code);
    for (char& glyph : country.code) {
      if (glyph != kUnread) glyph = likeliest(glyph, CharacterClass::kLetters).glyph;
    }
    grid_.mend(slot, country.code);
    if (country.code == "D<<") country.code = "DEU";
    if (!std::all_of(country.code.begin(), country.code.end(), is_letter)) return;
    // A name can hold the letters of a country, so a state's place must be sure too.
    const Slot extent{slot.line, position == role::kState ? 0 : slot.start, slot.end};
    put(field, slot, country.code, country.known && !country.ambiguous && grid_.is_intact(extent));
  }

  void read_sex() {
    const Slot slot = grid_.slot_of(role::kSex);
    if (slot.empty() || grid_.text(slot)[0] == kUnread) return;
    const Meaning sex = likeliest(grid_.text(slot)[0], CharacterClass::kSex);
    if (sex.glyph == kUnread) return;
    grid_.mend(slot, {&sex.glyph, 1});
    // Any stray filler could pass for an unspecified sex.
    const bool sure = sex.cost == 0 && (sex.glyph != kFiller || grid_.is_pinned(slot));
    put(ZoneField::kSex, slot, std::string(1, sex.glyph == kFiller ? 'X' : sex.glyph), sure);
  }

  void read_name(char position) {
    const Slot slot = grid_.slot_of(position);
    const Slot span = grid_.glyphs_of(slot);
    if (span.empty()) return;
    const Alignment& line = grid_.line(slot.line);
    const bool intact = grid_.is_intact({slot.line, 0, slot.end}) &&
                        !line.cells[slot.start].after_extra && !line.cells[slot.end].after_extra;
    const NameField name = read_name_field(*line.row, span.start, span.end, position, intact);
    for (std::size_t i = slot.start; i < slot.end; ++i) {
      if (!line.cells[i].read()) continue;
      grid_.mend({slot.line, i, i + 1}, {&name.glyphs[line.cells[i].glyph - span.start], 1});
    }
    const std::string_view glyphs = name.glyphs;
    // Cut after a whole word, a name ends in one filler.
    const bool full = glyphs.find_last_not_of(kFiller) + 2 >= glyphs.size();
    const auto put_part = [&](ZoneField field, std::size_t start, std::size_t end) {
      const std::string_view part = glyphs.substr(start, end - start);
      const std::size_t first = part.find_first_not_of(kFiller);
      if (first == kNone) return;
      const std::size_t size = part.find_last_not_of(kFiller) + 1 - first;
      const std::size_t offset = span.start + start + first;
      ZoneValue* value =
          put_glyphs(field, {slot.line, offset, offset + size}, words_of(part), !name.doubtful);
      if (value == nullptr) return;
      // Any part of a name that fills its field may have been cut to make room.
      value->truncated = full;
      const std::size_t reach = std::min(glyphs.size(), start + first + size + 1) - start - first;
      value->repaired = line.row->glyphs.compare(offset, reach, glyphs, start + first, reach) != 0;
    };
    put_part(position == role::kGivenNames ? ZoneField::kGivenNames : ZoneField::kSurname, 0,
             name.separator);
    put_part(ZoneField::kGivenNames, name.separator, glyphs.size());
  }

  void read_coded_fields() {
    const char number = grid_.slot_of(role::kNumber).empty() ? role::kDigitNumber : role::kNumber;
    const auto coded = [&](ZoneField field, char position) {
      return CodedField{field, position, grid_.slot_of(position), {}, {}};
    };
    // The field that is most often empty comes before the one that the composite may have to mend.
    std::array fields = {coded(ZoneField::kNumber, number), coded(ZoneField::kBirth, role::kBirth),
                         coded(ZoneField::kExpiry, role::kExpiry),
                         coded(ZoneField::kOptionalData2, role::kOptional2),
                         coded(ZoneField::kOptionalData, role::kOptional)};
    find_overflow(fields.front(), fields.back());
    const bool sound_as_read = grid_.composite_check() == CheckStatus::kPassed;
    for (CodedField& field : fields) {
      if (!field.slot.empty()) repair_field(field, sound_as_read);
    }
    const CheckStatus composite = reading_.zone.composite_check = grid_.composite_check();
    composite_explained_ = reading_.failed > 0;
    count(composite);
    for (const CodedField& field : fields) {
      if (!field.slot.empty()) put_coded(field);
    }
  }

  // A filler in place of a full number's check digit says that the number goes on.
  void find_overflow(CodedField& number, CodedField& optional) const {
    if (!format_.long_numbers || number.slot.empty()) return;
    const std::string_view rest = grid_.text(optional.slot);
    const std::size_t size = std::min(rest.find_first_of("<?"), rest.size());
    if (grid_.at(number.slot.line, number.slot.end) != kFiller || size < 2) return;
    if (grid_.text(number.slot).back() == kFiller) return;
    number.overflow = {optional.slot.line, optional.slot.start, optional.slot.start + size - 1};
    optional.slot.start += size;
  }

  // The position of the field's own check digit, as an empty slot when it has none.
  Slot check_of(const CodedField& field) const {
    const Slot& last = field.overflow.empty() ? field.slot : field.overflow;
    const char next = grid_.role_after(field.slot);
    const bool checked = next == role::kCheck || next == role::kLineCheck;
    return {last.line, last.end, last.end + (checked ? 1 : 0)};
  }

  void write(const CodedField& field, std::string_view glyphs) {
    grid_.mend(field.slot, glyphs.substr(0, field.slot.size()));
    grid_.mend(field.overflow, glyphs.substr(field.slot.size()));
  }

  bool meets_own_check(const CodedField& field, std::string_view glyphs, char digit) const {
    CheckSum sum;
    if (grid_.role_after(field.slot) == role::kLineCheck) {
      sum.add(grid_.text({field.slot.line, 0, field.slot.start}));
    }
    sum.add(glyphs.substr(0, field.slot.size()));
    // Issuers sum a long number with or without the filler in its middle.
    CheckSum with_filler = sum;
    with_filler.add(kFiller);
    sum.add(glyphs.substr(field.slot.size()));
    with_filler.add(glyphs.substr(field.slot.size()));
    return sum.matches(digit) || with_filler.matches(digit);
  }

  const std::vector<std::string>& hints_for(ZoneField field) const {
    const ZoneHints& hints = context_.hints;
    if (field == ZoneField::kNumber) return hints.number;
    if (field == ZoneField::kBirth) return hints.birth;
    return field == ZoneField::kExpiry ? hints.expiry : hints.personal_number;
  }

  void repair_field(CodedField& field, bool sound_as_read) {
    const std::string read = std::string(grid_.text(field.slot)).append(grid_.text(field.overflow));
    const Slot check = check_of(field);
    const bool has_own = !check.empty() && grid_.line(check.line).cells[check.start].read();
    const char digit =
        has_own ? likeliest(grid_.text(check)[0], CharacterClass::kDigits).glyph : kUnread;
    if (has_own) grid_.mend(check, {&digit, 1});
    if (read.find_first_not_of(kFiller) == kNone && check.empty()) {
      field.found.glyphs = read;
      return;
    }
    // The composite can speak for a field only when no other is known to be wrong.
    const bool by_composite = check.empty() && is_in_composite(field.role) &&
                              reading_.failed == 0 &&
                              grid_.composite_check() != CheckStatus::kNotDone;
    const Passes passes = [&](std::string_view glyphs) {
      if (has_own) return meets_own_check(field, glyphs, digit);
      if (!by_composite) return true;
      write(field, glyphs);
      return grid_.composite_check() == CheckStatus::kPassed;
    };
    if (has_own && sound_as_read && !passes(read)) {
      // The composite was worked out over this very check digit: the fault is the document's.
      field.found.glyphs = read;
    } else {
      field.found = repair(read, class_of(field.role), passes);
      if (has_own || by_composite) apply_hints(hints_for(field.field), passes, field.found);
    }
    write(field, field.found.glyphs);
    if (has_own && (field.found.passes || !grid_.is_cropped(field.slot))) {
      field.own_check = field.found.passes ? CheckStatus::kPassed : CheckStatus::kFailed;
      count(field.own_check);
    }
  }

  void put_coded(const CodedField& field) {
    const std::string& glyphs = field.found.glyphs;
    const bool is_date = field.role == role::kBirth || field.role == role::kExpiry;
    std::string text = is_date ? date_of(glyphs) : words_of(glyphs);
    const bool possible = !is_date || text.empty() || is_possible_date(text);
    ZoneValue* value = put(field.field, field.slot, std::move(text), false);
    if (value == nullptr) return;
    if (const Slot more = grid_.glyphs_of(field.overflow); !more.empty()) {
      append_text(more, *value);
      value->repaired = value->repaired || was_changed(field.overflow);
    }
    value->own_check = field.own_check;
    if (is_in_composite(field.role)) value->composite_check = reading_.zone.composite_check;
    value->used_hint = field.found.used_hint;
    value->repaired = value->repaired || value->used_hint;
    if (possible) value->trust = trust_in(field, *value);
  }

  Trust trust_in(const CodedField& field, const ZoneValue& value) const {
    const Slot check = check_of(field);
    const Slot extent{field.slot.line, field.slot.start,
                      field.overflow.empty() ? check.end : field.slot.end + 1};
    const bool composite_passed = value.composite_check == CheckStatus::kPassed;
    const bool composite_failed = value.composite_check == CheckStatus::kFailed;
    if (field.found.ambiguous || field.found.glyphs.find(kUnread) != kNone) return Trust::kDoubtful;
    // Even among fillers, a lost character passes one time in ten, and a lost 0 always.
    if (!grid_.is_intact(extent) && !value.used_hint) return Trust::kDoubtful;
    const bool pinned = grid_.is_pinned(extent);
    if (check.empty()) {
      if (composite_failed || !pinned) return Trust::kDoubtful;
      return composite_passed ? Trust::kVerified : Trust::kClean;
    }
    if (value.own_check != CheckStatus::kPassed) return Trust::kDoubtful;
    if (!field.overflow.empty() && !grid_.is_pinned({check.line, extent.start, check.end})) {
      return Trust::kDoubtful;
    }
    if (composite_passed) return Trust::kVerified;
    // On its own check digit alone, a field must stand where it belongs and need no search.
    const bool searched =
        value.used_hint || !field.overflow.empty() || (value.repaired && composite_failed);
    return pinned && !searched ? Trust::kVerified : Trust::kDoubtful;
  }

  // National forms run their composite over names too. It cannot vouch for them, being blind to
  // K for a filler, but it can speak against them.
  void apply_composite_to_names() {
    constexpr std::pair<ZoneField, char> kFields[] = {{ZoneField::kSurname, role::kSurname},
                                                      {ZoneField::kGivenNames, role::kGivenNames},
                                                      {ZoneField::kSex, role::kSex}};
    for (const auto& [field, position] : kFields) {
      std::optional<ZoneValue>& value = value_of(field);
      if (!value || !is_in_composite(position)) continue;
      value->composite_check = reading_.zone.composite_check;
      const bool failed = value->composite_check == CheckStatus::kFailed;
      if (failed && !composite_explained_) value->trust = Trust::kDoubtful;
    }
  }

  void describe_zone() {
    Zone& zone = reading_.zone;
    zone.format = format_.name;
    zone.complete = true;
    for (std::size_t line = 0; line < format_.line_count(); ++line) {
      const Slot whole{line, 0, format_.lines[line].size()};
      zone.complete = zone.complete && !grid_.is_cropped(whole);
      const Slot span = grid_.glyphs_of(whole);
      if (span.empty()) continue;
      zone.page = grid_.line(line).row->page;
      append_ranges(*grid_.line(line).row, span.start, span.end - 1, zone.ranges);
    }
  }

  bool is_in_composite(char position) const { return format_.composite.find(position) != kNone; }

  void count(CheckStatus status) {
    reading_.passed += status == CheckStatus::kPassed;
    reading_.failed += status == CheckStatus::kFailed;
  }

  bool was_changed(const Slot& slot) const {
    const Alignment& line = grid_.line(slot.line);
    for (std::size_t i = slot.start; i < slot.end; ++i) {
      const Cell& cell = line.cells[i];
      if (cell.after_extra && i > slot.start) return true;
      if (cell.read() && line.row->glyphs[cell.glyph] != grid_.at(slot.line, i)) return true;
    }
    return false;
  }

  std::optional<ZoneValue>& value_of(ZoneField field) {
    return reading_.zone.values[static_cast<std::size_t>(field)];
  }

  // Both give null, and put nothing, for an empty value.
  ZoneValue* put(ZoneField field, const Slot& slot, std::string text, bool clean) {
    const std::size_t used = grid_.text(slot).find_last_not_of(kFiller) + 1;
    const Slot span =
        grid_.glyphs_of({slot.line, slot.start, slot.start + std::max<std::size_t>(used, 1)});
    ZoneValue* value = put_glyphs(field, span, std::move(text), clean);
    if (value != nullptr) value->repaired = was_changed(slot);
    return value;
  }

  ZoneValue* put_glyphs(ZoneField field, const Slot& span, std::string text, bool clean) {
    if (text.empty() || span.empty()) return nullptr;
    ZoneValue& value = value_of(field).emplace();
    value.value = std::move(text);
    value.trust = clean ? Trust::kClean : Trust::kDoubtful;
    append_text(span, value);
    return &value;
  }

  void append_text(const Slot& span, ZoneValue& value) const {
    std::size_t next = value.ranges.size();
    append_ranges(*grid_.line(span.line).row, span.start, span.end - 1, value.ranges);
    for (; next < value.ranges.size(); ++next) {
      const TextRange& range = value.ranges[next];
      value.text.append(context_.layout.lines[range.line].text, range.start,
                        range.end - range.start);
    }
  }

  Grid grid_;
  const Format& format_;
  const Context& context_;
  ZoneReading reading_;
  bool composite_explained_ = false;  // a field's own check fails, so the composite must too
};

}  // namespace

ZoneReading read_fields(const Format& format, const AlignedLines& lines, const Context& context) {
  return FieldReader(format, lines, context).read();
}

}  // namespace cardgraph::mrz
