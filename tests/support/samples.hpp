// Small random problems with tilings that should compute them correctly.
#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "schedule/expand.hpp"

namespace cubetile::test {

class Dice {
public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  Size between(Size least, Size most) {
    return least + static_cast<Size>(engine_()) % (most - least + 1);
  }
  bool oneIn(Size odds) { return between(1, odds) == 1; }

private:
  std::mt19937 engine_;
};

struct Sample {
  Request request;
  Tiling tiling;
  Features features{};

  CubeTiling& cube() { return std::get<CubeTiling>(tiling); }
  Plan plan() const { return planOf(request, tiling, features).value(); }
  schedule::Schedule schedule() const { return schedule::scheduleOf(plan()).value(); }
  std::string text() const;
};

/// fp16 on a 910B1.
Request requestOf(const Extents& shape);

/// One block on one core, a chunk for each tile, and two buffers everywhere but in L0C.
Sample oneBlock(const Extents& shape, const Extents& tile);

Sample catlass(const Extents& shape, const TileShapes& shapes, Features features = {});

/// One block, with every choice of steps, depths and order that the template allows.
Sample randomBlock(Dice& dice, Template kind);

/// Several blocks, with any of the variants and features.
Sample randomLibraryKernel(Dice& dice);
Sample randomCatlassKernel(Dice& dice);

/// Visits every event of every core.
void forEachEvent(const schedule::Schedule& schedule,
                  const std::function<void(const schedule::Event&)>& visit);

}  // namespace cubetile::test
