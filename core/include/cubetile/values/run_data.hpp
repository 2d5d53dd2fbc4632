// What a run on real numbers is given, and what it observes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

/// The caller's inputs, each a raw little-endian array or a NumPy file. Those left out are drawn
/// from `seed`, unless A and B are both given: then the bias is 0 and every scale 1.
struct RunInputs {
  std::uint64_t seed = 1;
  std::optional<ByteView> inA{};
  std::optional<ByteView> inB{};
  std::optional<ByteView> inBias{};
  std::optional<ByteView> inScaleA{};
  std::optional<ByteView> inScaleB{};
  std::optional<ByteView> inIndex{};        ///< of a 2:4 sparse B
  std::optional<ByteView> inDequant{};      ///< one 64-bit word, or one for each column
  std::optional<ByteView> inColumnScale{};  ///< fp32, for a per-token kernel
  std::optional<ByteView> inTokenScale{};
};

/// The cores, and the patches of the reference, whose number leaves `index` when divided by
/// `count`.
struct CoreShare {
  Size index = 0;
  Size count = 1;

  constexpr Size sizeOf(Size all) const { return (all - index + count - 1) / count; }
  constexpr Size member(Size rank) const { return index + rank * count; }
};

struct RunSettings {
  Size threads = 0;                   ///< 0 takes every processor; C does not depend on it
  bool unchecked = false;             ///< runs an invalid tiling, to show what it does
  std::optional<ByteView> deviceC{};  ///< a device's output, to be compared as well
  bool keepInputs = false;            ///< returns the bytes of the inputs
  bool keepOutputs = false;           ///< and of C and the golden output
  bool errorMap = false;
  bool dryRun = false;  ///< only checks the limits and lists the arrays; it reads no file

  /// Where there are no threads, each worker runs a `share` and gets back only a `part`. A last
  /// call takes those, joined in any order, as `parts`, and completes the run.
  std::optional<CoreShare> share{};
  std::optional<ByteView> parts{};

  Progress progress{};
};

enum class ArraySource : std::uint8_t { seeded, given, neutral, computed };
constexpr auto namesOf(ArraySource /*tag*/) {
  return nameList("seeded", "given", "neutral", "computed");
}

struct RunArray {
  std::string_view name{};   ///< "a", "b", "bias", ..., "c", "golden"
  std::string_view dtype{};  ///< "uint64" for dequantisation words
  std::string_view format{};
  std::vector<Size> shape{};  ///< as stored, with the batch first if there is one
  Size bytes = 0;
  ArraySource source = ArraySource::seeded;
  std::optional<Dense<std::uint8_t>> data{};
};

enum class FaultKind : std::uint8_t {
  overflow,    ///< a write passes the end of its buffer, or of the memory
  unwritten,   ///< a read finds nothing, or what a later write has damaged
  stale,       ///< a read finds another part of the matrix
  misaligned,  ///< a tile or a block starts inside a fractal
};
constexpr auto namesOf(FaultKind /*tag*/) {
  return nameList("overflow", "unwritten", "stale", "misaligned");
}

struct RunFault {
  FaultKind kind = FaultKind::overflow;
  Size core = 0;
  Size event = 0;  ///< among the core's operations, from 0
  std::string_view operation{};
  std::string_view operand{};
  Extents origin{};  ///< of the operation's tile in the problem
  Extents extent{};
  std::string_view memory{};
  Size address = 0;
  Message message{};
};

/// Where an output differs from the golden one. The first two are no errors.
enum class ErrorPattern : std::uint8_t {
  identical,
  rounding,
  transposed,
  kSlice,
  bias,
  tails,
  oneCore,
  zeros,
  lowPrecision,
  scattered,
};
constexpr auto namesOf(ErrorPattern /*tag*/) {
  return nameList("identical", "rounding", "transposed", "k-slice", "bias", "tails", "one-core",
                  "zeros", "low-precision", "scattered");
}

struct ElementOfC {
  Size item = 0;  ///< of the batch
  Size row = 0;
  Size column = 0;
};

struct WrongElement {
  ElementOfC at{};
  Size core = 0;
  double expected = 0;
  double actual = 0;
  double tolerance = 0;
};

/// C cut at the edges of its tiles, or of groups of them if there are many. The cells are listed
/// row by row, and a batch's items lie on top of one another.
struct ErrorMap {
  Dense<std::int32_t> rowEdges{};
  Dense<std::int32_t> columnEdges{};
  Dense<std::int32_t> cores{};  ///< the core that computes a cell's first element
  Dense<float> wrongShares{};
  Dense<float> maxErrors{};
};

struct OutputComparison {
  bool matches = true;
  Size elements = 0;
  Size wrongElements = 0;
  double maxError = 0;  ///< the largest difference that is finite
  ErrorPattern pattern = ErrorPattern::identical;
  Message diagnosis{};
  std::optional<WrongElement> firstWrong{};
  std::optional<ErrorMap> map{};
};

}  // namespace cubetile
