#include <cubetile/verbs/timeline.hpp>

#include "io/chrome_trace.hpp"
#include "model/range.hpp"
#include "timing/window.hpp"
#include "verbs/timed_case.hpp"

namespace cubetile {
namespace {

std::vector<Size> coresToShow(const TimedCase& timed, std::vector<Size> cores) {
  const Plan& plan = timed.schedule.plan;
  if (timed.timing.groups.empty()) return {};
  if (cores.empty()) cores.push_back(timed.timing.groups.front().cores.front());
  if (std::ssize(cores) > limits::mostTimelineCores) {
    throw Error(ErrorCode::tooLarge, Message("timing.too-many-cores", limits::mostTimelineCores),
                {"cores"});
  }
  Size blocks = 0;
  for (const Size core : cores) {
    requireRange("cores", core, 0, plan.request.chip.cores - 1);
    if (core < plan.cores) blocks += roundsOf(plan, core);
  }
  if (blocks > limits::mostTimelineBlocks) {
    throw Error(ErrorCode::tooLarge,
                Message("timing.too-many-blocks", blocks, limits::mostTimelineBlocks));
  }
  return cores;
}

void requireSound(const TimelineSettings& settings) {
  constexpr double latestUs = 1e30;
  requireRange("mostEvents", settings.mostEvents, 0, limits::mostTimelineEvents);
  requireRange("bins", settings.bins, 0, limits::mostTimelineBins);
  const double toUs = settings.toUs.value_or(latestUs);
  if (settings.fromUs >= 0 && settings.fromUs < toUs && toUs <= latestUs) return;
  throw Error(ErrorCode::badInput, Message("timing.window"),
              {settings.fromUs >= 0 && settings.toUs ? "toUs" : "fromUs"});
}

}  // namespace

TimelineResult timeline(const Case& input, const TimelineSettings& settings) {
  requireSound(settings);
  TimedCase timed(input);
  const double coreMaxUs = timed.timing.coreMaxUs;
  const double toUs =
      settings.toUs.value_or(coreMaxUs > settings.fromUs ? coreMaxUs : 2 * settings.fromUs + 1);
  const std::vector<Size> cores = coresToShow(timed, settings.cores);

  TimelineResult result{settings.fromUs, toUs, coreMaxUs, timed.costs.sharing().busyCores, {}, {}};
  for (const Size core : cores) {
    const timing::Window window{settings.fromUs, toUs, !settings.toUs,
                                settings.mostEvents / std::ssize(cores), settings.bins};
    CoreTimeline& shown =
        result.cores.emplace_back(withinLimits(watch(timed.schedule, timed.stage, core, window)));
    if (settings.allOrNone && shown.cutAtUs) shown.events = {};
  }
  if (settings.chromeTrace) {
    result.chromeTrace = chromeTraceOf(result.cores);
    for (CoreTimeline& core : result.cores) core.events = {};
  }
  return result;
}

}  // namespace cubetile
