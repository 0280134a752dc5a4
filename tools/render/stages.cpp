#include "tools/render/stages.hpp"

#include <algorithm>
#include <vector>

namespace strata::cli {
namespace {

struct Stage {
  std::string_view name;
  std::string_view meaning;
  std::vector<std::string_view> tasks;
};

const std::vector<Stage>& glossary() {
  static const std::vector<Stage> stages{
      {kReadingStage,
       "fetching the input and parsing its states",
       {"read", "parse", "stitch", "pack"}},
      {"plan", "analysing the puzzle, choosing searches, and waiting for them", {"solve"}},
      {"tabulate moves",
       "working out what each move does to a numbering of the states",
       {"link", "number", "tabulate"}},
      {"breadth-first",
       "finding the puzzle's own layers, outward from the goal",
       {"expand", "push", "pull", "collect", "regrow", "visit", "flip", "recount", "find readers",
        "find sources"}},
      {"build tables",
       "making the pattern tables that bound or guide a deep search",
       {"build table", "build scores", "find phases"}},
      {"clear memory", "touching the pages of large buffers for the first time", {"clear memory"}},
      {"cache", "loading tables from --cache, and saving them there", {"cache"}},
      {"IDA*", "depth-first searches from each case, to ever higher limits", {"deepen"}},
      {"search cases",
       "breadth-first searches from each case, towards its goal",
       {"meet", "search"}},
      {"short paths",
       "finding and shortening the paths of --short",
       {"short path", "score", "make", "race"}},
      {"prove", "showing that cases have no path", {"prove"}},
      {"look up",
       "reading distances and paths off a finished search",
       {"look up", "walk", "write paths"}},
      {kWritingStage, "turning answers into text, and writing it", {"format", "write"}}};
  return stages;
}

}  // namespace

std::string_view stage_of(std::string_view task) {
  const auto stage = std::ranges::find_if(
      glossary(), [&](const Stage& each) { return std::ranges::count(each.tasks, task) > 0; });
  return stage == glossary().end() ? task : stage->name;
}

std::string_view meaning_of(std::string_view stage) {
  const auto found = std::ranges::find(glossary(), stage, &Stage::name);
  return found == glossary().end() ? "" : found->meaning;
}

std::map<std::string_view, TaskTotal> by_stage(const std::map<std::string_view, TaskTotal>& tasks) {
  std::map<std::string_view, TaskTotal> stages;
  for (const auto& [task, total] : tasks) {
    TaskTotal& sum = stages[stage_of(task)];
    sum.count += total.count;
    sum.seconds += total.seconds;
  }
  return stages;
}

}  // namespace strata::cli
