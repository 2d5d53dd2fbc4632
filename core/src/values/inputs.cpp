// Takes the caller's arrays, and makes up the others. A seeded element depends on its place in the
// problem alone, so every layout and every tiling multiplies the same matrices.
#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "values/array_file.hpp"
#include "values/epilogue.hpp"

namespace cubetile::values {
namespace {

struct Given {
  Array array;
  std::string_view field;
  std::optional<ByteView> RunInputs::* file;
};

constexpr auto givenArrays = std::to_array<Given>({
    {Array::a, "inA", &RunInputs::inA},
    {Array::b, "inB", &RunInputs::inB},
    {Array::scaleA, "inScaleA", &RunInputs::inScaleA},
    {Array::scaleB, "inScaleB", &RunInputs::inScaleB},
    {Array::bias, "inBias", &RunInputs::inBias},
    {Array::dequant, "inDequant", &RunInputs::inDequant},
    {Array::index, "inIndex", &RunInputs::inIndex},
    {Array::columnScale, "inColumnScale", &RunInputs::inColumnScale},
    {Array::tokenScale, "inTokenScale", &RunInputs::inTokenScale},
});

/// SplitMix64.
constexpr std::uint64_t mixed(std::uint64_t state, Size step) {
  state += static_cast<std::uint64_t>(step + 1) * 0x9E37'79B9'7F4A'7C15;
  state = (state ^ (state >> 30)) * 0xBF58'476D'1CE4'E5B9;
  state = (state ^ (state >> 27)) * 0x94D0'49BB'1331'11EB;
  return state ^ (state >> 31);
}

/// From -1 up to 1.
double uniform(std::uint64_t random) { return static_cast<std::int32_t>(random >> 32) * 0x1p-31; }

/// How far seeded elements of A or B reach: over the whole of a narrow type, unless C could not
/// hold the sums.
double reachOf(const Plan& plan, Side side) {
  const Request& request = plan.request;
  const Dtype dtype = request.input(side).dtype;
  if (isFp4(dtype)) return largestOf(dtype);
  if (!isInteger(dtype)) return 1;
  const bool holdsSums =
      request.c.dtype == Dtype::int32 || request.options.dequant || scalesTokens(plan);
  if (holdsSums) return largestOf(dtype) + 1;
  return isNarrow(request.c.dtype) ? 1 : 4;
}

/// The size of a usual sum, where signs are random.
double usualSum(const Plan& plan) {
  return reachOf(plan, Side::a) * reachOf(plan, Side::b) / 3 *
         std::sqrt(static_cast<double>(plan.request.k));
}

/// Brings a usual sum to a quarter of what int8 holds.
float multiplierFor(const Plan& plan, std::uint64_t random) {
  return static_cast<float>(32 / usualSum(plan) * (1 + uniform(random) / 2));
}

DequantWord seededWord(const Plan& plan, std::uint64_t random) {
  const Dtype output = plan.request.c.dtype;
  const Size middle = output == Dtype::uint8 ? 128 : 0;
  const bool hasOffset = isInteger(output) && isNarrow(output);
  return DequantWord::of(multiplierFor(plan, random),
                         hasOffset ? middle + static_cast<Size>(random % 9) - 4 : 0,
                         output == Dtype::int8);
}

/// Calls `write(item's bytes, offset, random)` for each element in use.
template <class Write>
void fill(const ArrayShape& shape, MutableBytes array, std::uint64_t seed, Write write) {
  // In strips, so that the stores stay in the cache whichever axis is contiguous.
  constexpr Size strip = 64;
  const Point size = shape.size;
  for (Size item = 0; item < shape.items; ++item) {
    std::byte* bytes = shape.item(array, item).data();
    for (Size first = 0; first < size.column; first += strip) {
      for (Size row = 0; row < size.row; ++row) {
        for (Size column = first; column < std::min(first + strip, size.column); ++column) {
          write(bytes, shape.addressing.offset({row, column}),
                mixed(seed, (item * size.row + row) * size.column + column));
        }
      }
    }
  }
}

/// The seeded values of an array lie within `reach` of `middle`.
struct Spread {
  double middle = 0;
  double reach = 1;
};

Spread spreadOf(const Plan& plan, Array array) {
  switch (array) {
    case Array::a: return {0, reachOf(plan, Side::a)};
    case Array::b: return {0, reachOf(plan, Side::b)};
    case Array::bias: return {0, usualSum(plan)};
    case Array::columnScale: return {multiplierFor(plan, 0), multiplierFor(plan, 0) / 2};
    default: return {1.25, 1};
  }
}

void seed(const Plan& plan, Array array, const ArrayShape& shape, MutableBytes bytes,
          std::uint64_t seed) {
  if (array == Array::dequant) {
    fill(shape, bytes, seed, [&](std::byte* to, Size offset, std::uint64_t random) {
      storeAs(to, offset, seededWord(plan, random).bits);
    });
  } else if (array == Array::index) {
    // The six ways to keep two of four.
    constexpr std::array<Code, 6> choices{0x0, 0x4, 0x8, 0x5, 0x9, 0xA};
    fill(shape, bytes, seed, [&](std::byte* to, Size offset, std::uint64_t random) {
      storeCode(to, 4, offset, choices[static_cast<std::size_t>(random % choices.size())]);
    });
  } else {
    const Spread spread = spreadOf(plan, array);
    fill(shape, bytes, seed, [&](std::byte* to, Size offset, std::uint64_t random) {
      storeValue(to, shape.dtype, offset, spread.middle + spread.reach * uniform(random));
    });
  }
}

void makeNeutral(const Plan& plan, Array array, const ArrayShape& shape, MutableBytes bytes) {
  fill(shape, bytes, 0, [&](std::byte* to, Size offset, std::uint64_t /*random*/) {
    if (array == Array::dequant) {
      storeAs(to, offset, DequantWord::of(1, 0, plan.request.c.dtype == Dtype::int8).bits);
    } else {
      storeValue(to, shape.dtype, offset, array == Array::bias ? 0 : 1);
    }
  });
}

}  // namespace

Inputs::Inputs(const Plan& plan, const RunInputs& given) : shapes(shapesOf(plan)) {
  // Files first, so that a wrong one is refused before any work.
  for (const auto& [array, field, file] : givenArrays) {
    if (!(given.*file)) continue;
    if (!has(array))
      throw Error(ErrorCode::badInput, Message("run.unwanted-file", array), {std::string(field)});
    bytes[array] = arrayIn(*(given.*file), *shapes[array], field, storage[array]);
    sources[array] = ArraySource::given;
  }
  if (has(Array::index) && given.inB && !given.inIndex)
    throw Error(ErrorCode::badInput, Message("run.no-index"), {"inIndex"});
  for (const auto& [array, field, file] : givenArrays) {
    if (!has(array) || given.*file) continue;
    const MutableBytes made = allocate(storage[array], shapes[array]->bytes());
    bytes[array] = made;
    if (given.inA && given.inB) {
      sources[array] = ArraySource::neutral;
      makeNeutral(plan, array, *shapes[array], made);
    } else {
      seed(plan, array, *shapes[array], made, mixed(given.seed, static_cast<Size>(array)));
    }
  }
}

std::uint64_t Inputs::dequantWord(Size column) const {
  const ByteView words = bytes[Array::dequant];
  if (words.empty()) return DequantWord{}.bits;
  return loadAs<std::uint64_t>(words.data(), words.size() == dequantWordBytes ? 0 : column);
}

}  // namespace cubetile::values
