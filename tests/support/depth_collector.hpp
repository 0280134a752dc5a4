#pragma once

#include <map>
#include <mutex>

#include "engine/methods/plan.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::testing {

class DepthCollector final : public detail::LayerRecorder {
 public:
  explicit DepthCollector(const puzzles::KeyCodec& codec) : codec_(codec) {}

  bool begin(const detail::Plan& /*plan*/,
             const std::shared_ptr<const detail::Indexing>& /*indexing*/,
             std::uint32_t layers_done) override {
    return layers_done <= layers_seen_;
  }
  void record(detail::LayerSearch& search, std::uint32_t depth) override {
    layers_seen_ = depth + 1;
    search.visit_states([&](std::span<const detail::Word> states) {
      const std::lock_guard lock(mutex_);
      for (std::size_t at = 0; at < states.size(); at += codec_.width()) {
        depths[codec_.unpack(&states[at])] = depth;
      }
    });
  }

  std::map<puzzles::State, std::uint32_t> depths;

 private:
  const puzzles::KeyCodec& codec_;
  std::uint32_t layers_seen_ = 0;
  std::mutex mutex_;
};

}  // namespace strata::testing
