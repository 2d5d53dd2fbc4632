// Shares jobs out among threads. Under Emscripten there is only the caller's.
#pragma once

#include <atomic>
#include <functional>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/bulk.hpp>

namespace cubetile::values {

/// How many threads to use if `wanted` were asked for; 0 asks for one a processor.
Size threadsFor(Size wanted);

/// How long work is to be done.
struct Effort {
  Size threads = 1;
  Progress progress{};
};

/// Calls `work(thread, job)` once for each job. Thread 0 is the caller's. The first exception
/// stops the others, and is thrown again.
void forEachJob(Size jobs, Size threads, const std::function<void(Size, Size)>& work);

/// Counts the work of all threads. Only thread 0 reports it, so `progress` need not be thread-safe.
class Meter {
public:
  Meter(const Progress& progress, Size total) : progress_(progress), total_(total) {}

  void add(Size thread, Size work);

private:
  const Progress& progress_;
  Size total_;
  std::atomic<Size> done_ = 0;
  Size reported_ = 0;
};

/// Reports 0 to 1 as `from` to `to` of `whole`.
Progress stageOf(const Progress& whole, double from, double to);

}  // namespace cubetile::values
