#include "engine/methods/tiled/disk/work_folder.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/subject.hpp"

namespace strata::testing {
namespace {

/// A work folder in which a small search has stopped half way.
struct HalfDone : ScratchFolder {
  HalfDone() { subject.explore({.max_depth = 4, .work_folder = path()}); }

  Outcome resume(const Setting& setting = {}) const {
    return subject.explore({.work_folder = path()}, setting);
  }

  Subject subject{"pancake:8"};
};

TEST_CASE("a version 1 work folder is still resumed") {
  const ScratchFolder folder;
  std::filesystem::copy(STRATA_SOURCE_DIR "/tests/data/work-folder-1", folder.path());
  const Subject subject("pancake:6");
  const Outcome found = subject.explore({.work_folder = folder.path()});
  CHECK(found.reports.front().depth == 4);
  CHECK(found.census.layers == subject.oracle_layers());
}

TEST_CASE("a manifest with any byte changed, or cut anywhere, is refused") {
  const std::string sound = HalfDone().read("strata.manifest");
  CHECK(detail::encode_manifest(detail::decode_manifest(sound, "file")) == sound);
  std::size_t refusals = 0;
  for (std::size_t at = 0; at < sound.size(); ++at) {
    std::string changed = sound;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    for (const std::string& bytes : {changed, sound.substr(0, at)}) {
      try {
        detail::decode_manifest(bytes, "file");
      } catch (const std::invalid_argument&) {
        ++refusals;
      }
    }
  }
  CHECK(refusals == 2 * sound.size());
}

TEST_CASE("another search's checkpoint is refused by name, and kept") {
  const HalfDone folder;
  const std::string sound = folder.read("strata.manifest");
  CHECK_THROWS_WITH(Subject("lrx:8").explore({.work_folder = folder.path()}),
                    ContainsSubstring("strata.manifest: the checkpoint is of another puzzle"));

  detail::Manifest manifest = detail::decode_manifest(sound, "file");
  manifest.layout.name = "another";
  folder.write("strata.manifest", encode_manifest(manifest));
  CHECK_THROWS_WITH(folder.resume(), ContainsSubstring("lays this puzzle out differently"));

  std::string newer = sound;
  newer[detail::kWorkMagic.size()] = 2;
  folder.write("strata.manifest", newer);
  CHECK_THROWS_WITH(folder.resume(), ContainsSubstring("newer version"));

  folder.write("strata.manifest", sound);
  CHECK(folder.resume().reports.front().depth == 5);
}

TEST_CASE("a damaged or missing block is refused by name, wherever the search runs") {
  const HalfDone folder;
  const std::string sound = folder.read("strata.slot0");
  std::string flipped = sound;
  flipped.back() ^= 4;
  for (const std::string& bytes : {flipped, sound.substr(0, sound.size() - 1), std::string()}) {
    folder.write("strata.slot0", bytes);
    for (const Setting& setting : {Setting{}, Setting{.planes = 1}, Setting{.ranks = 3}}) {
      CHECK_THROWS_WITH(folder.resume(setting), ContainsSubstring("strata.slot0: block"));
    }
  }
}

TEST_CASE("only the files that strata made are touched") {
  const Subject subject("pancake:6");
  const ScratchFolder folder;
  folder.write("notes", "mine");
  for (const std::string name : {"strata.lock", "strata.manifest.new", "strata.slot2"}) {
    folder.write(name, "also mine");
    CHECK_THROWS_WITH(subject.explore({.work_folder = folder.path()}), ContainsSubstring(name));
    CHECK(folder.read(name) == "also mine");
    std::filesystem::remove(folder.path() / name);
    CHECK(folder.names() == std::vector<std::string>{"notes"});
  }
  CHECK_THROWS_WITH(subject.explore({.work_folder = folder.path() / "notes"}),
                    ContainsSubstring("is not a folder"));
  CHECK(subject.explore({.work_folder = folder.path(), .checkpoint_seconds = 0}).census.complete);
  CHECK(folder.names() == std::vector<std::string>{"notes"});
}

TEST_CASE("two runs cannot share a folder") {
  const HalfDone folder;
  {
    const detail::WorkFolder taken(folder.path(), detail::Cluster::alone());
    CHECK_THROWS_WITH(folder.resume(), ContainsSubstring("another run is using"));
  }
  CHECK(folder.resume().reports.front().depth == 5);
}

TEST_CASE("a disk with too little room is refused") {
  const ScratchFolder scratch;
  for (const auto& folder : {scratch.path(), scratch.path() / "not" / "made"}) {
    CHECK_NOTHROW(detail::WorkFolder::require_space(folder, 3, 4096));
    CHECK_THROWS_AS(detail::WorkFolder::require_space(folder, 3, 0x1p60), std::system_error);
  }
}

}  // namespace
}  // namespace strata::testing
