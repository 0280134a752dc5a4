// Large arrays that all the threads use at random, such as tables.
//
// A plain Buffer gets each page when it is first used. If that use is a read, many kernels break
// the huge page up at the first write. If one thread fills it, it all lands on that thread's node.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/core/cpus.hpp"
#include "engine/core/memory.hpp"

namespace strata::detail {

/// The nodes to spread a shared array over. None while the threads fit in one node, since pages
/// then do best where the threads first write them.
std::vector<unsigned> nodes_to_interleave(std::span<const NumaNode> nodes, std::size_t threads);

/// Asks that the pages which a Buffer has yet to get be spread over those nodes.
void interleave_pages(std::span<std::byte> pages);

/// Gives the whole of a Buffer its pages, by writing to them in parallel. Its contents are kept.
void place_pages(const Context& context, std::span<std::byte> buffer);

template <class T>
void place_pages(const Context& context, const Buffer<T>& buffer) {
  place_pages(context, std::as_writable_bytes(buffer.span()));
}

/// A zeroed array that is charged to the context's budget, and has its pages.
template <class T>
Buffer<T> shared_buffer(const Context& context, std::size_t size) {
  Buffer<T> buffer(context.memory, size, Paging::by_caller);
  place_pages(context, buffer);
  return buffer;
}

}  // namespace strata::detail
