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
/// nauty cannot be stopped within one refinement of its graph, which two vertices for each moved
/// sticker must therefore keep short.
constexpr std::size_t kMostMovedStickers = std::size_t{1} << 15;
/// nauty's search ends after about this many visits of a vertex, with the symmetries found so far.
constexpr std::int64_t kMostVertexVisits = 20'000'000;
/// More stickers than this that no move touches are left out, since nauty would list every way to
/// exchange them. A few stay in, because the keys of cached tables follow nauty's order.
constexpr std::size_t kMostStillStickers = 24;

/// nauty's callbacks take no context, and not every build of it can be entered twice.
struct NautyRun {
  std::vector<std::vector<int>> automorphisms;
  std::int64_t visits_left = kMostVertexVisits;
  detail::Stop stop;
};
std::mutex nauty_mutex;
NautyRun* nauty_run = nullptr;

void note_automorphism(int, int* images, int*, int, int, int count) {
  nauty_run->automorphisms.emplace_back(images, images + count);
}

void note_nauty_node(graph*, int*, int*, int, int, int, int, int, int vertices) {
  const detail::Stop& stop = nauty_run->stop;
  nauty_run->visits_left -= vertices;
  if (nauty_run->visits_left < 0 || stop.token().stop_requested() || stop.seconds_left() <= 0) {
    nauty_kill_request = 1;
  }
}

/// For each slot, whether a move changes it.
std::vector<bool> touched_slots(const Model& model) {
  std::vector<bool> touched(model.slots());
  for (const Move& move : model.moves) {
    for (std::size_t slot = 0; slot < model.slots(); ++slot) {
      if (move.takes[slot] != slot || move.twists[slot] != 0) touched[slot] = true;
    }
  }
  return touched;
}

/// An automorphism keeps the role of every vertex.
enum class Role : std::uint8_t { sticker, colour, hole_colour, move, tail, head, fixed };

/// The graph's first vertices are the stickers. Those of a slot form a ring, and those that look
/// alike share a neighbour. A move is joined to an arrow from each moved sticker to its image.
class MoveGraph {
 public:
  MoveGraph(const Model& model, const Stickers& stickers)
      : roles_(stickers.size(), Role::sticker), neighbours_(stickers.size()) {
    fix_still_stickers(model, stickers);
    std::vector<std::size_t> colours(stickers.size());
    for (Sticker sticker = 0; sticker < stickers.size(); ++sticker) {
      if (roles_[sticker] == Role::fixed) continue;
      join(sticker, stickers.twisted(sticker, 1));
      std::size_t& colour = colours[stickers.goal_colours()[sticker]];
      const bool is_hole = model.goal[stickers.slot_of(sticker)].label == model.hole;
      if (colour == 0) colour = add(is_hole ? Role::hole_colour : Role::colour);
      join(sticker, colour);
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
  std::vector<Symmetry> generators(std::size_t stickers, const detail::Stop& stop) const {
    std::vector<Symmetry> generators;
    if (static_cast<std::size_t>(std::ranges::count(roles_, Role::tail)) > kMostMovedStickers)
      return generators;
    for (const std::vector<int>& images : automorphisms(stop)) {
      Symmetry& symmetry = generators.emplace_back();
      symmetry.stickers.assign(images.data(), images.data() + stickers);
      for (const std::size_t vertex : move_vertices_) {
        symmetry.moves.push_back(move_at_.at(images[vertex]));
      }
    }
    return generators;
  }

 private:
  void fix_still_stickers(const Model& model, const Stickers& stickers) {
    const std::vector<bool> touched = touched_slots(model);
    std::vector<Sticker> still;
    for (Sticker sticker = 0; sticker < stickers.size(); ++sticker) {
      if (!touched[stickers.slot_of(sticker)]) still.push_back(sticker);
    }
    if (still.size() <= kMostStillStickers) return;
    for (const Sticker sticker : still) roles_[sticker] = Role::fixed;
  }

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

  std::vector<std::vector<int>> automorphisms(const detail::Stop& stop) const {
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
      const Role role = roles_[by_role[i]];
      role_goes_on[i] = role != Role::fixed && role == roles_[by_role[i + 1]] ? 1 : 0;
    }

    const std::lock_guard lock(nauty_mutex);
    NautyRun run{.stop = stop};
    nauty_run = &run;
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.defaultptn = FALSE;
    options.userautomproc = note_automorphism;
    options.usernodeproc = note_nauty_node;
    std::vector<int> orbits(size);
    statsblk statistics;
    sparsenauty(&sparse, by_role.data(), role_goes_on.data(), orbits.data(), &options, &statistics,
                nullptr);
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
    nauty_kill_request = 0;
    nauty_run = nullptr;
    stop.throw_if_due();
    return std::move(run.automorphisms);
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

Symmetry composed(Symmetry first, const Symmetry& second) {
  for (Slot& slot : first.slots) slot = second.slots[slot];
  for (Sticker& sticker : first.stickers) sticker = second.stickers[sticker];
  for (std::uint32_t& move : first.moves) move = second.moves[move];
  return first;
}

std::vector<Symmetry> find_symmetries(const Model& model, std::size_t most,
                                      const detail::Stop& stop) {
  const Stickers stickers(model);
  std::vector<Symmetry> all{{.stickers = std::vector<Sticker>(stickers.size()),
                             .moves = std::vector<std::uint32_t>(model.moves.size())}};
  std::iota(all[0].stickers.begin(), all[0].stickers.end(), 0);
  std::iota(all[0].moves.begin(), all[0].moves.end(), 0);

  if (model.bans.empty() && stickers.size() * model.moves.size() <= kMostStickersTimesMoves) {
    const std::vector<Symmetry> generators =
        MoveGraph(model, stickers).generators(stickers.size(), stop);
    std::set<std::vector<std::uint32_t>> seen{all[0].moves};
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const Symmetry& generator : generators) {
        if (all.size() >= most) break;
        stop.throw_if_due();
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
