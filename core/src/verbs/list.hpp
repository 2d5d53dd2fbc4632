#pragma once

#include <cubetile/cubetile.hpp>

namespace cubetile {

/// Calls `visit(name, function)` for each verb. The WASM module and its types are made from this.
template <class Visit>
void forEachVerb(Visit visit) {
  visit("tile", &tile);
  visit("check", &check);
  visit("blocks", &blocks);
  visit("layout", &layout);
  visit("explore", &explore);
  visit("convert", &convert);
  visit("simulate", &simulate);
  visit("timeline", &timeline);
  visit("compare", &compare);
  visit("run", &run);
  visit("replay", &replay);
  visit("search", &search);
  visit("landscape", &landscape);
  visit("sweep", &sweep);
  visit("import", &importFrom);
  visit("export", &exportAs);
  visit("catalog", &catalog);
}

}  // namespace cubetile
