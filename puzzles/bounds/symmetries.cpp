// The symmetries are the automorphisms of a graph, which nauty finds (McKay and Piperno, 2014).
#include "puzzles/bounds/symmetries.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

// nauty's headers are C11.
#define _Thread_local thread_local
#include <nausparse.h>

namespace strata::puzzles {
namespace {

constexpr std::size_t kMostStickersTimesMoves = std::size_t{1} << 20;

/// An automorphism keeps the role of every vertex.
enum class Role : std::uint8_t { sticker, colour, hole_colour, move, tail, head };

/// Its first vertices are the stickers. Those of a slot form a ring, and those that look alike
/// share a neighbour. A move is joined to an arrow from each sticker that it moves to the image.
class MoveGraph {
 public:
  MoveGraph(const Model& model, const Stickers& stickers)
      : roles_(stickers.size(), Role::sticker), neighbours_(stickers.size()) {
    std::vector<std::size_t> colours(stickers.size());
    for (Sticker sticker = 0; sticker < stickers.size(); ++sticker) {
      join(sticker, stickers.twisted(sticker, 1));
      if (stickers.goal_colours()[sticker] == sticker) {
        const bool is_hole = model.goal[stickers.slot_of(sticker)].label == model.hole;
        colours[sticker] = add(is_hole ? Role::hole_colour : Role::colour);
      }
      join(sticker, colours[stickers.goal_colours()[sticker]]);
    }
    // Moves of one effect share a vertex.
    std::map<std::pair<std::vector<Sticker>, std::optional<Slot>>, std::size_t> known;
    for (std::uint32_t id = 0; const Move& move : model.moves) {
      const auto [entry, is_new] = known.try_emplace({stickers.images(move), move.hole});
      if (is_new) entry->second = add_move(entry->first.first, move.hole);
      move_vertices_.push_back(entry->second);
      move_at_.emplace(entry->second, id++);
    }
  }

  /// Generators of the group, with their `slots` left empty.
  std::vector<Symmetry> generators(std::size_t stickers) const {
    std::vector<Symmetry> generators;
    for (const std::vector<int>& images : automorphisms()) {
      Symmetry& symmetry = generators.emplace_back();
      symmetry.stickers.assign(images.data(), images.data() + stickers);
      for (const std::size_t vertex : move_vertices_) {
        symmetry.moves.push_back(move_at_.at(images[vertex]));
      }
    }
    return generators;
  }

 private:
  std::size_t add(Role role) {
    roles_.push_back(role);
    neighbours_.emplace_back();
    return roles_.size() - 1;
  }

  void join(std::size_t a, std::size_t b) {
    if (a == b || std::ranges::count(neighbours_[b], static_cast<int>(a)) != 0) return;
    neighbours_[a].push_back(static_cast<int>(b));
    neighbours_[b].push_back(static_cast<int>(a));
  }

  std::size_t add_move(const std::vector<Sticker>& images, std::optional<Slot> hole) {
    const std::size_t move = add(Role::move);
    if (hole) join(*hole, move);
    for (Sticker from = 0; from < images.size(); ++from) {
      if (images[from] == from) continue;
      const std::size_t tail = add(Role::tail);
      const std::size_t head = add(Role::head);
      join(move, tail);
      join(from, tail);
      join(tail, head);
      join(images[from], head);
    }
    return move;
  }

  std::vector<std::vector<int>> automorphisms() const {
    const std::size_t size = roles_.size();
    std::vector<std::size_t> starts;
    std::vector<int> degrees;
    std::vector<int> edges;
    for (const std::vector<int>& each : neighbours_) {
      starts.push_back(edges.size());
      degrees.push_back(static_cast<int>(each.size()));
      edges.insert(edges.end(), each.begin(), each.end());
    }
    sparsegraph sparse{.nde = edges.size(),
                       .v = starts.data(),
                       .nv = static_cast<int>(size),
                       .d = degrees.data(),
                       .e = edges.data()};
    std::vector<int> by_role(size);
    std::iota(by_role.begin(), by_role.end(), 0);
    std::ranges::sort(by_role, {}, [&](int vertex) { return roles_[vertex]; });
    std::vector<int> role_goes_on(size);
    for (std::size_t i = 0; i + 1 < size; ++i) {
      role_goes_on[i] = roles_[by_role[i]] == roles_[by_role[i + 1]] ? 1 : 0;
    }

    // The callback takes no context, and not every build of nauty can be entered twice.
    static std::mutex mutex;
    static std::vector<std::vector<int>> found;
    const std::lock_guard lock(mutex);
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.defaultptn = FALSE;
    options.userautomproc = [](int, int* images, int*, int, int, int count) {
      found.emplace_back(images, images + count);
    };
    std::vector<int> orbits(size);
    statsblk statistics;
    sparsenauty(&sparse, by_role.data(), role_goes_on.data(), orbits.data(), &options, &statistics,
                nullptr);
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
    return std::exchange(found, {});
  }

  std::vector<Role> roles_;
  std::vector<std::vector<int>> neighbours_;
  std::vector<std::size_t> move_vertices_;
  std::map<std::size_t, std::uint32_t> move_at_;
};

std::vector<std::uint32_t> mapped(std::vector<std::uint32_t> items,
                                  const std::vector<std::uint32_t>& images) {
  for (std::uint32_t& item : items) item = images[item];
  return items;
}

}  // namespace

std::vector<Symmetry> find_symmetries(const Model& model, std::size_t most) {
  const Stickers stickers(model);
  std::vector<Symmetry> all{{.stickers = std::vector<Sticker>(stickers.size()),
                             .moves = std::vector<std::uint32_t>(model.moves.size())}};
  std::iota(all[0].stickers.begin(), all[0].stickers.end(), 0);
  std::iota(all[0].moves.begin(), all[0].moves.end(), 0);

  if (model.bans.empty() && stickers.size() * model.moves.size() <= kMostStickersTimesMoves) {
    const std::vector<Symmetry> generators = MoveGraph(model, stickers).generators(stickers.size());
    std::set<std::vector<std::uint32_t>> seen{all[0].moves};
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Symmetry& generator : generators) {
        if (all.size() >= most) break;
        const auto [moves, is_new] = seen.insert(mapped(all[i].moves, generator.moves));
        if (is_new) all.push_back({{}, mapped(all[i].stickers, generator.stickers), *moves});
      }
    }
  }
  for (Symmetry& symmetry : all) {
    for (std::size_t slot = 0; slot < model.slots(); ++slot) {
      symmetry.slots.push_back(stickers.slot_of(symmetry.stickers[stickers.first(slot)]));
    }
  }
  return all;
}

}  // namespace strata::puzzles
