#include "terminal.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include <fmt/format.h>
#include <unistd.h>

namespace cubetile::cli {
namespace {

std::size_t displayWidth(std::string_view text) {
  // {fmt} knows that a Chinese character takes two columns, and tells through its padding.
  const std::size_t ample = 2 * text.size() + 1;
  return ample - (fmt::formatted_size("{:{}}", text, ample) - text.size());
}

std::string described(const Operand& operand) {
  std::string words(nameOf(operand.dtype));
  if (operand.format != Format::nd) words.append(" ").append(nameOf(operand.format));
  if (operand.transpose) words.append(" transposed");
  if (operand.position != Position::gm) words.append(" in ").append(nameOf(operand.position));
  return words;
}

}  // namespace

std::string table(std::string_view alignments, const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(alignments.size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths.at(column) = std::max(widths.at(column), displayWidth(row[column]));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string gap(widths[column] - displayWidth(row[column]), ' ');
      line.append("  ").append(alignments[column] == 'r' ? gap + row[column] : row[column] + gap);
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

std::string bar(double share) {
  constexpr int width = 24;
  const int filled = share > 0 ? static_cast<int>(std::ceil(std::min(share, 1.0) * width)) : 0;
  return fmt::format("{:█<{}}{:░<{}}{}", "", filled, "", width - filled, share > 1 ? '!' : ' ');
}

std::string headline(const Request& request) {
  const Output& output = request.c;
  return fmt::format("{} x {} x {} on {}: A {}, B {}, C {}{}{}\n", request.m, request.n, request.k,
                     request.chip.name, described(request.a), described(request.b),
                     described({output.dtype, output.format, output.position}),
                     request.bias ? fmt::format(", bias {}", nameOf(request.bias->dtype)) : "",
                     request.isMx() ? ", MX scales" : "");
}

Progress progressLine(std::string label) {
  using Clock = std::chrono::steady_clock;
  const bool redraws = isatty(STDERR_FILENO) != 0;
  const std::chrono::milliseconds interval(redraws ? 250 : 5000);
  return [=, label = std::move(label), next = Clock::now() + interval](double done) mutable {
    if (done >= 1) {
      if (redraws) fmt::print(stderr, "\r\x1b[K");
    } else if (Clock::now() >= next) {
      next = Clock::now() + interval;
      fmt::print(stderr, "{} {} {:3.0f}%{}", label, bar(done), 100 * done, redraws ? '\r' : '\n');
    }
  };
}

}  // namespace cubetile::cli
