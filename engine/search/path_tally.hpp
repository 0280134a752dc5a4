#pragma once

#include <cstdint>
#include <string>

namespace strata::detail {

/// Counts the paths through a layered graph, which it is shown a layer at a time. The nodes of each
/// layer are numbered from 0, and the first layer has one. The engine has no large integers of its
/// own.
class PathTally {
 public:
  virtual ~PathTally() = default;

  /// A step from a node of the present layer to one of the next.
  virtual void step(std::uint32_t from, std::uint32_t to) = 0;
  /// The paths to this node of the present layer are whole.
  virtual void end_at(std::uint32_t node) = 0;
  virtual void next_layer() = 0;
  /// In decimal, since it can pass 64 bits.
  virtual std::string total() const = 0;
};

}  // namespace strata::detail
