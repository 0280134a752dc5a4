#include "puzzles/rules/blocks/block_router.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "engine/core/levels.hpp"
#include "puzzles/rules/blocks/blocks.hpp"

namespace strata::puzzles {
namespace {

class BlockRouter final : public Router {
 public:
  explicit BlockRouter(const Model& model) : model_(model), codec_(model) {}

  std::vector<Route> route(const Cases& cases) const override {
    std::vector<Route> routes;
    cases.for_each(codec_.width(), [&](std::uint32_t place, const CaseEnds& ends) {
      const State end = ends.end != nullptr ? codec_.unpack(ends.end) : State();
      routes.push_back({{{ends.start, ends.start + codec_.width()}, end}, {place}});
    });
    return routes;
  }

  std::unique_ptr<TargetSpace> space_of(const Target& target) const override {
    if (target.is_goal()) return nullptr;
    const BlockCase blocks =
        BlockCase::with_goals(model_, codec_.unpack(target.root.data()), target.pattern);
    return std::make_unique<BlockSpace>(block_problem(model_, blocks), Direction::backward);
  }

 private:
  const Model& model_;
  KeyCodec codec_;
};

}  // namespace

std::unique_ptr<Router> block_router(const Model& model, const SolveSettings& settings) {
  if (settings.table) refuse_for_blocks("--table");
  const Method method = settings.options.method;
  if (method != Method::automatic && method != Method::hashed) {
    throw std::invalid_argument(
        fmt::format("the {} method does not fit this puzzle: {}", detail::name_of(method),
                    method == Method::ida ? "it has no lower_bound" : BlockSpace::kRefusal));
  }
  return std::make_unique<BlockRouter>(model);
}

}  // namespace strata::puzzles
