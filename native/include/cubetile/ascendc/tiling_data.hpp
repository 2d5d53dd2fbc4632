// The two forms in which CANN holds a `TCubeTiling`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// Only the preprocessor can spell `get_baseM`. The library asserts that these are the fields of
// `cubetile::CubeTiling`, in order.
// clang-format off
#define CUBETILE_TILING_FIELDS(FIELD) \
  FIELD(usedCoreNum) FIELD(M) FIELD(N) FIELD(Ka) FIELD(Kb) FIELD(singleCoreM) FIELD(singleCoreN) \
  FIELD(singleCoreK) FIELD(baseM) FIELD(baseN) FIELD(baseK) FIELD(depthA1) FIELD(depthB1) \
  FIELD(stepM) FIELD(stepN) FIELD(isBias) FIELD(transLength) FIELD(iterateOrder) \
  FIELD(shareMode) FIELD(shareL1Size) FIELD(shareL0CSize) FIELD(shareUbSize) FIELD(batchM) \
  FIELD(batchN) FIELD(singleBatchM) FIELD(singleBatchN) FIELD(stepKa) FIELD(stepKb) \
  FIELD(depthAL1CacheUB) FIELD(depthBL1CacheUB) FIELD(dbL0A) FIELD(dbL0B) FIELD(dbL0C) \
  FIELD(ALayoutInfoB) FIELD(ALayoutInfoS) FIELD(ALayoutInfoN) FIELD(ALayoutInfoG) \
  FIELD(ALayoutInfoD) FIELD(BLayoutInfoB) FIELD(BLayoutInfoS) FIELD(BLayoutInfoN) \
  FIELD(BLayoutInfoG) FIELD(BLayoutInfoD) FIELD(CLayoutInfoB) FIELD(CLayoutInfoS1) \
  FIELD(CLayoutInfoN) FIELD(CLayoutInfoG) FIELD(CLayoutInfoS2) FIELD(BatchNum) FIELD(mxTypePara)
// clang-format on

namespace AscendC::tiling {

/// The 200 bytes that a kernel reads.
struct TCubeTiling {
#define CUBETILE_MEMBER(name) std::int32_t name = 0;
  CUBETILE_TILING_FIELDS(CUBETILE_MEMBER)
#undef CUBETILE_MEMBER
};

}  // namespace AscendC::tiling

namespace optiling {

class TCubeTiling {
public:
  TCubeTiling() = default;
  explicit TCubeTiling(const AscendC::tiling::TCubeTiling& fields) : fields_(fields) {}

#define CUBETILE_ACCESSORS(name)                           \
  std::int32_t get_##name() const { return fields_.name; } \
  void set_##name(std::int32_t value) { fields_.name = value; }
  CUBETILE_TILING_FIELDS(CUBETILE_ACCESSORS)
#undef CUBETILE_ACCESSORS

  std::size_t GetDataSize() const { return sizeof fields_; }

  /// Writes nothing if the buffer is smaller than `GetDataSize()`.
  void SaveToBuffer(void* buffer, std::size_t capacityBytes) const {
    if (buffer != nullptr && capacityBytes >= sizeof fields_)
      std::memcpy(buffer, &fields_, sizeof fields_);
  }

private:
  AscendC::tiling::TCubeTiling fields_;
};

}  // namespace optiling

#undef CUBETILE_TILING_FIELDS
