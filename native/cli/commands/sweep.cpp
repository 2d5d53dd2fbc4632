#include <algorithm>
#include <cstdio>
#include <deque>
#include <future>
#include <thread>

#include <fmt/format.h>

#include "answer.hpp"
#include "case_input.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "search_flags.hpp"
#include "terminal.hpp"
#include "verbs/sweeping.hpp"
#include "views/sweep_rows.hpp"

namespace cubetile::cli {

/// What the command reads beside the verb's settings.
struct SweepOutput {
  RowFormat format = RowFormat::table;
  std::optional<ByteView> shapeFile{};
  Size threads = 0;
  bool failOnCliff = false;
  std::optional<double> failOnGain{};
};

namespace {

constexpr Size rowsPerTask = 16;

bool fails(const SweepSummary& summary, const SweepOutput& output) {
  return summary.invalid > 0 || (output.failOnCliff && summary.vendorCliffs > 0) ||
         (output.failOnGain && summary.greatestSpeedup > *output.failOnGain);
}

std::string summaryView(const SweepSummary& summary, Language language) {
  std::string text = worded(
      Message("sweep.summary", summary.shapes, summary.invalid, summary.vendorCliffs), language);
  if (const std::optional<Extents>& at = summary.greatestAt) {
    text += '\n' + worded(Message("sweep.gains", summary.bestCliffs, summary.meanSpeedup,
                                  summary.greatestSpeedup, at->m, at->n, at->k),
                          language);
  }
  return text + '\n';
}

/// Computes a few rows ahead on each thread, and hands them over in order.
void forEachRow(const Case& input, const SweepShapes& shapes, bool vendorOnly, Size wantedThreads,
                const std::function<void(SweepRow&)>& take) {
  const Size processors = std::max<Size>(std::thread::hardware_concurrency(), 1);
  const Size threads = wantedThreads > 0 ? std::min(wantedThreads, processors) : processors;
  const auto rowsFrom = [&](Size first) {
    std::vector<SweepRow> rows;
    for (Size index = first; index < std::min(first + rowsPerTask, shapes.size()); ++index) {
      rows.push_back(sweepRow(input, shapes[index], vendorOnly));
    }
    return rows;
  };
  std::deque<std::future<std::vector<SweepRow>>> tasks;
  for (Size next = 0; next < shapes.size() || !tasks.empty(); tasks.pop_front()) {
    for (; next < shapes.size() && std::ssize(tasks) < threads; next += rowsPerTask) {
      tasks.push_back(
          std::async(threads > 1 ? std::launch::async : std::launch::deferred, rowsFrom, next));
    }
    for (SweepRow& row : tasks.front().get()) take(row);
  }
}

/// Reports the lines that are not shapes.
ShapeList listedShapes(const SweepOutput& output, Language language) {
  if (!output.shapeFile) return {};
  ShapeList list = readShapeList(
      {reinterpret_cast<const char*>(output.shapeFile->data()), output.shapeFile->size()});
  if (list.shapes.empty())
    throw Error(ErrorCode::badInput, Message("sweep.empty-list"), {"--shapes"});
  for (const Size line : list.badLines) {
    fmt::print(stderr, "cubetile: --shapes: {}\n",
               worded(Message("sweep.bad-line", line, limits::largestField), language));
  }
  return list;
}

ExitStatus answer(Document& document, const Reply& reply, OutputStyle style) {
  const auto input = readArgument<Case>(document.root());
  const auto settings = readArgument<SweepSettings>(document.root());
  const auto output = readArgument<SweepOutput>(document.root());
  const Language language = reply.language();
  requireWithinLimits(input.request);
  ShapeList list = listedShapes(output, language);
  const SweepShapes shapes(input.request, settings, std::move(list.shapes));
  const bool streams = style == OutputStyle::people;
  if (!streams) requireFewEnoughToKeep(shapes);

  SweepResult result;
  SweepTally tally;
  const Progress progress = progressLine("sweep");
  Size done = 0;
  forEachRow(input, shapes, settings.vendorOnly, output.threads, [&](SweepRow& row) {
    tally.add(row);
    if (streams) {
      fmt::print("{}{}", done == 0 ? sweepHeading(output.format) : "",
                 sweepLine(output.format, row, language));
    } else {
      result.rows.push_back(row);
    }
    if (++done % rowsPerTask == 0) std::fflush(stdout);
    progress(static_cast<double>(done) / static_cast<double>(shapes.size()));
  });

  result.summary = tally.summary();
  if (streams && output.format != RowFormat::table) {
    fmt::print(stderr, "{}", summaryView(result.summary, language));
  } else {
    reply.print(result, [&] { return '\n' + summaryView(result.summary, language); });
  }
  if (!list.badLines.empty()) return ExitStatus::badInput;
  return fails(result.summary, output) ? ExitStatus::failed : ExitStatus::ok;
}

/// A sweep needs no shape of its own if its flags give every extent.
Invocation withImpliedShape(Invocation invocation) {
  const auto valuesOf = [&](std::string_view name) -> std::vector<std::string>& {
    return std::ranges::find(invocation.flags, name,
                             [](const GivenFlag& given) { return given.flag.names; })
        ->values;
  };
  const auto has = [&](std::string_view name) { return !valuesOf(name).empty(); };
  if (has("input") || invocation.style == OutputStyle::jsonLines) return invocation;
  if (has("--model") && !has("--m")) valuesOf("--m") = {"1..8192*2"};
  if (!has("--model") && !has("--shapes") && !(has("--m") && has("--n") && has("--k"))) {
    throw Error(ErrorCode::badInput, Message("sweep.no-shapes"));
  }
  valuesOf("input") = {"1x1x1"};
  return invocation;
}

ExitStatus run(const Invocation& typed) {
  return forEachCase(withImpliedShape(typed), [&](Document& document, const Reply& reply) {
    return answer(document, reply, typed.style);
  });
}

}  // namespace

Command sweepCommand() {
  using enum Flag::Kind;
  return {
      "sweep", "Set the vendor's tiling against the best over many shapes",
      "  cubetile sweep --m 1..8192:64 --n 11008 --k 4096 --dtype bf16 --trans-b\n"
      "  cubetile sweep --model llama3-8b --tp 4 --trans-b --format csv > llama.csv\n"
      "  cubetile sweep --shapes shapes.csv --vendor-only --fail-on-cliff",
      withSearchFlags({
          {"--m", text, "mValues", "Such as 128,256 or 1..64 or 64..8192:64 or 1..8192*2"},
          {"--n", text, "nValues", "Values of N, likewise"},
          {"--k", text, "kValues", "Values of K, likewise"},
          {"--shapes", file, "shapeFile", "MxNxK on each line, or a table with m, n and k"},
          {"--model", text, "model", "The layers of a model, such as llama3-8b or deepseek-v3"},
          {"--tp", value, "tensorParallel", "Devices over which the model's layers are spread"},
          {"--vendor-only", toggle, "vendorOnly", "Skip the search, which takes most of the time"},
          {"--format", text, "format", "table (default), csv or jsonl: a row for each shape"},
          {"--threads", value, "threads", "Default: one for each processor"},
          {"--fail-on-cliff", toggle, "failOnCliff",
           "Exit with 1 if the vendor's tilings have a cliff"},
          {"--fail-on-gain", value, "failOnGain",
           "Exit with 1 if a speed-up exceeds this, such as 1.5"},
      }),
      run};
}

}  // namespace cubetile::cli
