#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "puzzles/cases/record_forms.hpp"
#include "puzzles/cases/record_layout.hpp"
#include "puzzles/text/find_byte.hpp"

namespace strata::puzzles {
namespace {

/// How far past the start of a record, or of one of its parts, a read may reach.
constexpr std::size_t kReach = RecordLayout::kMostBytes + 16;
constexpr std::size_t kMostPacked = 512;
constexpr std::size_t kMostGathered = 128;

/// Appends records that lie back to back, with no free text, until one does not fit.
std::size_t pack_run(const CaseLanguage& language, const RecordLayout& layout, const char* text,
                     std::size_t count, bool takes_any_pieces, CaseList& list) {
  std::array<std::array<Word, kMostPacked>, 2> keys;
  for (std::size_t side = 0; side < layout.sides.size(); ++side) {
    const auto& [offset, labels] = layout.sides[side];
    const LabelLayout& chosen = labels[takes_any_pieces ? 1 : 0];
    count = chosen.pack(chosen, text + offset, layout.text.size(), count, keys[side].data());
  }
  if (count == 0) return 0;
  Cases& cases = list.valid;
  cases.keys.insert(cases.keys.end(), keys[0].data(), keys[0].data() + count);
  if (layout.sides.size() > 1) {
    cases.ends.insert(cases.ends.end(), keys[1].data(), keys[1].data() + count);
    cases.pairs.resize(cases.pairs.size() + count);
    std::iota(cases.pairs.end() - static_cast<std::ptrdiff_t>(count), cases.pairs.end(),
              list.valid_count);
  }
  list.valid_count += count;

  const LabelLayout& labels = layout.sides[0].labels[0];
  const auto has_wrong_pieces = [&](Word key) {
    const Word mask = (Word{1} << labels.bits_per_slot) - 1;
    std::uint64_t weight = 0;
    for (std::size_t slot = 0; slot < labels.slots; ++slot, key >>= labels.bits_per_slot) {
      weight += language.weights[key & mask];
    }
    return weight != language.goal_weight;
  };
  for (std::size_t index = 0; takes_any_pieces && index < count; ++index) {
    list.warnings += has_wrong_pieces(keys[0][index]) ||
                     (layout.sides.size() > 1 && has_wrong_pieces(keys[1][index]));
  }
  return count;
}

/// May copy up to fifteen bytes more.
void copy_loosely(const char* from, std::size_t bytes, char* to) {
  for (std::size_t at = 0; at < bytes; at += 16) std::memcpy(to + at, from + at, 16);
}

/// The first place that holds the byte that is due after it, or `bytes` or more.
std::size_t find_missing_hole(const char* text, const char* bytes_after, std::size_t bytes) {
  std::size_t place = bytes;
  for (std::size_t at = (bytes + 7) / 8 * 8; at > 0;) {
    at -= 8;
    const std::uint64_t marks = mark_zero_byte(load_word(text + at) ^ load_word(bytes_after + at));
    const std::size_t found = at + std::countr_zero(marks) / 8;
    place = marks != 0 ? found : place;
  }
  return place;
}

/// Null if the text is not of this kind.
const char* pass_free_text(RecordLayout::FreeText kind, const char* text, const char* end,
                           std::string_view& id) {
  const char* const begin = text;
  switch (kind) {
    case RecordLayout::FreeText::comment:
      if (*text >= 'D' && *text <= 'V' && starts_with_cell_error({text - 1, end})) return nullptr;
      return find_byte<'\n', '\r'>(text, end);
    case RecordLayout::FreeText::number:
      while (text != end && *text >= '0' && *text <= '9') ++text;
      return text == begin ? nullptr : text;
    case RecordLayout::FreeText::id:
      id = {begin, std::find_if_not(text, end, is_plain_in_id)};
      return id.empty() ? nullptr : id.end();
    default:
      return text;
  }
}

/// Copies a record without its free text, and with any hole that it leaves out. Returns its end, or
/// null if it cannot fit.
const char* gather_record(const RecordLayout& layout, const char* text, const char* end,
                          char* record, std::string_view& id) {
  std::size_t done = 0;
  for (const auto [bytes, then] : layout.parts) {
    if (text == nullptr || static_cast<std::size_t>(end - text) < 2 * kReach) return nullptr;
    copy_loosely(text, bytes, record + done);
    if (layout.bytes_after_holes) {
      // With no hole missing, all this lands past the part's end. That spares a branch.
      const std::size_t hole = find_missing_hole(text, &(*layout.bytes_after_holes)[done], bytes);
      record[done + hole] = '.';
      copy_loosely(text + hole, bytes, record + done + hole + 1);
      text -= hole < bytes ? 1 : 0;
    }
    text = pass_free_text(then, text + bytes, end, id);
    done += bytes;
  }
  return text;
}

}  // namespace

std::size_t read_by_layout(const CaseLanguage& language, const RecordLayout& layout,
                           const LayoutLimits& limits, LineCursor& cursor, CaseList& list) {
  const std::size_t bytes = layout.text.size();
  if (cursor.rest().size() < kReach) return 0;
  if (layout.parts.size() == 1) {
    const std::size_t last_start = std::min(cursor.text().size() - kReach, limits.stop - 1);
    const std::size_t room = (last_start - cursor.position()) / bytes + 1;
    const std::size_t count =
        pack_run(language, layout, &cursor.rest().front(),
                 std::min({room, limits.records, kMostPacked}), limits.takes_any_pieces, list);
    cursor.skip(count * bytes, count * layout.lines);
    if (count > 0 || !layout.bytes_after_holes) return count;
  }

  std::array<char, kMostGathered * RecordLayout::kMostBytes + 2 * kReach> records;
  std::array<const char*, kMostGathered + 1> starts;
  thread_local std::array<std::string_view, kMostGathered> ids;
  const std::string_view text = cursor.text();
  const char* const stop = text.begin() + std::min(limits.stop, text.size());
  std::size_t done = 0;
  // Few at first, in case this is not the layout that fits.
  for (std::size_t most = 2;; most = std::min(4 * most, kMostGathered)) {
    std::size_t count = 0;
    starts[0] = cursor.rest().data();
    for (; count < std::min(most, limits.records - done) && starts[count] < stop; ++count) {
      starts[count + 1] =
          gather_record(layout, starts[count], text.end(), &records[count * bytes], ids[count]);
      if (starts[count + 1] == nullptr) break;
    }
    count = pack_run(language, layout, records.data(), count, limits.takes_any_pieces, list);
    for (std::size_t index = 0; language.syntax.has_ids == true && index < count; ++index) {
      list.add_id(ids[index]);
    }
    cursor.skip(starts[count] - starts[0], count * layout.lines);
    done += count;
    if (count < most) return done;
  }
}

}  // namespace strata::puzzles
