#include "puzzles/builtin/families.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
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

template <bool kBurnt>
Model pancakes(std::string_view size) {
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

Model lrx(std::string_view size) { return ring(parse_size(size, 2), "X", 2); }

Model lx(std::string_view size) {
  Model model = lrx(size);
  keep_only(model, {"L", "X"});
  return model;
}

Model topspin(std::string_view size) { return ring(parse_size(size, 4), "F", 4); }

Model coxeter(std::string_view size) {
  Model model = numbered(parse_size(size, 1));
  for (std::size_t slot = 1; slot < model.slots(); ++slot) {
    model.moves.push_back(exchange(model, fmt::format("S{}", slot), slot - 1, slot));
  }
  return model;
}

Model transpositions(std::string_view size) {
  Model model = numbered(parse_size(size, 1));
  for (std::size_t a = 0; a < model.slots(); ++a) {
    for (std::size_t b = a + 1; b < model.slots(); ++b) {
      model.moves.push_back(exchange(model, fmt::format("T{}_{}", a + 1, b + 1), a, b));
    }
  }
  return model;
}

Model reversals(std::string_view size) {
  Model model = numbered(parse_size(size, 1));
  for (std::size_t first = 0; first < model.slots(); ++first) {
    for (std::size_t last = first + 1; last < model.slots(); ++last) {
      Move move = identity_move(model.slots(), fmt::format("R{}_{}", first + 1, last + 1));
      std::ranges::reverse(std::span(move.takes).subspan(first, last - first + 1));
      model.moves.push_back(std::move(move));
    }
  }
  return model;
}

Model sliding(std::string_view size) {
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

template <Model (*kMake)(std::string_view)>
Puzzle of_any_size(std::string_view size, const MoveChoice& /*choice*/) {
  return {kMake(size)};
}

template <Puzzle (*kMake)(const MoveChoice&)>
Puzzle of_one_size(std::string_view /*size*/, const MoveChoice& choice) {
  return kMake(choice);
}

constexpr std::array kFamilies{
    Family{"knights", "Knights in FEN: 12 black and 12 white knights on a 5x5 board",
           of_one_size<knights>},
    Family{"msquare", "Magic Squares: a 2x4 sheet and three moves; cases are targets",
           of_one_size<magic_squares>},
    Family{"pancake:N", "reverse the first k pieces", of_any_size<pancakes<false>>},
    Family{"burnt:N", "reverse and turn over the first k pieces", of_any_size<pancakes<true>>},
    Family{"lrx:N", "rotate left, rotate right, or swap the first two", of_any_size<lrx>},
    Family{"lx:N", "rotate left, or swap the first two", of_any_size<lx>},
    Family{"topspin:N", "rotate left, rotate right, or reverse the first four",
           of_any_size<topspin>},
    Family{"coxeter:N", "swap two neighbours", of_any_size<coxeter>},
    Family{"transpositions:N", "swap any two", of_any_size<transpositions>},
    Family{"reversals:N", "reverse any run of pieces", of_any_size<reversals>},
    Family{"sliding:RxC", "the sliding-tile puzzle; 4x4 is the 15-puzzle", of_any_size<sliding>},
    Family{"cube222", "the 2x2x2 cube, turned by U, R and F", of_one_size<cube222>, true},
    Family{"cube333", "the 3x3x3 cube; a case may be a scramble or 54 facelets",
           of_one_size<cube333>, true},
    Family{"rushhour", "Rush Hour: drive the red car to the right edge of a 6x6 board",
           of_one_size<rush_hour>, true},
    Family{"klotski", "Klotski: slide a 2x2 block to the bottom of a 5x4 board",
           of_one_size<klotski>, true},
};

}  // namespace

std::span<const Family> families() { return kFamilies; }

Puzzle built_in_puzzle(std::string_view name, const MoveChoice& choice) {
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

  Puzzle puzzle;
  try {
    puzzle = family->make(has_size ? name.substr(stem(name).size() + 1) : "", choice);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  puzzle.model.name = name;
  puzzle.notation.may_be_zero_based = puzzle.model.labels.front().name == "1";
  if (!family->chooses_moves) {
    if (choice.metric) throw InputError(kHasNoMetric);
    keep_only(puzzle.model, choice.only);
  }
  return puzzle;
}

bool is_built_in(const Model& model, std::string_view name) {
  const Model own = built_in(name, {});
  const auto is_own = [&](const Move& move) {
    return std::ranges::any_of(own.moves, [&](const Move& other) {
      return move.name == other.name && same_effect(move, other);
    });
  };
  const auto is_character = [](const Label& label) {
    return label.name.size() == 1 && label.twists == 1;
  };
  return model.slots() == own.slots() && model.sets.size() == 1 && model.bans.empty() &&
         model.cases_are_targets == own.cases_are_targets && (model.hole || !own.hole) &&
         (!own.grid || (model.grid && model.grid->squares == own.grid->squares)) &&
         std::ranges::all_of(model.labels, is_character) &&
         std::ranges::all_of(model.moves, is_own);
}

void recognise_built_in(Puzzle& puzzle) {
  const Model& model = puzzle.model;
  puzzle.notation.has_judges_boards =
      model.grid && model.grid->rows == 5 && is_built_in(model, "knights");
  if (has_moves_of_magic_squares(model))
    puzzle.notation.drawn_sheet = magic_squares({}).notation.sheet;
}

}  // namespace strata::puzzles
