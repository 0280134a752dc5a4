#include "engine/core/levels.hpp"

#include <algorithm>
#include <array>

#include "engine/core/invariant.hpp"

namespace strata::detail {

std::vector<std::uint64_t> seed_indices(const Space& space, const Indexing& indexing) {
  const std::span<const Word> seeds = space.seeds();
  std::vector<std::uint64_t> indices;
  for (std::size_t at = 0; at < seeds.size(); at += space.graph().width()) {
    indices.push_back(indexing.index_of(&seeds[at]));
  }
  std::ranges::sort(indices);
  invariant(!indices.empty() && indices.back() < indexing.size() &&
                std::ranges::adjacent_find(indices) == indices.end(),
            "each seed has an index of its own");
  return indices;
}

void DenseSearch::visit_states(const StatesVisitor& visit) {
  constexpr std::size_t kBatchWords = 4096;
  visit_bits([&](std::uint64_t first_word, std::span<const Word> bits) {
    std::vector<Word> states;
    for (std::size_t word = 0; word < bits.size(); ++word) {
      for_each_bit(bits[word], first_word + word, [&](std::uint64_t index) {
        states.resize(states.size() + width_);
        indexing_.state_at(index, &states[states.size() - width_]);
      });
      if (states.size() >= kBatchWords || (word + 1 == bits.size() && !states.empty())) {
        visit(states);
        states.clear();
      }
    }
  });
}

std::uint64_t run_level(LayerCounter& search, std::uint32_t depth, const Context& context) {
  context.throw_if_stopped();
  if (context.observer == nullptr) return search.advance().states;
  const Stopwatch watch;
  LayerReport report = search.advance();
  report.depth = depth;
  report.seconds = watch.seconds();
  report.method = search.method();
  report.memory_bytes = context.memory.used();
  context.observer->on_layer(report);
  return report.states;
}

Census run_levels(LayerCounter& search, const Levels& levels, const Context& context) {
  Census census{.layers = levels.layers, .method = search.method()};
  std::vector<std::uint64_t>& layers = census.layers;
  if (layers.empty()) {
    layers.push_back(search.seed_count());
    if (context.observer != nullptr) {
      context.observer->on_layer(
          {.states = layers[0], .method = search.method(), .memory_bytes = context.memory.used()});
    }
    if (levels.after_layer) levels.after_layer(layers);
  }
  // A shallow search of a large space uses few pages, until its layers are about this large.
  constexpr std::uint64_t kScatteredLayer = 256;
  bool will_fill = false;
  while (!levels.max_depth || layers.size() <= *levels.max_depth) {
    if (!will_fill && (!levels.max_depth || layers.back() >= kScatteredLayer)) {
      will_fill = true;
      search.expect_to_fill();
    }
    const auto states = run_level(search, static_cast<std::uint32_t>(layers.size()), context);
    if (states == 0) {
      census.complete = true;
      return census;
    }
    layers.push_back(states);
    if (levels.after_layer) levels.after_layer(layers);
  }
  layers.resize(std::size_t{*levels.max_depth} + 1);  // a resumed search may have been deeper
  return census;
}

std::string_view name_of(Method method) {
  constexpr std::array kNames{"auto", "hashed", "ranked", "tiled", "ida"};
  return kNames[static_cast<std::size_t>(method)];
}

}  // namespace strata::detail
