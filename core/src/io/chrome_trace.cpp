#include "io/chrome_trace.hpp"

#include <cmath>

#include "io/json_writer.hpp"

namespace cubetile {
namespace {

struct TrackLabel {
  std::string name;
};

struct TrackName {
  std::string_view ph;
  std::string_view name;
  Size pid;
  Size tid;
  TrackLabel args;
};

struct SliceDetails {
  Size bytes;
  Extents origin;
  Extents extent;
  std::optional<std::string> wait;
};

struct Slice {
  std::string_view ph;
  std::string name;
  Size pid;
  Size tid;
  double ts;
  double dur;
  SliceDetails args;
};

// Viewers reserve the id 0.
Size processOf(const CoreTimeline& core) { return core.core + 1; }
Size threadOf(const CoreTimeline& core, CoreUnit unit) {
  return 10 * processOf(core) + static_cast<Size>(unit);
}

/// Viewers count whole nanoseconds, and drop a slice that overlaps the one before by rounding.
double wholeNanoseconds(double us) { return std::round(us * 1000); }

Slice sliceOf(const CoreTimeline& core, const TimelineEvent& event) {
  const double start = wholeNanoseconds(event.startUs);
  return {"X",
          std::string(event.action).append(" ").append(event.cargo),
          processOf(core),
          threadOf(core, event.unit),
          start / 1000,
          (wholeNanoseconds(event.endUs) - start) / 1000,
          {event.bytes, event.origin, event.extent,
           event.wait ? std::optional(worded(event.wait->reason)) : std::nullopt}};
}

}  // namespace

std::string chromeTraceOf(std::span<const CoreTimeline> cores) {
  std::string json;
  JsonWriter out(json, Language::en);
  out.beginObject();
  writeMember(out, "displayTimeUnit", "ns");
  out.key("traceEvents");
  out.beginArray();
  for (const CoreTimeline& core : cores) {
    write(out, TrackName{
                   "M", "process_name", processOf(core), 0, {"core " + std::to_string(core.core)}});
    for (const CoreUnit unit :
         {CoreUnit::mte2, CoreUnit::mte1, CoreUnit::cube, CoreUnit::fixpipe}) {
      write(out, TrackName{"M",
                           "thread_name",
                           processOf(core),
                           threadOf(core, unit),
                           {std::string(nameOf(unit))}});
    }
    for (const TimelineEvent& event : core.events) write(out, sliceOf(core, event));
  }
  out.endArray();
  out.endObject();
  return json;
}

}  // namespace cubetile
