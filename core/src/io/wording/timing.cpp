#include <array>

#include "io/phrases.hpp"

namespace cubetile {

Phrases timingPhrases() {
  static constexpr auto phrases = std::to_array<Phrase>({
      {"timing.too-irregular", "this tiling repeats too little to be timed within {0} operations",
       "该切分的重复性太低，无法在 {0} 次操作内完成计时"},
  });
  return phrases;
}

}  // namespace cubetile
