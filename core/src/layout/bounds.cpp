#include <cubetile/layout/bounds.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile::algebra {

void failForOverflow() { throw Error(ErrorCode::tooLarge, Message("layout.overflow")); }

void failForLeaves() {
  throw Error(ErrorCode::tooLarge, Message("layout.too-many-leaves", limits::mostLeaves));
}

void failForNesting() {
  throw Error(ErrorCode::tooLarge, Message("layout.too-deep", limits::deepestNesting));
}

void failForSearch() {
  throw Error(ErrorCode::tooLarge, Message("layout.long-search", limits::mostSearchSteps));
}

void failForLeaf(Size extent, Size stride) {
  throw Error(ErrorCode::badInput, extent < 1 ? Message("layout.bad-extent", extent)
                                              : Message("layout.negative-stride", stride));
}

}  // namespace cubetile::algebra
