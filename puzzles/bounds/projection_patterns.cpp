// Pattern tables for any model. Each holds the distances of a projection, which is one more model,
// searched by whatever method fits it.
#include <algorithm>
#include <array>
#include <cmath>

#include "engine/core/hash.hpp"
#include "engine/methods/planned_search.hpp"
#include "engine/search/heuristic.hpp"
#include "engine/tables/pattern_fill.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/stickers.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/ranks/multiset_ranks.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/projection.hpp"

namespace strata::puzzles {
namespace {

using KeptLabels = std::vector<LabelId>;

/// If every move shifts one piece, only a pattern's own moves need count, and the tables add up.
/// The other pieces are then holes.
Projection pattern_projection(const Model& model, const KeptLabels& pattern) {
  if (!has_only_slides(model)) return project(model, pattern);
  std::vector<std::string> names(model.labels.size(), ".");
  for (const LabelId label : pattern) names[label] = std::to_string(label);
  std::vector<std::string> goal;
  for (const Cell cell : model.goal) goal.push_back(names[cell.label]);
  Projection projection{{.moves = model.moves}};
  projection.model.add_set("pattern", goal);
  projection.labels.resize(model.labels.size());
  for (std::size_t slot = 0; slot < model.slots(); ++slot) {
    projection.labels[model.goal[slot].label] = projection.model.goal[slot].label;
  }
  projection.take_goals_of(model);
  return projection;
}

/// At most how many indices the pattern's table has.
double pattern_indices(const Model& model, const KeptLabels& pattern) {
  const std::vector<std::size_t> counts = count_labels(model, model.goal);
  const std::vector<LabelId> kinds = label_kinds(model);
  const bool adds_up = has_only_slides(model);
  double indices = 1;
  for (const PieceSet& set : model.sets) {
    std::vector<std::size_t> colours(set.labels);
    bool is_twisted = false;
    for (std::size_t label = set.first_label; label < set.first_label + set.labels; ++label) {
      const bool is_kept = std::ranges::count(pattern, label) > 0;
      is_twisted |= is_kept;
      if (is_kept) colours.push_back(0);
      (is_kept ? colours.back() : colours[adds_up ? 0 : kinds[label] - set.first_label]) +=
          counts[label];
    }
    indices *= MultisetRanks::size_for(colours) * std::pow(is_twisted ? set.twists : 1, set.slots);
  }
  return indices;
}

/// Pieces that are neighbours in the goal go together, as many as a table of this size holds.
std::vector<KeptLabels> patterns_within(const Model& model, double indices) {
  // Every table that adds up helps, but the largest of many is seldom above that of a few.
  constexpr std::size_t kMostAdded = 64;
  constexpr std::size_t kMostCompared = 4;
  const std::size_t most = has_only_slides(model) ? kMostAdded : kMostCompared;
  std::vector<KeptLabels> patterns(1);
  std::vector<bool> seen(model.labels.size());
  for (const Cell cell : model.goal) {
    if (cell.label == model.hole || seen[cell.label]) continue;
    seen[cell.label] = true;
    if (pattern_indices(model, {cell.label}) > indices) continue;
    patterns.back().push_back(cell.label);
    if (pattern_indices(model, patterns.back()) <= indices) continue;
    patterns.back().pop_back();
    if (patterns.size() == most) break;
    patterns.push_back({cell.label});
  }
  if (patterns.back().empty()) patterns.pop_back();
  return patterns;
}

/// A byte for each index: one more than its depth, or 0 if it has none.
class ProjectionTable final : private detail::LayerRecorder {
 public:
  ProjectionTable(const Model& model, const KeptLabels& pattern, const detail::TableCache& cache,
                  const detail::Context& context)
      : projection_(pattern_projection(model, pattern)),
        space_(projection_.model, nullptr, {}, {.lists_seeds = true}) {
    const auto plan = plan_dense(space_, {.visits_layers = true, .extra_bits = 8},
                                 static_cast<double>(context.memory.left()));
    if (!plan) throw OutOfMemory("out of memory: a pattern table does not fit");
    if (plan->method == Method::tiled) {
      indexing_ = space_.tiling().build(context);
    } else {
      indexing_ = space_.ranking().build(context);
    }
    words_ = {context.memory, detail::divide_up(indexing_->size(), sizeof(Word))};
    const std::string layout = "projection-1 " + plan->layout;
    const std::array key{fingerprint(space_.model(), space_.root_state()),
                         detail::checksum(std::span(layout))};
    const detail::PatternFacts facts{detail::checksum(std::span<const std::uint64_t>(key)),
                                     describe_labels(model, pattern), indexing_->size(),
                                     plan->size};
    fill_pattern(words_, facts, cache, context, [&](const detail::Context& own) {
      run_search(space_, {.method = plan->method, .recorder = this}, own);
    });
  }

  /// Calls `take(i, depth)` for each state, with `kOutside` for one that has no path.
  template <class Take>
  void look_up(std::span<const Field> fields, std::span<const Word> states, Take take) const {
    const std::span<const Field> own = space_.codec().fields();
    const std::size_t width = fields.back().word + 1;
    std::vector<std::uint64_t> indices(states.size() / width);
    std::vector<Word> image(space_.codec().width());
    for (std::size_t i = 0; i < indices.size(); ++i) {
      std::ranges::fill(image, 0);
      for (std::size_t slot = 0; slot < own.size(); ++slot) {
        image[own[slot].word] |=
            own[slot].placed(projection_.image(fields[slot].cell_in(&states[i * width])));
      }
      indices[i] = indexing_->index_of(image.data());
      if (indices[i] != detail::Indexing::kNoIndex) __builtin_prefetch(bytes() + indices[i]);
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
      take(i,
           indices[i] == detail::Indexing::kNoIndex ? detail::kOutside : bytes()[indices[i]] - 1U);
    }
  }

 private:
  std::uint8_t* bytes() const { return reinterpret_cast<std::uint8_t*>(words_.data()); }

  void record(detail::LayerSearch& search, std::uint32_t depth) override {
    const auto code = static_cast<std::uint8_t>(std::min<std::uint32_t>(depth + 1, UINT8_MAX));
    dynamic_cast<detail::DenseSearch&>(search).visit_bits(
        [&](std::uint64_t word, std::span<const Word> bits) {
          for (const Word each : bits) {
            detail::for_each_bit(each, word++, [&](std::uint64_t index) { bytes()[index] = code; });
          }
        });
  }

  Projection projection_;
  ModelSpace space_;
  std::unique_ptr<const detail::Indexing> indexing_;
  detail::Buffer<Word> words_;
};

class ProjectionBound final : public detail::GraphHeuristic {
 public:
  ProjectionBound(std::shared_ptr<const Model> model, std::unique_ptr<ModelSpace> space,
                  const std::vector<KeptLabels>& patterns, const detail::TableCache& cache,
                  const detail::Context& context)
      : GraphHeuristic(*space, Direction::forward),
        model_(std::move(model)),
        space_(std::move(space)),
        pruning_(*model_, MovePruning::kFewSequences),
        adds_up_(has_only_slides(*model_)) {
    // The layers of a table this small are too thin to share, so the tables go side by side.
    constexpr double kMostIndicesAlone = 2e5;
    const bool are_small = std::ranges::all_of(patterns, [&](const KeptLabels& pattern) {
      return pattern_indices(*model_, pattern) <= kMostIndicesAlone;
    });
    tables_.resize(patterns.size());
    detail::for_each_index(
        context, {"build table", patterns.size(), are_small ? 1 : patterns.size()},
        [&](std::size_t i) {
          tables_[i] = std::make_unique<ProjectionTable>(*model_, patterns[i], cache, context);
        });
  }

 private:
  void bounds_of(std::span<const Word> states, std::span<std::uint32_t> bounds) const override {
    std::ranges::fill(bounds, 0);
    for (const auto& table : tables_) {
      table->look_up(space_->codec().fields(), states, [&](std::size_t i, std::uint32_t depth) {
        const std::uint32_t larger = std::max(bounds[i], depth);
        bounds[i] = adds_up_ && larger != detail::kOutside ? bounds[i] + depth : larger;
      });
    }
  }

  std::uint32_t after(std::uint32_t history, MoveId move) const override {
    const auto options = pruning_.options(history);
    const auto found = std::ranges::lower_bound(options, move, {}, &MovePruning::Option::move);
    return found != options.end() && found->move == move ? found->next : kPruned;
  }

  std::shared_ptr<const Model> model_;
  std::unique_ptr<ModelSpace> space_;
  MovePruning pruning_;
  bool adds_up_;
  std::vector<std::unique_ptr<ProjectionTable>> tables_;
};

}  // namespace

HeuristicOffers offer_projection_patterns(const std::shared_ptr<const Model>& model,
                                          const detail::TableCache& cache, double room) {
  // Nanoseconds on one core.
  constexpr double kTableSetUp = 500'000;
  constexpr double kIndexAndMove = 8;
  constexpr double kLookedUpSlot = 3;
  // Few slots are searched in tiles. With more, each state is ranked slot by slot.
  constexpr double kMostTiledSlots = 32;
  constexpr double kRankedSlot = 5;
  // A larger puzzle gets no tables, whose look-ups would cost more than they save.
  constexpr double kMostSlots = 1024;
  // The most indices in a table on each rung, and the bytes for each with those of its search.
  constexpr std::array kRungIndices{0.0, 2e3, 5e4, 1e6, 2e7, 3e8, 4e9};
  constexpr double kBytesPerIndex = 1.5;
  const double degree = ModelSpace(*model).graph().degree();
  const auto slots = static_cast<double>(model->slots());
  const double each_index =
      degree * (kIndexAndMove + kRankedSlot * std::max(0.0, slots - kMostTiledSlots));
  HeuristicOffers offers;
  std::vector<KeptLabels> last;
  for (const double most : kRungIndices) {
    if (most > 0 && slots > kMostSlots) break;
    std::vector<KeptLabels> patterns = most > 0 ? patterns_within(*model, most) : last;
    if (!offers.empty() && patterns == last) continue;
    double indices = 0;
    for (const KeptLabels& pattern : patterns) indices += pattern_indices(*model, pattern);
    const auto tables = static_cast<double>(patterns.size());
    const double bytes = kBytesPerIndex * indices;
    if (bytes > room) break;
    const auto build = [model, patterns, cache](const detail::Context& context) {
      return std::make_unique<ProjectionBound>(model, std::make_unique<ModelSpace>(*model),
                                               patterns, cache, context);
    };
    offers.push_back({build, (tables + 1) * kTableSetUp + indices * each_index, bytes,
                      degree * slots * kLookedUpSlot * (tables + 1)});
    last = std::move(patterns);
  }
  return offers;
}

}  // namespace strata::puzzles
