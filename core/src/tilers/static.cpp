#include <cubetile/tilers/static.hpp>

namespace cubetile {

Partial<CubeTiling> fixedFields(const CubeTiling& answer) {
  return changesBetween(static_tiler::nothingFixed(), answer);
}

Partial<CubeTiling> extendedToRequest(const Request& request, const CubeTiling& answer) {
  CubeTiling whole = answer;
  whole.M = request.m;
  whole.N = request.n;
  whole.Ka = whole.Kb = request.k;
  // A partly constant answer fixes no block, but the request may still name some of its extents.
  const Extents block = static_tiler::blockExtents(request);
  for (const Axis axis : allAxes) {
    if (block[axis] > 0) whole.*blockField(axis) = block[axis];
  }
  if (answer.stepM == 0) {
    for (const auto& fields : {outerStepField, kStepField, depthField}) {
      whole.*fields.a = whole.*fields.b = leftToRunTime;
    }
    whole.shareL1Size = leftToRunTime;
  }
  return fixedFields(whole);
}

}  // namespace cubetile
