// What a tiling of either form means. The vendor's field names end here.
//
// The problem is cut into *blocks*, one core's job each; a block's inputs reach L1 in *chunks*; the
// cube multiplies them *tile* by tile. A plan says how large each is, in which order they come and
// how many buffers hold them. It follows the device, not the rules: an invalid tiling has a plan
// too, which overflows or reads the wrong data as the kernel would.
//
// Making a plan takes constant time and no heap.
#pragma once

#include <cstdint>
#include <optional>

#include <cubetile/model/case.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile {

namespace limits {
/// Of a whole problem, counting K slices and batch items.
inline constexpr Size mostBlocks = Size{1} << 48;
/// That one input rotates through, in L1 or in L0.
inline constexpr Size mostBuffers = 64;
}  // namespace limits

/// The numbering of C's blocks. The grid is cut along `axis` into bands, and each band is walked
/// across its width before moving on along the other axis.
struct BlockOrder {
  Axis axis = Axis::m;
  Size bandWidth = 1;            ///< in blocks
  bool snakes = false;           ///< every second band runs backwards
  bool lastBandAbsorbs = false;  ///< what is left over widens the last band, and makes no new one
};

/// K cut into consecutive slices, of which the first `longer` have `extra` more elements.
struct KSlices {
  Size count = 1;
  Size length = 0;
  Size longer = 0;
  Size extra = 0;

  constexpr Size start(Size slice) const {
    return slice * length + (slice < longer ? slice : longer) * extra;
  }
};

/// What becomes of the blocks of a last round that would leave cores idle.
enum class LastRound : std::uint8_t {
  whole,
  cutInPieces,   ///< each is cut along M and N (`tailSplit`)
  sharedAlongK,  ///< their slabs are shared out among all cores (stream-K)
};

/// Where a finished tile goes.
enum class Landing : std::uint8_t {
  direct,      ///< it overwrites its part of C
  atomic,      ///< it is converted, then added to C
  partialSum,  ///< unconverted to a workspace, where vector cores add the parts in order of K
  staged,      ///< converted to a workspace with aligned rows, which vector cores copy to C
  unscaled,    ///< unconverted to a workspace, which vector cores scale into C
};

/// Whether the fixpipe converts and scales on the way.
constexpr bool converts(Landing landing) {
  return landing != Landing::partialSum && landing != Landing::unscaled;
}

/// Where an input is before it reaches L1.
enum class Source : std::uint8_t { gm, ub, l1 };

/// How an input, or its MX scales, passes through L1. Lengths count the input's elements.
struct Staging {
  Source source = Source::gm;
  Size outer = 0;  ///< a chunk's length along M (for A) or N (for B): whole tiles
  Size k = 0;      ///< a chunk's length along K: whole slabs
  Size buffers = 1;
  Size step = 1;               ///< `stepM` or `stepN`, by which NORM sizes its cache
  Size bufferBytes = 0;        ///< what is reserved for each
  bool cachesTiles = false;    ///< NORM: a chunk is one tile, and the first buffers are a cache
  bool holdsFullK = true;      ///< a chunk that covers K serves the following tiles too
  bool preloads = false;       ///< the next chunk along `outer` is fetched while this one is in use
  bool outlivesBlock = false;  ///< a core fetches it for its first block only
};

struct Plan {
  Request request;  ///< with the options that the features imply
  Features features;
  std::optional<CatlassKernel> kernel;  ///< absent for a `TCubeTiling`

  // The arrays in GM.
  PerSide<Size> pitch;        ///< elements from one stored row of an input to the next
  PerSide<Size> storedRows;   ///< which NZ needs, to find its next column of fractals
  Size cPitch = 0;            ///< the same for C
  PerSide<bool> repacked;     ///< vector cores first copy the input to a workspace, as NZ
  PerSide<Size> batch{1, 1};  ///< matrices in each input; the shorter side is broadcast

  // Blocks and cores.
  Size cores = 1;  ///< cube cores launched, or vector cores for the `aiv` kernel
  Extents block;   ///< the largest, cut to the problem
  Extents grid;    ///< blocks along each axis
  BlockOrder order;
  KSlices slices;
  bool slicesStayOnCore = false;  ///< one core does all the K slices of its part of C
  LastRound lastRound = LastRound::whole;
  Extents pieces{1, 1, 1};  ///< into which `LastRound::cutInPieces` cuts a block
  Landing landing = Landing::direct;

  // Inside a block.
  Extents tile;
  Size slab = 0;            ///< along K, tiles start afresh at each multiple of this
  Side held = Side::b;      ///< the input whose groups are the outermost loop
  Size group = 1;           ///< tiles of the held input that are visited together
  bool pairsTiles = false;  ///< the outer product: two tiles of a group share a walk along K
  bool keepsRows = false;   ///< N-buffer: each tile row of A has a buffer of its own
  bool shufflesK = false;   ///< each core starts at another chunk of K
  PerSide<Staging> inputs;
  std::optional<PerSide<Staging>> scales;
  bool addsBias = false;
  bool scalesColumns = false;  ///< the fixpipe needs a dequantisation word for each column

  // L0.
  Size l0Buffers = 2;
  bool l0RestartsEachSlab = false;
  Size accumulators = 1;
  bool unitFlag = false;  ///< the fixpipe drains an accumulator right behind its last multiply

  constexpr Extents shape() const { return request.shape(); }
  constexpr Size batchItems() const { return batch.a > batch.b ? batch.a : batch.b; }
  constexpr bool usesCube() const { return kernel != CatlassKernel::aiv; }
};

/// `request` with the options that `norm`, `mdl`, `nbuffer33`, `splitK` and `singleCoreSplitK`
/// stand for.
Request withImpliedOptions(Request request, Features features);

/// Refuses only what no device would start on, such as a tile of no size, and what is beyond the
/// limits above.
Result<Plan> planOf(const Request& request, const Tiling& tiling, Features features = {});

}  // namespace cubetile
