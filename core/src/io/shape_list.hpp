// Many sizes as people write them: ranges of one extent, and lists of shapes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <cubetile/model/axes.hpp>

namespace cubetile {

/// Such as "1..8,16..8192*2,10000..20000:500". Ranges are not written out, however long they are.
class ValueList {
public:
  /// Throws an `Error` that names `field`.
  ValueList(std::string_view text, std::string_view field);

  Size size() const { return runs_.empty() ? 0 : runs_.back().end; }
  Size operator[](Size index) const;

private:
  struct Run {
    Size end;  // the index after its last value
    Size last;
    Size step;
  };

  bool add(std::string_view item);

  std::vector<Run> runs_;
};

struct NamedShape {
  std::string name;
  Extents shape;
};

struct ShapeList {
  std::vector<NamedShape> shapes;
  std::vector<Size> badLines;
};

/// A table with the columns m, n, k and perhaps a name; or else one shape on each line, as MxNxK or
/// as three numbers, perhaps with a name beside it and a heading that gives another order, or as a
/// JSON request.
ShapeList readShapeList(std::string_view bytes);

}  // namespace cubetile
