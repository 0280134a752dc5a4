#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "tools/render/cube_net.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/solution.hpp"

namespace strata::cli {
namespace {

constexpr std::size_t kSpacesBetweenBoards = 3;

class TerminalBoards {
 public:
  TerminalBoards(const puzzles::Puzzle& puzzle, std::span<const Step> steps, std::size_t columns,
                 bool colour)
      : puzzle_(puzzle), model_(puzzle.model), steps_(steps), columns_(columns), colour_(colour) {
    for (std::size_t step = 0; step < steps.size(); ++step) {
      caption_width_ = std::max(caption_width_, display_width(step_caption(steps, step)));
      for (const puzzles::Cell cell : steps[step].state) {
        label_width_ = std::max(label_width_, display_width(label_text(cell)));
        twist_width_ = std::max(twist_width_, twist_text(cell).size());
      }
    }
    if (puzzle.notation.facelets != nullptr) {
      lay_out_nets();
      return;
    }
    rows_ = board_rows(puzzle, model_.slots());
    for (const BoardRow& row : rows_) margin_ = std::max(margin_, display_width(row_heading(row)));
    for (const std::string& name : column_names(puzzle, rows_))
      label_width_ = std::max(label_width_, name.size());
    rows_ = board_rows(puzzle, (columns - std::min(columns, margin_)) / square_width());
  }

  std::string draw() const {
    const bool fits_one_line = rows_.size() == 1 && caption_width_ + 1 + board_width() <= columns_;
    return fits_one_line ? one_step_a_line() : side_by_side();
  }

 private:
  void lay_out_nets() {
    for (const Step& step : steps_) {
      const std::string facelets = puzzle_.notation.facelets(step.state);
      net_width_ = net_columns(facelets);
      rows_.resize(nets_.emplace_back(net_lines(facelets, colour_)).size());
    }
  }

  /// A piece and its two brackets.
  std::size_t square_width() const { return label_width_ + twist_width_ + 2; }
  std::size_t board_width() const {
    return nets_.empty() ? most_squares(rows_) * square_width() : net_width_;
  }

  std::string label_text(puzzles::Cell cell) const {
    return short_name(model_.labels[cell.label].name);
  }

  /// A rule keeps a row's number from being taken for a piece.
  std::string row_heading(const BoardRow& row) const {
    if (row.name.empty()) return {};
    if (!model_.grid) return row.name + ' ';
    return padding_for(row.name, rows_.front().name.size()) + row.name + " |";
  }

  /// The columns' names, under the labels of a row. Empty if they have none.
  std::string footing() const {
    std::string text;
    for (const std::string& name : column_names(puzzle_, rows_)) {
      text += padding_for(name, label_width_ + 1) + name + std::string(twist_width_ + 1, ' ');
    }
    return text;
  }

  static std::string twist_text(puzzles::Cell cell) {
    return cell.twist == 0 ? "" : fmt::format(":{}", cell.twist);
  }

  /// Labels end in the same column whether or not a twist follows.
  std::string square_text(std::size_t step, puzzles::Slot slot) const {
    const puzzles::Cell cell = steps_[step].state[slot];
    const std::string label = label_text(cell);
    const std::string twist = twist_text(cell);
    const bool marked = slot_changed(steps_, step, slot) && !holds_hole(model_, cell);
    std::string piece =
        fmt::format("{}{}{}{}", marked ? '[' : ' ', label, twist, marked ? ']' : ' ');
    if (marked && colour_) piece = fmt::format("\x1b[1;36m{}\x1b[0m", piece);
    return padding_for(label, label_width_) + piece + padding_for(twist, twist_width_);
  }

  /// Always `board_width()` columns wide.
  std::string row_text(std::size_t step, const BoardRow& row) const {
    if (!nets_.empty()) return nets_[step][&row - rows_.data()];
    std::string text;
    for (const std::optional<puzzles::Slot> slot : row.squares) {
      text += slot ? square_text(step, *slot) : std::string(square_width(), ' ');
    }
    return text.append(board_width() - row.squares.size() * square_width(), ' ');
  }

  /// Keeps each slot in one column, where the eye can follow it.
  std::string one_step_a_line() const {
    std::string text;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      const std::string caption = step_caption(steps_, step);
      text += ended_line(fmt::format("{}{} {}", caption, padding_for(caption, caption_width_),
                                     row_text(step, rows_.front())));
    }
    return footing().empty() ? text
                             : text + ended_line(std::string(caption_width_ + 1, ' ') + footing());
  }

  std::string side_by_side() const {
    // A caption is indented by one, like the pieces under it.
    const std::size_t pitch = std::max(board_width(), caption_width_ + 1) + kSpacesBetweenBoards;
    const std::size_t room = columns_ - std::min(columns_, margin_) + kSpacesBetweenBoards;
    const std::size_t abreast = std::max<std::size_t>(room / pitch, 1);
    std::string text;
    for (std::size_t first = 0; first < steps_.size(); first += abreast) {
      if (first > 0) text += '\n';
      text += band(first, std::min(first + abreast, steps_.size()), pitch);
    }
    return text;
  }

  /// The steps from `first` up to `end`, one every `pitch` columns.
  std::string band(std::size_t first, std::size_t end, std::size_t pitch) const {
    std::string captions(margin_, ' ');
    for (std::size_t step = first; step < end; ++step) {
      const std::string caption = ' ' + step_caption(steps_, step);
      captions += caption + padding_for(caption, pitch);
    }
    std::string text = ended_line(captions);
    for (const BoardRow& row : rows_) {
      std::string line = row_heading(row) + padding_for(row_heading(row), margin_);
      for (std::size_t step = first; step < end; ++step) {
        line.append(row_text(step, row)).append(pitch - board_width(), ' ');
      }
      text += ended_line(line);
    }
    if (footing().empty()) return text;
    std::string line(margin_, ' ');
    for (std::size_t step = first; step < end; ++step)
      line += footing() + padding_for(footing(), pitch);
    return text + ended_line(line);
  }

  const puzzles::Puzzle& puzzle_;
  const puzzles::Model& model_;
  std::span<const Step> steps_;
  std::size_t columns_;
  bool colour_;
  std::size_t caption_width_ = 0;
  std::size_t label_width_ = 1;
  std::size_t twist_width_ = 0;
  /// For the names of the rows.
  std::size_t margin_ = 0;
  std::vector<BoardRow> rows_;
  /// For a cube, the lines of each step's net. Its rows then have no squares.
  std::vector<std::vector<std::string>> nets_;
  std::size_t net_width_ = 0;
};

}  // namespace

std::string length_text(std::size_t moves, std::optional<std::uint32_t> at_least) {
  const std::string length = counted(moves, "move");
  return at_least ? length + " (the shortest has at least " + std::to_string(*at_least) + ')'
                  : length;
}

std::string solution_text(const puzzles::Puzzle& puzzle, std::span<const Step> steps,
                          std::size_t columns, bool colour) {
  return TerminalBoards(puzzle, steps, columns, colour).draw();
}

}  // namespace strata::cli
