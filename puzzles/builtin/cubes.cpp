// The 2x2x2 and 3x3x3 cubes. The larger has its pieces in Kociemba's order, twisted by his rule.
// Its state may also be its 54 facelets: the faces `URFDLB`, each row by row. A facelet is any
// letter, and belongs to the face whose centre has that letter.
#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "puzzles/builtin/cube_turns.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/permutation.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kFaceletsPerFace = 9;
constexpr std::size_t kFacelets = kCubeFaces.size() * kFaceletsPerFace;
constexpr std::array<std::string_view, 26> kCubiesAndCentres{
    "URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB", "UR", "UF", "UL", "UB", "DR",
    "DF",  "DL",  "DB",  "FR",  "FL",  "BL",  "BR",  "U",   "R",  "F",  "D",  "L",  "B"};
constexpr auto kCubies = std::span(kCubiesAndCentres).first<20>();
constexpr std::size_t kCubeCorners = 8;
/// Those of the 2x2x2 cube. The last is the one that U, R and F leave in place.
constexpr std::array<std::string_view, kCubeCorners> kPocketCorners{"URF", "UBR", "UFL", "ULB",
                                                                    "DFR", "DRB", "DLF", "DBL"};

std::size_t facelet_of(std::string_view cubie, char face) {
  const std::size_t number = kCubeFaces.find(face);
  const auto touches = [&](std::size_t side) {
    return cubie.find(kFacesAround[number][side]) == std::string_view::npos ? 0 : 1;
  };
  const int row = 1 - touches(0) + touches(2);
  const int column = 1 - touches(3) + touches(1);
  return number * kFaceletsPerFace + static_cast<std::size_t>(3 * row + column);
}

/// A label is its piece's place among the cubies. Those past the state's slots are at home.
std::string facelets_of(Cubies cubies, const State& state) {
  std::string letters(kFacelets, ' ');
  for (std::size_t slot = 0; slot < cubies.size(); ++slot) {
    const Cell cell = slot < state.size() ? state[slot] : Cell{static_cast<LabelId>(slot)};
    const std::string_view faces = cubies[slot];
    for (std::size_t side = 0; side < faces.size(); ++side)
      letters[facelet_of(faces, faces[(side + cell.twist) % faces.size()])] =
          cubies[cell.label][side];
  }
  return letters;
}

std::string facelets_of_333(const State& state) { return facelets_of(kCubiesAndCentres, state); }

/// Those of a 3x3x3 cube that has only corners.
std::string facelets_of_222(const State& state) {
  std::string letters = facelets_of(kPocketCorners, state);
  std::erase(letters, ' ');
  return letters;
}

/// Empty unless the text is mostly a cube's worth of letters, in runs too long to be moves.
std::optional<std::string> facelet_letters(std::string_view text) {
  std::string letters;
  while (!text.empty()) {
    const auto is_letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
    const auto run =
        static_cast<std::size_t>(std::ranges::find_if_not(text, is_letter) - text.begin());
    if (run < 3 && separator_length(text) == 0) return std::nullopt;
    letters += text.substr(0, run);
    text.remove_prefix(run + separator_length(text));
  }
  if (letters.size() < kFacelets - kFaceletsPerFace) return std::nullopt;
  return letters;
}

std::optional<std::string> respell_facelets(std::string_view text) {
  const std::optional<std::string> letters = facelet_letters(text);
  if (!letters) return std::nullopt;
  if (letters->size() != kFacelets) {
    throw InputError(fmt::format("a cube has {} facelets, not {}", kFacelets, letters->size()));
  }
  std::string centres;
  for (const char face : kCubeFaces) {
    const char centre = (*letters)[facelet_of({}, face)];
    if (const std::size_t other = centres.find(centre); other != std::string::npos) {
      throw InputError(fmt::format("the centres of the faces {} and {} are both '{}'",
                                   kCubeFaces[other], face, centre));
    }
    centres += centre;
  }

  std::string state;
  std::array<std::string_view, kCubies.size()> found_at;
  for (const std::string_view slot : kCubies) {
    std::string colours;
    std::string faces;
    for (const char face : slot) {
      const std::size_t facelet = facelet_of(slot, face);
      colours += (*letters)[facelet];
      const std::size_t centre = centres.find(colours.back());
      if (centre == std::string::npos) {
        throw InputError(
            fmt::format("facelet {} is '{}', which no centre is", facelet + 1, colours.back()));
      }
      faces += kCubeFaces[centre];
    }
    const char* kind = slot.size() == 3 ? "corner" : "edge";
    const std::optional<Origin> cubie = cubie_showing(kCubies, faces);
    if (!cubie) {
      throw InputError(fmt::format("the facelets of the {} at {} read '{}', which no {} does", kind,
                                   slot, colours, kind));
    }
    if (!found_at[cubie->slot].empty()) {
      throw InputError(fmt::format("the facelets show the {} {} twice, at {} and at {}", kind,
                                   kCubies[cubie->slot], found_at[cubie->slot], slot));
    }
    found_at[cubie->slot] = slot;
    const std::size_t first = cubie->slot < kCubeCorners ? 0 : kCubeCorners;
    state += fmt::format("{}:{} ", cubie->slot - first + 1, cubie->twist);
  }
  return state;
}

}  // namespace

Puzzle cube222(const MoveChoice& choice) {
  Puzzle cube{{.name = "the cube"}, {.facelets = facelets_of_222}};
  cube.model.add_set("pieces", numbered_labels(7), 3);
  add_cube_moves(cube, kPocketCorners, "URF", choice);
  return cube;
}

Puzzle cube333(const MoveChoice& choice) {
  Puzzle cube{{.name = "the cube"}, {.facelets = facelets_of_333, .respell = respell_facelets}};
  cube.model.add_set("corners", numbered_labels(kCubeCorners), 3);
  cube.model.add_set("edges", numbered_labels(kCubies.size() - kCubeCorners), 2);
  add_cube_moves(cube, kCubiesAndCentres, "UDFBRL", choice);
  return cube;
}

}  // namespace strata::puzzles
