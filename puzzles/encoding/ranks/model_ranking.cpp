// The ranking that any model has: for each component, its order of pieces and then its twists,
// as the digits of one number.
#include <algorithm>

#include "engine/core/context.hpp"
#include "puzzles/encoding/indexings.hpp"
#include "puzzles/encoding/ranks/multiset_ranks.hpp"

namespace strata::puzzles {
namespace {

class ComponentRanks {
 public:
  ComponentRanks(const ModelSpace& space, const Component& component)
      : orders_(component.counts),
        labels_(component.labels),
        twists_(component.twists),
        twistings_(static_cast<std::uint64_t>(component.twistings())) {
    for (const Slot slot : component.slots) fields_.push_back(space.codec().fields()[slot]);
    const Field& field = fields_[0];
    colours_.assign(std::size_t{1} << field.bits(), static_cast<LabelId>(orders_.stray_colour()));
    for (std::size_t colour = 0; colour < labels_.size(); ++colour) {
      const LabelId label = labels_[colour];
      const auto twists =
          static_cast<std::uint16_t>(std::min(twists_, space.model().labels[label].twists));
      for (std::uint16_t twist = 0; twist < twists; ++twist) {
        colours_[field.placed({label, twist}) >> field.shift] = static_cast<LabelId>(colour);
      }
    }
  }

  std::uint64_t size() const { return orders_.size() * twistings_; }

  std::uint64_t rank(const Word* state) const {
    std::uint64_t rank =
        orders_.rank([&](std::size_t place) { return colours_[fields_[place].value_in(state)]; });
    if (rank == detail::Indexing::kNoIndex || twists_ == 1) return rank;
    for (const Field& field : fields_) rank = rank * twists_ + field.cell_in(state).twist;
    return rank;
  }

  void unrank(std::uint64_t rank, Word* state) const {
    for (auto field = fields_.rbegin(); twists_ > 1 && field != fields_.rend(); ++field) {
      const auto twist = static_cast<std::uint16_t>(rank % twists_);
      state[field->word] |= field->placed({field->first_label, twist});
      rank /= twists_;
    }
    orders_.unrank(rank, [&](std::size_t place, std::size_t colour) {
      state[fields_[place].word] |= fields_[place].placed({labels_[colour], 0});
    });
  }

 private:
  MultisetRanks orders_;
  std::vector<LabelId> labels_;
  std::vector<Field> fields_;
  /// The colour of each value of a field.
  std::vector<LabelId> colours_;
  unsigned twists_;
  std::uint64_t twistings_;
};

class ModelRanking final : public detail::Ranking {
 public:
  ModelRanking(const ModelSpace& space, const std::vector<Component>& components,
               detail::Lease lease)
      : space_(space), lease_(std::move(lease)) {
    for (const Component& component : components) {
      size_ *= components_.emplace_back(space, component).size();
    }
  }

  std::uint64_t size() const override { return size_; }

  std::uint64_t index_of(const Word* state) const override {
    if (space_.graph().is_banned(state)) return kNoIndex;
    std::uint64_t index = 0;
    for (const ComponentRanks& component : components_) {
      const std::uint64_t rank = component.rank(state);
      if (rank == kNoIndex) return kNoIndex;
      index = index * component.size() + rank;
    }
    return index;
  }

  void state_at(std::uint64_t index, Word* state) const override {
    std::fill_n(state, space_.codec().width(), 0);
    for (std::size_t i = components_.size(); i-- > 0;) {
      components_[i].unrank(index % components_[i].size(), state);
      index /= components_[i].size();
    }
  }

 private:
  const ModelSpace& space_;
  detail::Lease lease_;
  std::vector<ComponentRanks> components_;
  std::uint64_t size_ = 1;
};

}  // namespace

detail::Offer<detail::Ranking> offer_model_ranking(const ModelSpace& space) {
  const std::vector<Component> components = components_of(space);
  detail::Offer<detail::Ranking> offer{.layout = "ranks-1", .size = 1};
  for (const Component& component : components) {
    offer.size *= MultisetRanks::size_for(component.counts) * component.twistings();
    offer.table_bytes += MultisetRanks::bytes_for(component.counts);
  }
  if (offer.size > kMostIndices) return {.refusal = "it has too many arrangements to number"};
  // Each neighbour is ranked slot by slot.
  constexpr double kSlownessPerSlot = 0.45;
  offer.slowness = std::max(1.0, kSlownessPerSlot * static_cast<double>(space.model().slots()));
  offer.build = [&space, components, bytes = offer.table_bytes](const detail::Context& context) {
    return std::make_unique<ModelRanking>(
        space, components, detail::Lease(context.memory, static_cast<std::uint64_t>(bytes)));
  };
  return offer;
}

}  // namespace strata::puzzles
