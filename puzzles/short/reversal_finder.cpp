// Short paths for reversals, with signs or without: a beam on the number of gaps. A reversal
// changes two terms of that, and two of a hash that adds up the pairs of neighbours.
#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/search/beam.hpp"
#include "puzzles/bounds/reversal_row.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/pair_hash.hpp"

namespace strata::puzzles {
namespace {

class ReversalGuide final : public detail::Guide {
 public:
  explicit ReversalGuide(ReversalRow row)
      : row_(std::move(row)), key_(2 * row_.length, row_.turn) {}

  std::size_t reversals() const { return row_.reversals.size(); }

  detail::BeamStart start(const KeyCodec& codec, const Word* state) const {
    std::vector<std::byte> node(node_bytes());
    Piece* pieces = pieces_of(node.data());
    row_.read(codec, state, pieces);
    const std::uint64_t hash = hash_of(pieces);
    const std::uint32_t gaps = row_.gaps(pieces);
    return {std::move(node), hash, gaps};
  }

  /// A node is a framed row.
  std::size_t node_bytes() const override { return row_.length * sizeof(Piece); }

  void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                      std::uint32_t cutoff, std::vector<detail::Candidate>& out) const override {
    for (; begin < end; ++begin) {
      const Piece* pieces = pieces_of(nodes + begin * node_bytes());
      const std::uint32_t gaps = row_.gaps(pieces);
      const std::uint64_t hash = hash_of(pieces);
      // Where no reversal closes a gap, any that opens none makes way for one that does.
      const std::uint32_t most = std::min(cutoff, gaps);
      for (const Reversal& reversal : row_.reversals) {
        const std::uint32_t after = row_.gaps_after(pieces, gaps, reversal);
        if (after <= most)
          out.push_back(
              {hash + row_.change(pieces, reversal, std::cref(key_)), after, begin, reversal.move});
      }
    }
  }

  void make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                     std::byte* children) const override {
    for (const detail::Candidate& each : chosen) {
      const std::byte* parent = parents + each.parent * node_bytes();
      std::memcpy(children, parent, node_bytes());
      const auto reversal =
          std::ranges::lower_bound(row_.reversals, each.move, {}, &Reversal::move);
      row_.reverse(pieces_of(parent), *reversal, pieces_of(children));
      children += node_bytes();
    }
  }

 private:
  using Piece = ReversalRow::Piece;

  static Piece* pieces_of(std::byte* node) { return reinterpret_cast<Piece*>(node); }
  static const Piece* pieces_of(const std::byte* node) {
    return reinterpret_cast<const Piece*>(node);
  }

  std::uint64_t hash_of(const Piece* pieces) const {
    std::uint64_t hash = 0;
    for (std::size_t place = 1; place < row_.length; ++place)
      hash += key_(pieces[place - 1], pieces[place]);
    return hash;
  }

  ReversalRow row_;
  PairHash key_;
};

class ReversalFinder final : public detail::PathFinder {
 public:
  ReversalFinder(const Model& model, ReversalRow row) : codec_(model), guide_(std::move(row)) {}

  std::optional<detail::Path> find(const Word* state, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    constexpr std::size_t kFirstReversalWidth = 8;
    constexpr double kChildNanoseconds = 4;
    const detail::BeamStart start = guide_.start(codec_, state);
    const auto attempt = [&](std::size_t width, std::uint32_t to_beat) {
      return attempt_of(
          detail::beam_search(guide_, {&start, 1}, {.width = width, .to_beat = to_beat}, context),
          width, kChildNanoseconds * static_cast<double>(guide_.reversals()));
    };
    return detail::search_ever_wider(request, kFirstReversalWidth, attempt);
  }
  bool has_taut_paths() const override { return true; }

 private:
  KeyCodec codec_;
  ReversalGuide guide_;
};

}  // namespace

Finder reversal_finder(const std::shared_ptr<const Model>& model,
                       const detail::Context& /*context*/) {
  std::optional<ReversalRow> row = model->goals.empty() ? ReversalRow::of(*model) : std::nullopt;
  // With some reversals missing, the beam could find no way on.
  if (!row || row->reversals.empty() || row->reversals.size() < row->runs()) return nullptr;
  return std::make_shared<ReversalFinder>(*model, std::move(*row));
}

}  // namespace strata::puzzles
