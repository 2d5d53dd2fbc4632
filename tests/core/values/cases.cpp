#include "cases.hpp"

#include "support/data.hpp"

namespace cubetile::test {

Case smallCase(std::string_view amendments) {
  return caseOf(R"({"chip":"910b1","m":70,"n":90,"k":200,
                    "a":{"dtype":"fp16"},"b":{"dtype":"fp16"},"c":{"dtype":"fp16"}})",
                amendments);
}

Case tiledCase(std::string_view amendments) {
  return smallCase(
      "tiling.singleCoreM=48 tiling.singleCoreN=48 tiling.baseM=32 tiling.baseN=32 "
      "tiling.baseK=32 " +
      std::string(amendments));
}

std::string typed(const std::string& inputs, const std::string& output) {
  return " request.a.dtype=" + inputs + " request.b.dtype=" + inputs +
         " request.c.dtype=" + output + " ";
}

}  // namespace cubetile::test
