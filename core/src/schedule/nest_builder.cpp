#include "schedule/nest_builder.hpp"

#include <numeric>
#include <utility>

namespace cubetile::schedule {

Size Pattern::nextCut(Size from, Size end) const {
  for (const Size cut : std::span(cuts_.data(), cutCount_)) {
    if (cut > from) end = std::min(end, cut);
  }
  return end;
}

Pattern::Recurrence Pattern::recurrenceIn(Size begin, Size end) const {
  Recurrence found;
  for (const Period& period : std::span(periods_.data(), periodCount_)) {
    if (period.nextMarked(begin) >= end) continue;
    if (found.longest == nullptr || period.length > found.longest->length) found.longest = &period;
    found.length =
        saturatingProduct(found.length / std::gcd(found.length, period.length), period.length);
  }
  return found;
}

NestBuilder::NestBuilder(const BlockJob& job) {
  constexpr std::size_t usualSteps = 128;
  nest_.job = job;
  nest_.steps.reserve(usualSteps);
  nest_.operations.reserve(usualSteps / 4);
  nest_.bodies.reserve(usualSteps / 4);
  open_.reserve(usualSteps / 2);
}

void NestBuilder::add(const Operation& operation, const Extents& offset) {
  std::vector<Operation>& known = nest_.operations;
  const auto index = std::ranges::find(known, operation) - known.begin();
  if (index == std::ssize(known)) known.push_back(operation);
  open_.push_back({false, static_cast<std::uint32_t>(index), 1, offset});
}

void NestBuilder::repeat(std::uint32_t body, Size count, const Extents& first,
                         const Extents& second) {
  if (exhausted()) return;
  Step step{true, body, 1};
  // A body that only calls another is of no use, and each level costs the timing model dearly.
  if (const Step only = nest_.steps.back();
      nest_.root().stepCount == 1 && only.isLoop && only.count == 1) {
    step = only;
    nest_.steps.pop_back();
    nest_.bodies.pop_back();
  }
  step.count = count;
  step.stride = {second.m - first.m, second.n - first.n, second.k - first.k};
  open_.push_back(step);
}

std::uint32_t NestBuilder::close(std::size_t first) {
  const std::span steps = std::span(open_).subspan(first);
  Body body{static_cast<std::uint32_t>(nest_.steps.size()),
            static_cast<std::uint32_t>(steps.size())};
  for (const Step& step : steps) {
    body.events = std::min(body.events + nest_.eventsOf(step), saturatedSize);
  }
  nest_.steps.insert(nest_.steps.end(), steps.begin(), steps.end());
  nest_.bodies.push_back(body);
  open_.resize(first);
  return static_cast<std::uint32_t>(nest_.bodies.size() - 1);
}

Result<Nest> NestBuilder::finish() && {
  if (gaveUp_) return Message("schedule.too-irregular", limits::mostSteps);
  close(0);
  return std::move(nest_);
}

}  // namespace cubetile::schedule
