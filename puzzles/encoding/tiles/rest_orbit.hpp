// The rest of a state, once the grouped pieces lose their names: the twists, and all that lies in
// other slots. A move changes it in the same way in every tile, so it is one more row coordinate.
// Only what the seeds can reach is numbered, which removes twist sums and parities in one rule.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/methods/hashed/state_map.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/tiles/grouping.hpp"

namespace strata::puzzles {

class RestOrbit {
 public:
  static constexpr std::uint32_t kAbsent = detail::StateMap::kAbsent;

  enum class End : std::uint8_t { counted, too_many, out_of_memory, out_of_time };

  /// What a plan needs to know. Where the group tells the size, the listing is left for later.
  struct Count {
    End end;
    std::size_t size = 0;
    std::shared_ptr<const RestOrbit> listed;
  };

  /// Lists the orbit for about so long at most, unless it is small.
  static Count count(const ModelSpace& space, const Grouping& grouping, double nanoseconds);
  static std::shared_ptr<const RestOrbit> of(const ModelSpace& space, const Grouping& grouping,
                                             const Count& counted, const detail::Context& context);
  static double bytes_for(std::size_t width, std::size_t size);

  /// Lists nothing.
  RestOrbit(const ModelSpace& space, const Grouping& grouping);

  std::size_t size() const { return rests_.size() / width_; }
  double bytes() const { return bytes_for(width_, size()); }

  /// `kAbsent` if the state's rest is not in the orbit.
  std::uint32_t index_of(const Word* state) const;
  /// Writes a state with this rest, whose grouped slots have the label 0 of their set.
  void rest_at(std::size_t index, Word* state) const;

  /// For each move, and in it for each rest, `scale` times the index that the move leads to.
  void tabulate(Direction direction, std::uint32_t scale, std::span<std::uint32_t> table,
                const detail::Context& context) const;

 private:
  /// Which of the kept moves does what one of the space's moves does, or undoes it.
  struct MoveOrigin {
    std::size_t kept = 0;
    bool is_inverse = false;
  };

  static Model rest_model(Model model, std::vector<MoveOrigin>& origins);
  std::optional<double> proved_size() const;
  End list(std::optional<double> known_size, double nanoseconds, const detail::Context& context);
  void number(const detail::Context& context);
  void strip(const Word* state, Word* rest) const;

  std::vector<MoveOrigin> origins_;
  /// The same moves, always legal, but none that repeats or undoes an earlier one.
  Model model_;
  KeyCodec codec_;
  ModelGraph graph_;
  std::size_t width_;
  /// The label bits of the grouped slots, and the one label that they all get.
  std::vector<Word> label_masks_;
  std::vector<Word> blanks_;
  std::vector<Word> seeds_;
  /// The rests in ascending order, so that those which share their high fields lie together, before
  /// and after any move.
  std::vector<Word> rests_;
  detail::StateMap indices_;
};

}  // namespace strata::puzzles
