// Every name that a .tws or KPuzzle file gives to a move. Powers are worked out when they are
// named, never listed, so a move of huge order costs nothing until it is searched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/model/model.hpp"
#include "puzzles/notation/move_words.hpp"

namespace strata::puzzles {

/// A move as the file lists it.
struct BaseMove {
  /// A rotation is searched on request. So is a KPuzzle's derived move, unless it is a listed move
  /// seen through rotations.
  enum class Role { searched, on_request, alias, rotation };

  Move move;
  Role role = Role::searched;
  std::size_t line = 0;
  /// Made of other moves, as a MoveSequence or a MoveAlias is.
  bool derived = false;
  /// At least 2, so that a move that does nothing still has a name. 0 until the move is known.
  std::uint64_t period = 0;
};

/// `x`, `y2`, `z'`, `Uv`, `U_F_Rv`: the formats have no keyword for a rotation.
bool is_rotation_name(std::string_view name);

/// `U2'` is the base move U, done twice, backwards.
struct MovePower {
  std::size_t base = 0;
  std::uint64_t amount = 1;
  bool backwards = false;
};

class MoveNames {
 public:
  /// Gives the move that a word names.
  using Lookup = std::function<Move(std::string_view word)>;
  using Recipe =
      std::function<Move(const Model& model, const MoveNames& names, const Lookup& lookup)>;

  /// Makes `find` read any amount, as cubing.js does.
  void allow_any_amount() { any_amount_ = true; }

  // Building. These throw LineFault.
  void add_move(const Model& model, Move move, std::size_t line);
  /// The recipe is called by `resolve`, and composes at most `steps` moves.
  void add_derived(const Model& model, std::string name, BaseMove::Role role, std::size_t line,
                   std::size_t steps, Recipe recipe);
  /// Works out the derived moves, which may name moves listed after them.
  void resolve(const Model& model);

  /// In the order of the file.
  const std::vector<BaseMove>& bases() const { return bases_; }

  /// Each power has one spelling: a move of order 4 has `U2` and `U'`, but no `U3`.
  std::optional<MovePower> find(std::string_view word) const;

  /// The power as a move, with its name.
  Move move(const Model& model, MovePower named) const;

  /// The words of a scramble, in which a move takes any amount. It refers to this object.
  MoveVocabulary vocabulary() const;
  /// The move that a word of that vocabulary names.
  Move scramble_move(const Model& model, std::string_view word) const;

 private:
  void add(const Model& model, BaseMove base);
  bool outranks(std::size_t a, std::size_t b) const;
  std::vector<MovePower> readings(std::string_view word, bool any_amount) const;
  std::optional<MovePower> find_any_amount(std::string_view word) const;
  void resolve_one(const Model& model, std::size_t base, std::size_t depth);

  std::vector<BaseMove> bases_;
  std::map<std::string, std::size_t, std::less<>> base_by_name_;
  /// The derived moves that `resolve` has not yet begun.
  std::map<std::size_t, Recipe> waiting_;
  /// All but `has`.
  MoveVocabulary names_{.has_powers = true};
  std::size_t steps_ = 0;
  std::size_t lookups_ = 0;
  bool any_amount_ = false;
};

}  // namespace strata::puzzles
