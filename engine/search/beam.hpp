// Beam search: the level loop with a bounded layer. It scores the children of a layer, and keeps
// the best of those that it has not seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/path_finder.hpp"

namespace strata::detail {

/// A child that has been scored but not made.
struct Candidate {
  /// Of its state. All 64 bits must be well mixed.
  std::uint64_t hash;
  /// Lower is better. A goal's is 0.
  std::uint32_t score;
  std::uint32_t parent;
  MoveId move;
};

/// What a beam asks of a puzzle. Nodes are plain bytes that only the guide reads, side by side. It
/// may read up to a cache line past a node, but write only within one. Threads may share a guide.
class Guide {
 public:
  virtual ~Guide() = default;
  /// A multiple of the alignment that a node needs, which is at most 8.
  virtual std::size_t node_bytes() const = 0;
  /// Appends the children of the nodes from `begin` to `end`, in an order that is always the same.
  /// It should leave out those that score above `cutoff`.
  virtual void score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                              std::uint32_t cutoff, std::vector<Candidate>& out) const = 0;
  /// Writes a node for each candidate.
  virtual void make_children(const std::byte* parents, std::span<const Candidate> chosen,
                             std::byte* children) const = 0;
  /// Asked of a node whose score is 0.
  virtual bool is_goal(const std::byte* /*node*/) const { return true; }
};

struct BeamStart {
  std::vector<std::byte> node;
  std::uint64_t hash = 0;
  std::uint32_t score = 0;
  /// It joins the beam at this layer.
  std::uint32_t depth = 0;
};

struct BeamLimits {
  std::size_t width = 1;
  /// It stalls after so many layers with no better score.
  std::uint32_t patience = 64;
  /// No goal at this depth or beyond is wanted.
  std::uint32_t to_beat = kOutside;
  /// It goes on after its first goal until it has so many, or for so many more layers.
  std::size_t goals = 1;
  std::uint32_t extra_layers = 0;
  /// It gives up once it has expanded so many.
  double most_nodes = kEndless;
};

/// A node that a beam has reached, and how.
struct BeamPath {
  std::size_t start = 0;
  Path moves;
  std::vector<std::byte> node;
};

struct BeamResult {
  /// By depth.
  std::vector<BeamPath> goals;
  /// If there is no goal, the node of the best score.
  std::optional<BeamPath> nearest;
  /// How many it expanded, and how many it tested for being goals.
  double nodes = 0;
  double tests = 0;
};

/// The starts are in order of depth. Throws OutOfMemory.
BeamResult beam_search(const Guide& guide, std::span<const BeamStart> starts,
                       const BeamLimits& limits, const Context& context);

/// One try at a path with beams of some width.
struct BeamAttempt {
  std::optional<Path> path;
  double nanoseconds = 0;
  /// Its beams never filled, so wider ones would do the same.
  bool had_room = false;
};

/// The attempt that is one beam of this width, from one start.
BeamAttempt attempt_of(BeamResult beam, std::size_t width, double node_nanoseconds);

/// The best path of ever wider attempts, as far as the request allows. Each is given its width and
/// the length to beat.
std::optional<Path> search_ever_wider(
    const PathRequest& request, std::size_t first_width,
    const std::function<BeamAttempt(std::size_t, std::uint32_t)>& attempt);

}  // namespace strata::detail
