// Turns a plain loop into a nest with repeat counts.
//
// The caller writes the body of a loop for one index, and says in a `Pattern` at which indices it
// differs from its neighbours. The builder then calls it once for each kind of iteration.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "schedule/schedule.hpp"

namespace cubetile::schedule {

/// Marks the first `width` indices of every `length`, counted from `-lead`.
struct Period {
  Size length = 1;
  Size width = 1;
  Size lead = 0;

  Size nextMarked(Size from) const {
    const Size phase = (from + lead) % length;
    return phase < width ? from : from + length - phase;
  }
};

/// Between two cuts, iterations that no period marks are alike, and the marked ones recur.
class Pattern {
public:
  void every(const Period& period) {
    if (period.length > 1) periods_[periodCount_++] = period;
  }
  void cutBefore(Size index) { cuts_[cutCount_++] = index; }
  void singleOut(Size index) {
    cutBefore(index);
    cutBefore(index + 1);
  }

  /// The first cut after `from`, or `end`.
  Size nextCut(Size from, Size end) const;

  /// Of the periods that mark an index from `begin` up to `end`.
  struct Recurrence {
    const Period* longest = nullptr;
    Size length = 1;  ///< after which they all recur
  };
  Recurrence recurrenceIn(Size begin, Size end) const;

private:
  // Two inputs and two scales each ask for a period and up to three cuts.
  std::array<Period, 8> periods_{};
  std::array<Size, 24> cuts_{};
  std::size_t periodCount_ = 0;
  std::size_t cutCount_ = 0;
};

class NestBuilder {
public:
  explicit NestBuilder(const BlockJob& job);

  void add(const Operation& operation, const Extents& offset);

  /// Collects the steps that `emit()` adds into a body, for `call`.
  template <class Emit>
  std::uint32_t body(Emit emit) {
    const std::size_t first = open_.size();
    emit();
    return close(first);
  }
  void call(std::uint32_t body, const Extents& offset) { open_.push_back({true, body, 1, offset}); }

  /// Stands for `for (index = begin; index < end; ++index) emit(index)`, where an iteration works
  /// at `positionOf(index)`.
  template <class PositionOf, class Emit>
  void loop(const Pattern& pattern, Size begin, Size end, const PositionOf& positionOf,
            const Emit& emit) {
    for (Size cut = begin; begin < end; begin = cut) {
      cut = pattern.nextCut(begin, end);
      loopUncut(pattern, begin, cut, positionOf, emit);
    }
  }

  Result<Nest> finish() &&;

private:
  template <class PositionOf, class Emit>
  void loopUncut(const Pattern& pattern, Size begin, Size end, const PositionOf& positionOf,
                 const Emit& emit) {
    if (begin >= end || exhausted()) return;
    if (end - begin == 1) return emit(begin);
    const Pattern::Recurrence recurrence = pattern.recurrenceIn(begin, end);
    const Size count = (end - begin) / recurrence.length;
    if (count > 1) {
      const Size next = begin + recurrence.length;
      repeat(body([&] { loopUncut(pattern, begin, next, positionOf, emit); }), count,
             positionOf(begin), positionOf(next));
      return loopUncut(pattern, begin + count * recurrence.length, end, positionOf, emit);
    }
    while (begin < end && !exhausted()) {
      const Size marked = std::min(recurrence.longest->nextMarked(begin), end);
      loopUncut(pattern, begin, marked, positionOf, emit);
      if (marked < end) emit(marked);
      begin = marked + 1;
    }
  }

  void repeat(std::uint32_t body, Size count, const Extents& first, const Extents& second);
  std::uint32_t close(std::size_t first);
  bool exhausted() {
    gaveUp_ = gaveUp_ || std::ssize(nest_.steps) + std::ssize(open_) > limits::mostSteps;
    return gaveUp_;
  }

  Nest nest_;
  std::vector<Step> open_;  // the steps so far of the bodies being built, outermost first
  bool gaveUp_ = false;
};

}  // namespace cubetile::schedule
