// Short paths for any model: a beam on how far each piece is from a place that a goal accepts, were
// it alone. The distances are squared, so that no piece is left behind.
#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/memory.hpp"
#include "engine/search/graph_guide.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/short/finders.hpp"

namespace strata::puzzles {
namespace {

/// Where one piece can be, which is a slot and a twist, and how the moves take it about.
class PieceGraph {
 public:
  struct Place {
    Slot slot;
    std::uint16_t twist;
  };
  /// No piece counts as farther, so that a sum of squares fits a score.
  static constexpr std::uint8_t kFarthest = UINT8_MAX;

  explicit PieceGraph(const Model& model) : model_(model), sources_(model.slots()) {
    for (const PieceSet& set : model.sets) {
      for (std::size_t i = 0; i < set.slots; ++i) first_.push_back(first_.back() + set.twists);
    }
    for (const Move& move : model.moves) {
      for (const Slot slot : ids_below(model.slots())) {
        const bool is_still = move.takes[slot] == slot && move.twists[slot] == 0;
        if (!is_still && move.hole.value_or(slot) == slot)
          sources_[slot].emplace_back(move.takes[slot], move.twists[slot]);
      }
    }
    for (auto& sources : sources_) {
      std::ranges::sort(sources);
      sources.erase(std::ranges::unique(sources).begin(), sources.end());
    }
  }

  std::size_t places() const { return first_.back(); }
  std::size_t index_of(std::size_t slot, unsigned twist) const { return first_[slot] + twist; }

  /// Writes each place's distance from the nearest of `queue`, for a piece with this label.
  void measure(LabelId label, std::vector<Place> queue, std::span<std::uint8_t> distances) const {
    const unsigned twists = model_.labels[label].twists;
    std::vector<bool> is_banned(model_.slots());
    for (const Ban ban : model_.bans) {
      if (ban.label == label) is_banned[ban.slot] = true;
    }
    std::ranges::fill(distances, kFarthest);
    std::erase_if(queue, [&](Place place) {
      return is_banned[place.slot] ||
             std::exchange(distances[index_of(place.slot, place.twist)], 0) == 0;
    });
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Place place = queue[next];
      const int distance = distances[index_of(place.slot, place.twist)] + 1;
      for (const auto& [slot, turn] : sources_[place.slot]) {
        const auto twist =
            static_cast<std::uint16_t>((place.twist + twists - turn % twists) % twists);
        std::uint8_t& known = distances[index_of(slot, twist)];
        if (known <= distance || is_banned[slot]) continue;
        known = static_cast<std::uint8_t>(distance);
        queue.push_back({slot, twist});
      }
    }
  }

 private:
  const Model& model_;
  std::vector<std::size_t> first_{0};
  /// By slot: where a move brings a piece from, and how it turns it.
  std::vector<std::vector<std::pair<Slot, std::uint8_t>>> sources_;
};

/// Adds the places where a match of the pattern can have one of the `count` pieces with this label.
void add_accepted_places(const Model& model, const State& pattern, const PieceSet& set,
                         LabelId label, std::size_t count, std::vector<PieceGraph::Place>& places) {
  const bool are_all_shown =
      std::cmp_equal(std::ranges::count(pattern, label, &Cell::label), count);
  const unsigned twists = model.labels[label].twists;
  for (auto slot = static_cast<Slot>(set.first_slot); slot < set.first_slot + set.slots; ++slot) {
    const Cell wanted = pattern[slot];
    if (wanted.label != label && (wanted.label != kAnyLabel || are_all_shown)) continue;
    for (const std::uint16_t twist : ids_below(twists)) {
      if (wanted.twist == kAnyTwist || wanted.twist % twists == twist)
        places.push_back({slot, twist});
    }
  }
}

class DistanceScore {
 public:
  DistanceScore(std::shared_ptr<const Model> model, const detail::Context& context)
      : model_(std::move(model)),
        codec_(*model_),
        graph_(*model_),
        table_bytes_(model_->labels.size() * graph_.places()),
        tables_(std::clamp<std::size_t>(kMostBytes / table_bytes_, 1,
                                        std::min(kMostTables, goals_of(*model_).size()))),
        distances_(context.memory, tables_ * table_bytes_) {
    const std::vector<std::size_t> counts = count_labels(*model_, model_->goal);
    for (const PieceSet& set : model_->sets) {
      for (std::size_t i = 0; i < set.labels; ++i) {
        const auto label = static_cast<LabelId>(set.first_label + i);
        // A hole is home once the pieces are, and must be free to roam until then.
        if (label != model_->hole || !has_slides(*model_))
          measure(set, label, counts[label], context);
      }
    }
  }

  void score(std::span<const Word> states, std::span<std::uint32_t> scores) const {
    std::ranges::fill(scores, ~std::uint32_t{0});
    for (std::size_t i = 0; i < scores.size(); ++i) {
      for (std::size_t table = 0; table < tables_; ++table)
        scores[i] = std::min(scores[i], sum(&states[i * codec_.width()], table));
    }
  }

  double nanoseconds() const {
    constexpr double kSlotNanoseconds = 2;
    return kSlotNanoseconds * static_cast<double>(tables_ * model_->slots());
  }

 private:
  /// Each goal has its own table, as far as these allow. Goals that share one are blurred together.
  static constexpr std::size_t kMostTables = 8;
  static constexpr std::size_t kMostBytes = std::size_t{1} << 24;

  void measure(const PieceSet& set, LabelId label, std::size_t count,
               const detail::Context& context) {
    const std::span<const State> goals = goals_of(*model_);
    for (std::size_t table = 0; table < tables_; ++table) {
      context.throw_if_stopped();
      std::vector<PieceGraph::Place> places;
      for (std::size_t goal = table; goal < goals.size(); goal += tables_)
        add_accepted_places(*model_, goals[goal], set, label, count, places);
      graph_.measure(label, std::move(places),
                     distances_.span().subspan(table * table_bytes_ + label * graph_.places(),
                                               graph_.places()));
    }
  }

  std::uint32_t sum(const Word* state, std::size_t table) const {
    const std::uint8_t* distances = &distances_[table * table_bytes_];
    std::uint32_t total = 0;
    for (std::size_t slot = 0; const Field& field : codec_.fields()) {
      const Cell cell = field.cell_in(state);
      const std::uint32_t distance =
          distances[cell.label * graph_.places() + graph_.index_of(slot++, cell.twist)];
      total += distance * distance;
    }
    return total;
  }

  std::shared_ptr<const Model> model_;
  KeyCodec codec_;
  PieceGraph graph_;
  std::size_t table_bytes_;
  std::size_t tables_;
  /// By table, label and place.
  detail::Buffer<std::uint8_t> distances_;
};

}  // namespace

Finder distance_finder(const ModelSpace& space, const detail::Context& context) {
  const auto distances = std::make_shared<const DistanceScore>(inward_model(space), context);
  const auto score = [distances](std::span<const Word> states, std::span<std::uint32_t> scores) {
    distances->score(states, scores);
  };
  return detail::graph_beam_finder(space, score, distances->nanoseconds());
}

}  // namespace strata::puzzles
