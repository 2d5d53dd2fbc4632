#include <cstddef>
#include <cstdint>

#include "fuzz/targets.hpp"

#ifndef CUBETILE_FUZZ_TARGET
#define CUBETILE_FUZZ_TARGET json
#endif

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cubetile::fuzz::CUBETILE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
