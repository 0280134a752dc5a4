#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "engine/plan/policy.hpp"
#include "engine/tables/table_file.hpp"
#include "puzzles/encoding/quotients.hpp"
#include "puzzles/encoding/relabeller.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/projection.hpp"
#include "puzzles/rules/puzzle.hpp"
#include "puzzles/short/rooted_space.hpp"

namespace strata::puzzles {
namespace {

/// For a case with wildcards after its arrow, a target that many such cases share. Writes the key
/// of a start that has the case's paths to it. Empty if the end names pieces that the start lacks.
std::optional<Target> open_end_of(const Model& model, const KeyCodec& codec, Relabeller& relabeller,
                                  const CaseEnds& ends, Word* start) {
  State pattern = codec.pattern_of(ends.end, ends.wildcards);
  if (std::ranges::none_of(pattern, asks_only_twist)) {
    // Renamed, the ends that have their wildcards in the same slots are mostly the same.
    std::vector<Word> end(codec.width());
    if (!relabeller.relabel(ends.end, ends.start, end.data(), start)) return std::nullopt;
    return Target{end, codec.pattern_of(end.data(), ends.wildcards)};
  }
  // Renaming also turns each piece by an amount of its own, which would change what `?:0` means.
  State pieces = codec.unpack(ends.start);
  if (surplus_label(model, pattern, pieces)) return std::nullopt;
  for (Cell& cell : pieces) cell.twist = 0;
  std::ranges::sort(pieces);
  std::copy_n(ends.start, codec.width(), start);
  return Target{codec.pack(pieces), std::move(pattern)};
}

/// A pair's root is the end where the goal would be, unless so many times more cases share its
/// other end. That is not worth a look while there are so few roots.
constexpr std::size_t kFarMoreCases = 4;
constexpr std::size_t kFewRoots = 16;

/// A path to the root is a plain walk, and one from it needs a DAG. So targets are turned
/// into cases against the goal where that can be done, unless the space is small enough for all
/// its paths to be written out.
Direction direction_for(const Model& model, const SolveSettings& settings) {
  if (!model.cases_are_targets) return Direction::backward;
  // A short path, and so its length, depends on the direction.
  const bool wants_moves =
      settings.moves || settings.first_moves || settings.options.wants_short_paths();
  if (settings.table || !wants_moves) return Direction::forward;
  const bool twists_agree = std::ranges::none_of(
      model.sets, [&](const PieceSet& set) { return ignores_a_twist(model, set); });
  if (!twists_agree || !moves_are_always_legal(model) || !pieces_all_differ(model, model.goal)) {
    return Direction::forward;
  }
  double arrangements = 1;
  for (const PieceSet& set : model.sets) {
    for (std::size_t slot = 1; slot <= set.slots; ++slot) {
      arrangements *= static_cast<double>(slot * set.twists);
    }
  }
  return arrangements <= detail::policy::kMostStatesWithPaths ? Direction::forward
                                                              : Direction::backward;
}

/// A model with only the pieces that its goals ask about, compiled.
struct CompiledQuotient {
  CompiledQuotient(Projection its_projection, const detail::Context& context, SpaceNeeds needs = {})
      : projection(std::move(its_projection)),
        space(projection.model, &context.memory, context.stop, std::move(needs)) {}

  Projection projection;
  ModelSpace space;
};

class QuotientSpace final : public RootedSpace {
 public:
  /// `whole` packs the states of the whole puzzle, `model`. Both are kept as references.
  QuotientSpace(std::shared_ptr<const CompiledQuotient> quotient, const Model& model,
                const KeyCodec& whole)
      : RootedSpace(quotient->space),
        quotient_(std::move(quotient)),
        model_(model),
        whole_(whole) {}

  const detail::Graph* whole_graph() const override {
    return whole_graph_
        .get([&] { return std::make_unique<ModelGraph>(model_, whole_, model_.goal); })
        .get();
  }

  std::span<const Word> own_keys(std::span<const Word> keys,
                                 std::vector<Word>& images) const override {
    const KeyCodec& own = quotient_->space.codec();
    const std::size_t count = keys.size() / whole_.width();
    images.assign(count * own.width(), 0);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t slot = 0; const Field& field : own.fields()) {
        const Cell cell = whole_.fields()[slot++].cell_in(&keys[i * whole_.width()]);
        images[i * own.width() + field.word] |= field.placed(quotient_->projection.image(cell));
      }
    }
    return images;
  }

 private:
  std::shared_ptr<const CompiledQuotient> quotient_;
  const Model& model_;
  const KeyCodec& whole_;
  Lazy<std::unique_ptr<ModelGraph>> whole_graph_;
};

/// Gathers the routes of one batch.
class RouteMap {
 public:
  void add(const Target& target, std::uint32_t place, std::span<const Word> key) {
    if (last_ == routes_.end() || last_->first != target)
      last_ = routes_.try_emplace(target, Route{target}).first;
    last_->second.places.push_back(place);
    for (const Word word : key) last_->second.keys.push_back(word);
  }

  /// In the order of their first cases.
  std::vector<Route> take() {
    std::vector<Route> routes;
    routes.reserve(routes_.size());
    for (auto& [target, route] : routes_) routes.push_back(std::move(route));
    std::ranges::sort(routes, {}, [](const Route& route) { return route.places.front(); });
    return routes;
  }

 private:
  std::map<Target, Route> routes_;
  std::map<Target, Route>::iterator last_ = routes_.end();
};

class PermutationRouter final : public Router {
 public:
  PermutationRouter(const Model& model, const SolveSettings& settings, detail::Context context)
      : model_(model),
        table_(settings.table),
        context_(std::move(context)),
        outward_(direction_for(model, settings)),
        may_turn_(!settings.options.wants_short_paths()) {
    const Method method = settings.options.method;
    // A table, saved or to be built, is also what needs the seeds listed.
    SpaceNeeds needs{.lists_seeds = table_ || method == Method::ranked || method == Method::tiled};
    if (table_) needs.layout = detail::TableFile(*table_).header().layout.str();
    if (needs.layout == detail::TableHeader::kSortedLayout) needs.layout.reset();
    if (model.goals.empty()) {
      of_goal_.emplace(model, model.goal, outward_, &context_.memory, context_.stop, needs);
    } else {
      of_goals_ =
          std::make_shared<CompiledQuotient>(quotient_for(model, method, table_), context_, needs);
    }
  }

  bool is_direct(const Cases& cases) const override {
    return cases.pairs.empty() && of_goal_ && outward_ == outward_of(model_) && model_.bans.empty();
  }

  bool lone_states_go_to_goal() const override { return of_goals_ != nullptr; }

  std::vector<Route> route(const Cases& cases) const override {
    std::vector<Route> routes = route_from(outward_, cases, [](std::uint32_t) { return true; });
    const std::size_t count = cases.keys.size() / codec_.width();
    if (!may_turn_ || routes.size() <= std::clamp<std::size_t>(count / kFarMoreCases, 1, kFewRoots))
      return routes;

    // The goal's own search may have a saved table, so its cases stay, like those with wildcards.
    std::vector<std::size_t> sharing(count);
    for (const auto& [target, places, keys] : routes) {
      const bool stays = target.is_goal() || !target.pattern.empty();
      for (const std::uint32_t place : places) sharing[place] = stays ? count : places.size();
    }
    std::vector<bool> turns(count);
    std::vector<Route> turned = route_from(
        opposite(outward_), cases, [&](std::uint32_t place) { return sharing[place] < count; });
    for (const Route& route : turned) {
      for (const std::uint32_t place : route.places)
        turns[place] = route.places.size() >= kFarMoreCases * sharing[place];
    }
    RouteMap chosen;
    for (const bool is_turned : {false, true}) {
      for (const auto& [target, places, keys] : is_turned ? turned : routes) {
        for (std::size_t i = 0; i < places.size(); ++i) {
          if (turns[places[i]] == is_turned)
            chosen.add(target, places[i],
                       std::span(keys).subspan(i * codec_.width(), codec_.width()));
        }
      }
    }
    return chosen.take();
  }

  void simplify(Cases& cases) const override {
    if (cases.pairs.empty() || !of_goal_ || !cases.wildcards.empty()) return;
    PairRelabeller relabeller = pairs().relabeller;
    std::vector<Word> root(codec_.width());
    std::vector<Word> keys = cases.keys;
    for (std::size_t pair = 0; pair < cases.pairs.size(); ++pair) {
      const std::size_t at = cases.pairs[pair] * codec_.width();
      const CaseEnds ends{&cases.keys[at], &cases.ends[pair * codec_.width()]};
      if (!root_pair(relabeller, ends, outward_of(model_), root.data(), &keys[at]) || root != goal_)
        return;
    }
    cases.keys.swap(keys);
    cases.pairs.clear();
    cases.ends.clear();
  }

  std::unique_ptr<TargetSpace> space_of(const Target& target) const override {
    if (target.is_goal() && of_goal_) return std::make_unique<RootedSpace>(*of_goal_);
    if (target.is_goal()) return std::make_unique<QuotientSpace>(of_goals_, model_, codec_);
    if (target.pattern.empty())
      return std::make_unique<RootedSpace>(pairs().space, target.root, target.outward);

    Model model = model_;
    model.cases_are_targets = false;
    model.goal = codec_.unpack(target.root.data());
    try {
      set_goals(model, {target.pattern});
    } catch (const InputError&) {
      return nullptr;  // every state that meets the pattern is banned
    }
    return std::make_unique<QuotientSpace>(
        std::make_shared<CompiledQuotient>(project_onto_goals(model), context_), model_, codec_);
  }

  std::unique_ptr<detail::DepthMap> saved_table() const override {
    if (!table_) return nullptr;
    const ModelSpace& space = of_goal_ ? *of_goal_ : of_goals_->space;
    return open_table(*table_, space, fingerprint(space.model(), space.root_state()), context_);
  }

  std::optional<double> reachable() const override {
    return of_goal_ ? of_goal_->reachable() : std::nullopt;
  }

 private:
  /// The whole puzzle with one goal, whose moves the searches of pairs borrow.
  struct PairSpace {
    explicit PairSpace(const PermutationRouter& router)
        : space(router.of_goal_ ? *router.of_goal_ : compile(router)), relabeller(space) {}

    const ModelSpace& compile(const PermutationRouter& router) {
      model.emplace(router.model_).goals.clear();
      return own.emplace(*model, &router.context_.memory, router.context_.stop);
    }

    std::optional<Model> model;
    std::optional<ModelSpace> own;
    const ModelSpace& space;
    PairRelabeller relabeller;
  };

  const PairSpace& pairs() const {
    return *pairs_.get([&] { return std::make_unique<PairSpace>(*this); });
  }

  bool is_banned(const Word* key) const {
    return !model_.bans.empty() && pairs().space.graph().is_banned(key);
  }

  /// Renames the pieces so that many pairs share a root. False if the pair plainly has no path.
  bool root_pair(PairRelabeller& relabeller, const CaseEnds& ends, Direction outward, Word* root,
                 Word* key) const {
    if (is_banned(ends.start) || is_banned(ends.end)) return false;
    return outward == Direction::forward ? relabeller.relabel(ends.start, ends.end, root, key)
                                         : relabeller.relabel(ends.end, ends.start, root, key);
  }

  /// A quotient might not show that a state has the wrong pieces.
  bool has_goal_pieces(const Word* key, std::vector<std::size_t>& counts) const {
    counts.assign(pieces_.size(), 0);
    for (const Field& field : codec_.fields()) ++counts[field.cell_in(key).label];
    return counts == pieces_;
  }

  CaseEnds as_pair(const CaseEnds& ends) const {
    if (ends.end != nullptr) return ends;
    return model_.cases_are_targets ? CaseEnds{goal_.data(), ends.start}
                                    : CaseEnds{ends.start, goal_.data()};
  }

  template <class IsWanted>
  std::vector<Route> route_from(Direction outward, const Cases& cases, IsWanted is_wanted) const {
    const Target goal;
    Target other{.root = std::vector<Word>(codec_.width()), .outward = outward};
    std::vector<Word> key(codec_.width());
    std::vector<std::size_t> counts;
    std::optional<PairRelabeller> of_pairs;
    std::optional<Relabeller> of_open_ends;
    RouteMap routes;
    cases.for_each(codec_.width(), [&](std::uint32_t place, CaseEnds ends) {
      if (!is_wanted(place) || is_banned(ends.start)) return;
      if (ends.wildcards != nullptr) {
        if (!of_open_ends) of_open_ends.emplace(model_, codec_);
        if (auto end = open_end_of(model_, codec_, *of_open_ends, ends, key.data())) {
          routes.add(*end, place, key);
        }
      } else if (ends.end == nullptr && of_goals_) {
        if (has_goal_pieces(ends.start, counts)) routes.add(goal, place, {ends.start, key.size()});
      } else {
        if (!of_pairs) of_pairs.emplace(pairs().relabeller);
        if (!root_pair(*of_pairs, as_pair(ends), outward, other.root.data(), key.data())) return;
        routes.add(of_goal_ && outward == outward_ && other.root == goal_ ? goal : other, place,
                   key);
      }
    });
    return routes.take();
  }

  const Model& model_;
  std::optional<std::filesystem::path> table_;
  detail::Context context_;
  /// Of the goal's search.
  Direction outward_;
  /// A short path would depend on the end that it is searched from, and so on the other cases.
  bool may_turn_;
  KeyCodec codec_{model_};
  std::vector<Word> goal_ = codec_.pack(model_.goal);
  std::vector<std::size_t> pieces_ = count_labels(model_, model_.goal);
  /// One of these two: the model if it has one goal, and otherwise its quotient.
  std::optional<ModelSpace> of_goal_;
  std::shared_ptr<CompiledQuotient> of_goals_;
  Lazy<std::unique_ptr<PairSpace>> pairs_;
};

}  // namespace

std::unique_ptr<Router> permutation_router(const Model& model, const SolveSettings& settings,
                                           const detail::Context& context) {
  return std::make_unique<PermutationRouter>(model, settings, context);
}

}  // namespace strata::puzzles
