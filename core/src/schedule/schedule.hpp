// What every core does, written once. Timing folds it; the values simulator expands it.
//
// A block's operations are a *nest*: a body is a list of steps, and a step is one operation or a
// body repeated. Iterations that are alike are one body, and blocks that are alike are one nest, so
// the size of a schedule does not depend on the size of the problem.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "schedule/blocks.hpp"
#include "schedule/operation.hpp"

namespace cubetile::limits {
/// Of all the nests of a schedule. Real tilings take hundreds; only K steps that share no factor
/// come near it.
inline constexpr Size mostSteps = 200'000;
}  // namespace cubetile::limits

namespace cubetile::schedule {

/// An operation's first element is its block's origin plus, for its own step and each step around
/// it, `offset + iteration * stride`.
struct Step {
  bool isLoop = false;
  std::uint32_t index = 0;  ///< into the nest's bodies for a loop, else into its operations
  Size count = 1;
  Extents offset{};
  Extents stride{};
};

struct Body {
  std::uint32_t firstStep = 0;
  std::uint32_t stepCount = 0;
  Size events = 0;  ///< operations in one pass through it, up to `saturatedSize`
};

struct Nest {
  BlockJob job;
  std::vector<Operation> operations;  ///< each distinct one once, to be priced once
  std::vector<Step> steps;
  std::vector<Body> bodies;  ///< each after those that it uses; several steps may share one

  const Body& root() const { return bodies.back(); }
  std::span<const Step> stepsOf(const Body& body) const {
    return {steps.data() + body.firstStep, body.stepCount};
  }
  Size eventsOf(const Step& step) const {
    return step.isLoop ? saturatingProduct(step.count, bodies[step.index].events) : 1;
  }
};

/// The operations of one block.
Result<Nest> nestOf(const Plan& plan, const BlockJob& job);

/// How often each of a nest's operations runs, up to `saturatedSize`.
std::vector<Size> executionsOf(const Nest& nest);

struct NestRun {
  std::size_t nest = 0;
  Size count = 0;  ///< blocks

  constexpr bool operator==(const NestRun&) const = default;
};

/// Cores that do the same work. Blocks with equal jobs are listed together; `blockOf` has their
/// true order.
struct CoreGroup {
  std::vector<Size> cores;
  std::vector<NestRun> runs;
};

/// Work on whole matrices in GM, which the vector cores do.
struct Pass {
  enum class Kind : std::uint8_t {
    repackA,       ///< to NZ in a workspace
    repackB,       ///< likewise
    zeroC,         ///< for `Landing::atomic`
    reduce,        ///< adds the parts of `Landing::partialSum`, converts and writes C
    unstage,       ///< copies `Landing::staged` to C
    scale,         ///< scales `Landing::unscaled` into C
    outerProduct,  ///< the whole of the `aiv` kernel
  };
  /// A barrier parts it from the cube's work, unless it runs alongside.
  enum class When : std::uint8_t { before, alongside, after };

  Kind kind = Kind::zeroC;
  When when = When::before;
  Size readBytes = 0;
  Size writtenBytes = 0;
};

/// Exact counts, up to `saturatedSize`.
struct Traffic {
  Per<Cargo, Size> mte2Bytes;
  Per<Cargo, Size> mte1Bytes;
  Size mte3Bytes = 0;
  Size fixpipeBytes = 0;
  Size multiplies = 0;
  Size fractalProducts = 0;
  Size events = 0;

  /// Counts `times` runs of an operation.
  void add(const Plan& plan, const Operation& operation, Size times);
  bool operator==(const Traffic&) const = default;
};

struct Schedule {
  Plan plan;
  Rings rings;
  std::vector<Nest> nests;
  std::vector<CoreGroup> groups;  ///< idle cores are in none
  std::vector<Pass> passes;       ///< in their order
};

Result<Schedule> scheduleOf(const Plan& plan);

/// The vector cores' share of a plan.
std::vector<Pass> passesOf(const Plan& plan);

/// Of all cube cores.
Traffic trafficOf(const Schedule& schedule);

}  // namespace cubetile::schedule
