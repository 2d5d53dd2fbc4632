// Cases for the simulator's tests, and arrays laid out by hand.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <cubetile/verbs/run.hpp>

#include "support/samples.hpp"

namespace cubetile::test {

/// 70 x 90 x 200 in fp16 on a 910B1, amended by assignments such as "request.k=80".
Case smallCase(std::string_view amendments = {});

/// The same in 2 x 2 blocks of 48 x 48, with tiles of 32 x 32 x 32.
Case tiledCase(std::string_view amendments = {});

inline Case caseOf(const Sample& sample) {
  return {sample.request, whole(sample.tiling), sample.features};
}

/// Amendments that give A and B one type, and C another.
std::string typed(const std::string& inputs, const std::string& output);

ByteView viewOf(const auto& values) { return std::as_bytes(std::span(values)); }

/// The array of this name, from a run that kept it.
template <class T = std::uint8_t>
std::vector<T> arrayOf(const RunResult& result, std::string_view name) {
  for (const RunArray& array : result.arrays) {
    if (array.name != name) continue;
    std::vector<T> values(array.data.value().size() / sizeof(T));
    std::memcpy(values.data(), array.data->data(), array.data->size());
    return values;
  }
  return {};
}

inline const RunSettings keepAll{.keepInputs = true, .keepOutputs = true};

/// The words of the error that `work` throws, after its code.
template <class Work>
std::string refusalOf(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return std::string(nameOf(error.code())) + ": " + error.what();
  }
  return "nothing was thrown";
}

}  // namespace cubetile::test
