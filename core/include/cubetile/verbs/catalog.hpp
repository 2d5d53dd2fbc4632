// The `catalog` verb: the chips, models and rules that cubetile knows, and the names that a
// request may use.
#pragma once

#include <string_view>
#include <vector>

#include <cubetile/model/case.hpp>
#include <cubetile/model/layers.hpp>
#include <cubetile/rules/finding.hpp>

namespace cubetile {

struct ChipEntry {
  std::string_view name;
  Family family;
  Size arch;
  Size cores;
  Size vectorCores;
  Size clockMHz;
  Size l2Bytes;
  Size memoryGBps;
  CoreBuffers buffers;
};

struct DtypeEntry {
  Dtype name;
  Size bits;
  Dtype usualOutput;
};

struct RuleEntry {
  std::string_view name;
  Severity severity;
  std::vector<TilingForm> forms;  ///< those that it applies to
  Message requirement;
};

struct Catalog {
  std::vector<ChipEntry> chips;
  std::vector<DtypeEntry> dtypes;
  std::vector<Format> formats;
  std::vector<Position> positions;
  std::vector<Feature> features;
  std::vector<LanguageModel> models;
  std::vector<RuleEntry> rules;
};

Catalog catalog();

}  // namespace cubetile
