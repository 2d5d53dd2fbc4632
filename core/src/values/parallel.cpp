#include "values/parallel.hpp"

#include <algorithm>
#include <vector>

#ifndef __EMSCRIPTEN__
#include <future>
#include <thread>
#endif

namespace cubetile::values {

#ifdef __EMSCRIPTEN__

Size threadsFor(Size /*wanted*/) { return 1; }

void forEachJob(Size jobs, Size /*threads*/, const std::function<void(Size, Size)>& work) {
  for (Size job = 0; job < jobs; ++job) work(0, job);
}

#else

Size threadsFor(Size wanted) {
  return wanted > 0 ? wanted : std::max<Size>(std::thread::hardware_concurrency(), 1);
}

void forEachJob(Size jobs, Size threads, const std::function<void(Size, Size)>& work) {
  std::atomic<Size> next = 0;
  const auto takeJobs = [&](Size thread) {
    try {
      for (Size job = next++; job < jobs; job = next++) work(thread, job);
    } catch (...) {
      next = jobs;
      throw;
    }
  };
  // One that gets no thread of its own is deferred, and then finds no job left.
  std::vector<std::future<void> > others;
  for (Size thread = 1; thread < std::min(threads, jobs); ++thread)
    others.push_back(std::async(std::launch::async | std::launch::deferred, takeJobs, thread));
  takeJobs(0);
  for (std::future<void>& other : others) other.get();
}

#endif

void Meter::add(Size thread, Size work) {
  constexpr Size mostReports = 100;
  if (!progress_) return;
  const Size done = done_ += work;
  if (thread != 0 || (done - reported_) * mostReports < total_) return;
  reported_ = done;
  progress_(std::min(static_cast<double>(done) / static_cast<double>(total_), 1.0));
}

Progress stageOf(const Progress& whole, double from, double to) {
  if (!whole) return {};
  return [&whole, from, to](double done) { whole(from + done * (to - from)); };
}

}  // namespace cubetile::values
