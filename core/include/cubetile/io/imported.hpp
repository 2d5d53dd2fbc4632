// What an import is given and what it finds, and the case that is made of that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>
#include <cubetile/model/reasons.hpp>

namespace cubetile {

enum class PastedForm : std::uint8_t {
  tilerLog,
  print,
  operatorLog,
  int32,
  int64,
  hex,
  binary,
  cpp,
  catlass,
  catlassTuner,
  profile,
  json,
};
constexpr auto namesOf(PastedForm /*tag*/) {
  return nameList("tiler-log", "print", "operator-log", "int32", "int64", "hex", "binary", "cpp",
                  "catlass", "catlass-tuner", "profile", "json");
}

struct ImportSettings {
  ByteView content{};
  /// Lists a repeated tiling or request once. That happens anyway past `mostEntries`.
  bool distinct = false;
  Size mostEntries = 50'000;  ///< may only be lowered
  /// The current case, if there is one, on top of which the first entry is applied.
  std::optional<Request> request{};
  std::optional<PartialTiling> tiling{};
  Progress progress{};
};
constexpr auto requiredOf(const ImportSettings& /*tag*/) { return nameList("content"); }

/// The shares of a task's time for which a profile shows each pipe busy.
struct PipeShares {
  std::optional<double> mac{}, mte1{}, mte2{}, fixpipe{};
};

/// One distinct thing that was found: a tiling, a request, or a tiling with its request.
struct ImportEntry {
  std::optional<Size> tiling{};        ///< an index into `tilings`
  std::optional<Size> request{};       ///< an index into `requests`
  std::optional<TileShapes> shapes{};  ///< CATLASS's own shapes, where `tilings` has their mapping
  Size count = 1;                      ///< how often it appears
  std::optional<std::string> name{};   ///< of its first appearance, like `cores` and `pipes`
  std::optional<double> measuredUs{};  ///< the mean over its appearances
  std::optional<Size> cores{};
  std::optional<PipeShares> pipes{};
  std::optional<Size>
      batch{};  ///< `measuredUs` covers this many products, of which the request is one
  std::optional<PerSide<bool>> transposed{};  ///< what a dump says if it is MatMulV3's
  std::optional<Features> features{};         ///< of a JSON case, like `cache`
  std::optional<CacheState> cache{};
};

struct ImportResult {
  PastedForm form = PastedForm::json;
  std::vector<PartialTiling> tilings{};      ///< only the fields found, in order of appearance
  std::vector<Partial<Request>> requests{};  ///< likewise
  std::vector<std::string> unresolved{};     ///< fields that are set, to a value that is unknown
  std::vector<Reason> assumed{};             ///< in reading, and in making `applied`
  std::vector<Message> notes{};              ///< what was skipped, merged or cut
  std::vector<ImportEntry> entries{};
  /// The first entry as a case to check or run. Absent if nothing tells the problem's shape.
  std::optional<Case> applied{};
};

// The two halves of `applied`, for a caller that amends the request in between. Each adds to
// the list of assumptions.

/// The first entry's request. What it leaves out comes from its tiling, then from `current`, then
/// from the defaults. An extent that nothing tells is 0.
Request importedRequest(const ImportResult& found, const std::optional<Request>& current,
                        std::vector<Reason>& assumptions);

/// The first entry's tiling for `base.request`, complete. A few fields on their own are applied on
/// top of `base.tiling`, or of the tiler's answer. Needs a request within cubetile's limits.
std::optional<PartialTiling> importedTiling(const ImportResult& found, const Case& base,
                                            std::vector<Reason>& assumed);

}  // namespace cubetile
