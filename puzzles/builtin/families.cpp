#include "puzzles/builtin/families.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "puzzles/builtin/cube333.hpp"
#include "puzzles/builtin/cube_turns.hpp"
#include "puzzles/builtin/knights.hpp"
#include "puzzles/builtin/magic_squares.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/rules/blocks/blocks.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kMostPieces = 255;
constexpr std::size_t kLongestSide = 16;

std::size_t parse_size(std::string_view text, std::size_t least, std::size_t most = kMostPieces) {
  const std::optional size = parse_integer<std::size_t>(text);
  if (!size || *size < least || *size > most) {
    throw InputError(
        fmt::format("the size must be a number from {} to {}, not {}", least, most, quoted(text)));
  }
  return *size;
}

Model numbered(std::size_t pieces, unsigned twists = 1) {
  Model model;
  model.add_set("pieces", numbered_labels(pieces), twists);
  return model;
}

Move flip(const Model& model, std::string name, std::size_t count) {
  Move move = identity_move(model.slots(), std::move(name));
  std::ranges::reverse(std::span(move.takes).first(count));
  std::fill_n(move.twists.begin(), count, model.sets[0].twists - 1);
  return move;
}

Move rotation(const Model& model, std::string name, std::size_t left) {
  Move move = identity_move(model.slots(), std::move(name));
  std::ranges::rotate(move.takes, move.takes.begin() + static_cast<std::ptrdiff_t>(left));
  return move;
}

Move exchange(const Model& model, std::string name, std::size_t a, std::size_t b) {
  Move move = identity_move(model.slots(), std::move(name));
  std::swap(move.takes[a], move.takes[b]);
  return move;
}

template <Model (*kMake)()>
Model of_one_size(std::string_view /*size*/, const MoveChoice& /*choice*/) {
  return kMake();
}

template <bool kBurnt>
Model pancakes(std::string_view size, const MoveChoice& /*choice*/) {
  const std::size_t shortest = kBurnt ? 1 : 2;
  Model model = numbered(parse_size(size, 1), kBurnt ? 2 : 1);
  for (std::size_t count = shortest; count <= model.slots(); ++count) {
    model.moves.push_back(flip(model, fmt::format("F{}", count), count));
  }
  return model;
}

Model ring(std::size_t pieces, const char* flip_name, std::size_t flipped) {
  Model model = numbered(pieces);
  model.moves = {rotation(model, "L", 1), rotation(model, "R", pieces - 1),
                 flip(model, flip_name, flipped)};
  return model;
}

Model lrx(std::string_view size, const MoveChoice& /*choice*/) {
  return ring(parse_size(size, 2), "X", 2);
}

Model lx(std::string_view size, const MoveChoice& choice) {
  Model model = lrx(size, choice);
  keep_only(model, {"L", "X"});
  return model;
}

Model topspin(std::string_view size, const MoveChoice& /*choice*/) {
  return ring(parse_size(size, 4), "F", 4);
}

Model coxeter(std::string_view size, const MoveChoice& /*choice*/) {
  Model model = numbered(parse_size(size, 1));
  for (std::size_t slot = 1; slot < model.slots(); ++slot) {
    model.moves.push_back(exchange(model, fmt::format("S{}", slot), slot - 1, slot));
  }
  return model;
}

Model transpositions(std::string_view size, const MoveChoice& /*choice*/) {
  Model model = numbered(parse_size(size, 1));
  for (std::size_t a = 0; a < model.slots(); ++a) {
    for (std::size_t b = a + 1; b < model.slots(); ++b) {
      model.moves.push_back(exchange(model, fmt::format("T{}_{}", a + 1, b + 1), a, b));
    }
  }
  return model;
}

Model sliding(std::string_view size, const MoveChoice& /*choice*/) {
  const std::size_t cross = size.find('x');
  if (cross == std::string_view::npos) throw InputError("give the size as RxC, such as 3x4");
  const std::size_t rows = parse_size(size.substr(0, cross), 1, kLongestSide);
  const std::size_t columns = parse_size(size.substr(cross + 1), 1, kLongestSide);
  std::vector<std::string> labels = numbered_labels(rows * columns - 1);
  labels.emplace_back(".");
  Model model;
  model.add_set("board", labels);
  model.grid = full_grid(rows, columns);

  struct Step {
    const char* name;
    int down;
    int right;
  };
  for (const Step step : {Step{"d", 1, 0}, {"l", 0, -1}, {"r", 0, 1}, {"u", -1, 0}}) {
    for (std::size_t hole = 0; hole < model.slots(); ++hole) {
      const std::size_t row = hole / columns + step.down;  // wraps round when it leaves the board
      const std::size_t column = hole % columns + step.right;
      if (row >= rows || column >= columns) continue;
      model.moves.push_back(slide(model.slots(), static_cast<Slot>(row * columns + column),
                                  static_cast<Slot>(hole), step.name));
    }
  }
  return model;
}

Model cube222(std::string_view /*size*/, const MoveChoice& choice) {
  Model model = numbered(7, 3);
  // The last corner is the one that U, R and F leave in place.
  constexpr std::array<std::string_view, 8> kCorners{"URF", "UBR", "UFL", "ULB",
                                                     "DFR", "DRB", "DLF", "DBL"};
  model.name = "the cube";
  add_cube_moves(model, kCorners, "URF", choice);
  return model;
}

Model cube333(std::string_view /*size*/, const MoveChoice& choice) { return cube333_model(choice); }

constexpr std::array kFamilies{
    Family{"knights", "Knights in FEN: 12 black and 12 white knights on a 5x5 board",
           of_one_size<knights_model>},
    Family{"msquare", "Magic Squares: a 2x4 sheet and three moves; cases are targets",
           of_one_size<magic_squares_model>},
    Family{"pancake:N", "reverse the first k pieces", pancakes<false>},
    Family{"burnt:N", "reverse and turn over the first k pieces", pancakes<true>},
    Family{"lrx:N", "rotate left, rotate right, or swap the first two", lrx},
    Family{"lx:N", "rotate left, or swap the first two", lx},
    Family{"topspin:N", "rotate left, rotate right, or reverse the first four", topspin},
    Family{"coxeter:N", "swap two neighbours", coxeter},
    Family{"transpositions:N", "swap any two", transpositions},
    Family{"sliding:RxC", "the sliding-tile puzzle; 4x4 is the 15-puzzle", sliding},
    Family{"cube222", "the 2x2x2 cube, turned by U, R and F", cube222},
    Family{"cube333", "the 3x3x3 cube; a case may be a scramble or 54 facelets", cube333},
    Family{"rushhour", "Rush Hour: drive the red car to the right edge of a 6x6 board",
           rush_hour_model},
    Family{"klotski", "Klotski: slide a 2x2 block to the bottom of a 5x4 board", klotski_model},
};

}  // namespace

std::span<const Family> families() { return kFamilies; }

Model built_in(std::string_view name, const MoveChoice& choice) {
  const auto stem = [](std::string_view text) { return text.substr(0, text.find(':')); };
  const auto* family = std::ranges::find(kFamilies, stem(name),
                                         [&](const Family& each) { return stem(each.usage); });
  if (family == kFamilies.end()) {
    throw InputError(fmt::format(
        "unknown puzzle {}: give a .toml, .tws or .json file, or a name from `strata list`",
        quoted(name)));
  }
  const bool has_size = stem(name) != name;
  if (has_size != (stem(family->usage) != family->usage)) {
    throw InputError(fmt::format("write the puzzle {} as {}", quoted(name), family->usage));
  }
  const bool has_powers = family->make == cube222 || family->make == cube333;

  Model model;
  try {
    model = family->make(has_size ? name.substr(stem(name).size() + 1) : "", choice);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  model.name = name;
  if (choice.metric && !has_powers && !model.blocks) throw InputError(kHasNoMetric);
  model.may_be_zero_based = model.labels.front().name == "1";
  if (!has_powers) keep_only(model, choice.only);
  return model;
}

}  // namespace strata::puzzles
