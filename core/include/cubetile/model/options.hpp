// What a request may say beyond shapes and types: the vendor's setters, and how the kernel is
// built.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/names.hpp>

namespace cubetile {

/// MDL copies several base tiles to L1 at once; NORM copies one at a time.
enum class Template : std::uint8_t { mdl, norm };
constexpr auto namesOf(Template /*tag*/) { return nameList("MDL", "NORM"); }

enum class ScheduleType : std::uint8_t { inner, outer, nbuffer33 };
constexpr auto namesOf(ScheduleType /*tag*/) { return nameList("inner", "outer", "nbuffer33"); }

/// One of the two axes of C.
enum class Direction : std::uint8_t { m, n };
constexpr auto namesOf(Direction /*tag*/) { return nameList("M", "N"); }

enum class Dequant : std::uint8_t { scalar, vector };
constexpr auto namesOf(Dequant /*tag*/) { return nameList("scalar", "vector"); }

/// The vendor's host tiling classes.
enum class HostApi : std::uint8_t { multi, single, batch };
constexpr auto namesOf(HostApi /*tag*/) { return nameList("multi", "single", "batch"); }

/// `TCubeTiling` fields, or CATLASS tile shapes.
enum class TilingForm : std::uint8_t { cube, catlass };
constexpr auto namesOf(TilingForm /*tag*/) { return nameList("cube", "catlass"); }

/// The axes B, S, N, G and D of a batched tensor.
using BatchLayout = std::array<Size, 5>;

/// The four to six arguments of `SetDoubleBuffer`, which the vendor reserves and never reads.
struct DoubleBufferFlags {
  std::array<bool, 6> flags{true, true, true, true, true, true};

  constexpr bool operator==(const DoubleBufferFlags&) const = default;
};

struct Options {
  using OptionalSize = std::optional<Size>;

  // The kernel.
  Template template_ = Template::mdl;
  ScheduleType schedule = ScheduleType::inner;
  bool splitK = false;
  bool sparse = false;
  bool hf32 = false;
  bool intrinsicsCheck = false;
  std::optional<bool> mx{};
  std::optional<Dequant> dequant{};
  std::optional<Direction> preload{};

  // Pins and budgets.
  OptionalSize cores{};
  std::optional<Direction> traverse{};
  OptionalSize baseM{}, baseN{}, baseK{};
  OptionalSize singleCoreM{}, singleCoreN{}, singleCoreK{};
  OptionalSize l1Size{}, l0cSize{}, ubSize{}, btSize{};

  // The host tiler.
  HostApi api = HostApi::multi;
  bool setShape = true;
  bool l1CacheUB = false;
  bool vecND2NZ = false;
  OptionalSize orgM{}, orgN{}, orgKa{}, orgKb{};
  Size alignM = 1, alignN = 1, alignK = 1;
  BatchLayout aLayout{}, bLayout{}, cLayout{};
  OptionalSize batchA{}, batchB{};
  Size batchNum = 0;

  // The host tiler stores these and never reads them.
  OptionalSize maxBaseM{}, maxBaseN{}, maxBaseK{}, minBaseM{}, minBaseN{}, minBaseK{};
  OptionalSize maxSingleM{}, maxSingleN{}, maxSingleK{}, minSingleM{}, minSingleN{}, minSingleK{};
  std::optional<DoubleBufferFlags> doubleBuffer{};

  // The static tiler.
  std::optional<bool> enableQuantVector{};
  OptionalSize l1M{}, l1N{}, l1Ka{}, l1Kb{};

  // The CATLASS tiler: leading dimensions in elements.
  OptionalSize strideA{}, strideB{}, strideC{};

  // The search.
  bool blockLoop = false;
  TilingForm form = TilingForm::cube;

  constexpr bool operator==(const Options&) const = default;
};
constexpr auto requiredOf(const Options& /*tag*/) { return nameList(); }

}  // namespace cubetile
