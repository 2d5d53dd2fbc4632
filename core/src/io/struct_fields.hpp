// `TCubeTiling` as logs, dumps and source code see it: fifty words, each with a name.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <cubetile/model/cube_tiling.hpp>
#include <cubetile/model/partial.hpp>

namespace cubetile {

inline constexpr std::size_t structWords = sizeof(CubeTiling) / sizeof(Size);
inline constexpr std::size_t wordBytes = 4;

/// A field by its position in the struct.
class StructField {
public:
  constexpr explicit StructField(std::size_t index) : index_(index) {}

  /// The field of that name in any letter case, or of a name that the vendor uses for it elsewhere.
  static std::optional<StructField> named(std::string_view name);

  std::size_t index() const { return index_; }
  std::string_view name() const;
  const Size& in(const CubeTiling& tiling) const;
  bool isKnownIn(const Partial<CubeTiling>& tiling) const {
    return tiling.knows(in(tiling.value()));
  }
  void set(Partial<CubeTiling>& tiling, Size value) const {
    tiling.learn(in(tiling.value())) = value;
  }

  /// `M`, `N`, `Ka` and `Kb` are also what people call any matrix's extents.
  bool hasCommonName() const { return name().size() <= 2; }

private:
  std::size_t index_;
};

}  // namespace cubetile
