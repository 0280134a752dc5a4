// Needs no threads library, so that it can be cross-compiled for other processors.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <random>
#include <vector>

#include "engine/core/simd.hpp"
#include "engine/methods/tiled/lane_kernel.hpp"
#include "engine/methods/tiled/mask_kernel.hpp"
#include "engine/methods/tiled/matrix_kernel.hpp"
#include "engine/methods/tiled/twist_kernel.hpp"
#include "tests/support/catch.hpp"

namespace strata::detail {
namespace {

std::vector<Word> sparse_words(std::size_t count, std::mt19937_64& random) {
  std::vector<Word> words(count);
  for (Word& word : words) {
    word = random();
    word &= random();
    word &= random();
  }
  return words;
}

bool bit_at(const Word* words, std::size_t bit) { return (words[bit / 64] >> bit % 64 & 1) != 0; }

std::uint32_t count_bits(const std::vector<Word>& words) {
  std::uint32_t count = 0;
  for (const Word word : words) count += std::popcount(word);
  return count;
}

std::vector<Word> sparse_lanes(std::size_t rows, std::mt19937_64& random) {
  std::vector<Word> words = sparse_words(2 * rows, random);
  for (std::size_t row = 0; row < rows; ++row) words[2 * row + 1] >>= 128 - kLaneOrders;
  return words;
}

void add_lane_source(const LaneSource& source, std::vector<Word>& out) {
  const Order takes = unrank_order(static_cast<unsigned>(source.reordering), kLanePieces);
  for (unsigned rank = 0; rank < kLaneOrders; ++rank) {
    const Order from = reordered(unrank_order(rank, kLanePieces), takes);
    for (std::size_t row = 0; row < out.size() / 2; ++row) {
      const auto* lane = reinterpret_cast<const Word*>(source.base + source.offsets[row]);
      const Word bit = bit_at(lane, lane_bit(rank_order(from, kLanePieces))) ? 1 : 0;
      out[2 * row + lane_bit(rank) / 64] |= bit << lane_bit(rank) % 64;
    }
  }
}

TEST_CASE("every vector target shuffles each row by its own reordering") {
  std::mt19937_64 random(5);
  for (const SimdTarget target : supported_simd_targets()) {
    force_simd_target(target);
    for (const std::size_t rows : {1, 6, 42, 51}) {
      const std::vector<Word> source = sparse_lanes(rows, random);
      const std::vector<Word> plain = sparse_lanes(rows, random);
      const std::vector<Word> before = sparse_lanes(rows, random);
      std::vector<Word> expected = before;
      RowShuffles shuffles;
      for (std::size_t row = 0; row < rows; ++row) {
        const auto reordering = static_cast<unsigned>(random() % kLaneOrders);
        shuffles.add_row(random() % rows, reordering);
        std::vector<Word> lane{before[2 * row] | plain[2 * row],
                               before[2 * row + 1] | plain[2 * row + 1]};
        add_lane_source({reinterpret_cast<const std::uint8_t*>(source.data()),
                         &shuffles.offsets[row], nullptr, reordering},
                        lane);
        std::ranges::copy(lane, &expected[2 * row]);
      }
      std::vector<Word> tile = before;
      std::vector<Word> marks(tile.size());
      const std::vector<RowSource> sources{{source.data(), &shuffles}, {plain.data(), nullptr}};
      CHECK(row_kernel()({sources, rows, tile.data(), marks.data()}) == count_bits(expected));
      CHECK(tile == expected);
      for (std::size_t word = 0; word < tile.size(); ++word) marks[word] ^= before[word];
      CHECK(marks == expected);
    }
  }
}

TEST_CASE("the lane kernel moves every order as its reordering says, on every target") {
  std::mt19937_64 random(1);
  for (std::size_t reordering = 0; reordering < kLaneOrders; ++reordering) {
    const std::size_t rows = 1 + reordering % 41;
    const std::vector<Word> own = sparse_lanes(rows, random);
    const std::vector<Word> tiles = sparse_lanes(4 * rows, random);
    std::vector<std::uint32_t> offsets(4 * rows);
    for (auto& offset : offsets)
      offset = static_cast<std::uint32_t>(random() % (4 * rows) * kLaneBytes);
    const auto* base = reinterpret_cast<const std::uint8_t*>(tiles.data());
    const std::vector<LaneSource> sources{{base, &offsets[0], base, 0},
                                          {base, &offsets[rows], base, reordering},
                                          {base, &offsets[2 * rows], base, reordering},
                                          {base, &offsets[3 * rows], base, kLaneOrders - 1}};
    std::vector<Word> wanted = own;
    for (const LaneSource& source : sources) add_lane_source(source, wanted);

    for (const SimdTarget target : supported_simd_targets()) {
      INFO(name_of(target) << ", reordering " << reordering);
      force_simd_target(target);
      std::vector<Word> out(own.size());
      CHECK(lane_kernel()({sources, rows, reinterpret_cast<const std::uint8_t*>(own.data()),
                           reinterpret_cast<std::uint8_t*>(out.data())}) == count_bits(wanted));
      CHECK(out == wanted);
    }
  }
}

TEST_CASE("the mask kernel flips any bits of the index, on every target") {
  constexpr std::size_t kWords = 8 * kLeastMaskWords;
  std::mt19937_64 random(2);
  for (std::size_t word_flip = 0; word_flip < kWords; ++word_flip) {
    const std::size_t bit_flip = (std::size_t{1} << word_flip % 7) % 64;
    const std::vector<Word> own = sparse_words(kWords, random);
    const std::vector<Word> source = sparse_words(kWords, random);
    const std::vector<Word> condition = sparse_words(kWords, random);
    MaskTerm flipped{source.data(), condition.data(), ~Word{0}, word_flip,
                     static_cast<int>(bit_flip)};
    for (std::size_t bit = 0; bit < 64; ++bit)
      flipped.from_above |= Word{(bit & bit_flip) == 0} << bit;
    const std::vector<Word> further = sparse_words(kWords, random);
    if (word_flip % 3 == 0) flipped.further_condition = further.data();
    flipped.further_invert = ~Word{0};
    const std::vector<MaskTerm> terms{{source.data(), condition.data()}, flipped};

    std::vector<Word> wanted = own;
    for (std::size_t bit = 0; bit < kWords * 64; ++bit) {
      const std::size_t from =
          bit_at(condition.data(), bit) ? bit : bit ^ (word_flip * 64 + bit_flip);
      const bool is_flipped = !bit_at(condition.data(), bit);
      if (is_flipped && flipped.further_condition != nullptr && bit_at(further.data(), bit))
        continue;
      wanted[bit / 64] |= Word{bit_at(source.data(), from)} << bit % 64;
    }
    for (const SimdTarget target : supported_simd_targets()) {
      INFO(name_of(target) << ", word flip " << word_flip);
      force_simd_target(target);
      std::vector<Word> out(kWords);
      CHECK(mask_kernel()(terms, own.data(), out.data(), kWords) == count_bits(wanted));
      CHECK(out == wanted);
    }
  }
}

/// The number whose digits are those of the two added with no carries.
std::size_t digit_sum(std::size_t a, std::size_t b, std::size_t radix) {
  if (a == 0 && b == 0) return 0;
  return digit_sum(a / radix, b / radix, radix) * radix + (a + b) % radix;
}

/// Adds the steps to the numbers of each word, and of each of its first `bits`.
TwistMove adding_move(std::size_t radix, std::size_t words, std::size_t word_step, std::size_t bits,
                      std::size_t bit_step) {
  std::vector<std::uint8_t> from(words);
  for (std::size_t word = 0; word < words; ++word)
    from[word] = static_cast<std::uint8_t>(digit_sum(word, word_step, radix));
  std::vector<DigitTurn> turns;
  for (std::size_t stride = 1; stride < bits; stride *= radix) {
    const std::size_t amount = bit_step / stride % radix;
    if (amount == 0) continue;
    DigitTurn turn{.down = static_cast<int>(amount * stride),
                   .up = static_cast<int>((radix - amount) * stride)};
    for (std::size_t bit = 0; bit < bits; ++bit)
      (bit / stride % radix + amount < radix ? turn.from_above : turn.from_below) |= Word{1} << bit;
    turns.push_back(turn);
  }
  return {from, turns};
}

TEST_CASE("the twist kernel adds to every digit of the index, on every target") {
  using Shape = std::array<std::size_t, 3>;
  const auto [radix, bits, words] = GENERATE(Shape{2, 64, 256}, Shape{2, 64, 4}, Shape{3, 27, 243},
                                             Shape{4, 64, 16}, Shape{5, 25, 1});
  std::mt19937_64 random(6);
  const auto sparse_tile = [&random, count = words, spare = 64 - bits] {
    std::vector<Word> tile = sparse_words(count, random);
    for (Word& word : tile) word >>= spare;
    return tile;
  };
  const std::vector<Word> own = sparse_tile();
  const std::vector<Word> source = sparse_tile();
  const std::vector<const Word*> sources{source.data(), nullptr, source.data(), source.data()};
  std::vector<TwistMove> moves;
  moves.reserve(sources.size());
  std::vector<Word> wanted = own;
  for (const Word* each : sources) {
    const std::size_t word_step = moves.empty() ? 0 : random() % words;
    const std::size_t bit_step = random() % bits;
    moves.push_back(adding_move(radix, words, word_step, bits, bit_step));
    for (std::size_t i = 0; each != nullptr && i < words * bits; ++i) {
      const std::size_t from =
          digit_sum(i / bits, word_step, radix) * 64 + digit_sum(i % bits, bit_step, radix);
      wanted[i / bits] |= Word{bit_at(each, from)} << i % bits;
    }
  }

  for (const SimdTarget target : supported_simd_targets()) {
    INFO(name_of(target) << ", " << own.size() << " words");
    force_simd_target(target);
    std::vector<Word> out(words);
    CHECK(twist_kernel()({moves, sources.data(), sources.data(), words, own.data(), out.data()}) ==
          count_bits(wanted));
    CHECK(out == wanted);
  }
}

TEST_CASE("the matrix kernel permutes rows and columns, on every target") {
  std::mt19937_64 random(3);
  for (const std::size_t rows : {1, 64, 150}) {
    const std::size_t columns = (1 + rows % 3) * kMatrixPanelColumns;
    const std::vector<Word> own = sparse_words(rows * columns / 64, random);
    std::vector<Word> expected = own;
    std::vector<std::vector<Word>> tiles(3, std::vector<Word>(own.size()));
    tiles[0] = sparse_words(own.size(), random);
    tiles[1].back() = 1;
    std::vector<std::vector<std::uint16_t>> maps;
    maps.reserve(2 * tiles.size());
    std::vector<MatrixSource> sources;
    for (const std::vector<Word>& tile : tiles) {
      std::vector<std::uint16_t>& from_row = maps.emplace_back(rows);
      std::vector<std::uint16_t>& to_word = maps.emplace_back(columns);
      std::vector<std::size_t> to_column(columns);
      std::iota(from_row.begin(), from_row.end(), 0);
      std::iota(to_column.begin(), to_column.end(), 0);
      std::ranges::shuffle(from_row, random);
      std::ranges::shuffle(to_column, random);
      for (std::size_t bit = 0; bit < rows * columns; ++bit) {
        const std::size_t row = bit / columns;
        const std::size_t to = to_column[bit % columns];
        to_word[transposed_word(bit % columns)] = transposed_word(to);
        if (!bit_at(tile.data(), from_row[row] * columns + bit % columns)) continue;
        expected[(row * columns + to) / 64] |= Word{1} << to % 64;
      }
      sources.push_back({tile.data(), from_row.data(), to_word.data()});
    }
    for (const SimdTarget target : supported_simd_targets()) {
      CAPTURE(rows, name_of(target));
      force_simd_target(target);
      std::vector<Word> out(own.size());
      CHECK(matrix_kernel()({sources, rows, columns / 64, own.data(), out.data()}) ==
            count_bits(expected));
      CHECK(out == expected);
    }
  }
}

}  // namespace
}  // namespace strata::detail
