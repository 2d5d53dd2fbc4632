#include "timing/costs.hpp"

#include <algorithm>
#include <cmath>

namespace cubetile::timing {

using schedule::Action;
using schedule::Cargo;
using schedule::Pass;

namespace {

// Documented rates, in bytes a cycle.
constexpr double sideBufferRate = 32;        // L1 to the bias table, or to the MX scale buffers
constexpr double transposingLoadRate = 128;  // the instruction that the API uses for narrow types
constexpr double ubToL1Rate = 128;
constexpr double vectorCoreRate = 64;  // GM to UB or back

/// The 910B's converting copy holds its pitch in 16 bits. Past that, each row is a copy of its own.
constexpr Size longestPitch = 65535;

/// The time of a transfer that two things limit. Either alone decides it when it is much the
/// slower; when they are close, queues form at both.
double slowerOf(double one, double another) {
  const auto fourthPower = [](double value) { return value * value * value * value; };
  return std::sqrt(std::sqrt(fourthPower(one) + fourthPower(another)));
}

constexpr bool isFractal(Format format) {
  return format == Format::nz || format == Format::zn || format == Format::zz ||
         format == Format::nn;
}

struct Stored {
  Dtype dtype;
  Format format;
  Size pitch;
};

/// `piece` is how far one transfer reaches along the rows.
RowLayout rowsOf(const Plan& plan, const Stored& matrix, Axis along, Axis across, Size piece) {
  const Size lineBytes = datapathOf(plan.request.chip.family).lineBytes;
  const auto alignment = [&](Size bytes) { return (bytes | lineBytes) & -(bytes | lineBytes); };
  const auto bytes = [&](Size elements) {
    return bytesOf(matrix.dtype, std::max<Size>(elements, 0));
  };
  if (isFractal(matrix.format)) return {along, across, true, 0, lineBytes, lineBytes};
  const Size pitchBytes = bytes(matrix.pitch);
  const Size pitchBits = plan.shape()[across] > 1 ? pitchBytes : 0;
  const Size blockBits = plan.grid[along] > 1 ? bytes(plan.block[along]) : 0;
  const Size pieceBits = piece < plan.block[along] ? bytes(piece) : 0;
  return {along,
          across,
          false,
          pitchBytes,
          alignment(pitchBits),
          alignment(pitchBits | blockBits | pieceBits)};
}

RowLayout inputRowsOf(const Plan& plan, Side side) {
  const Operand& operand = plan.request.input(side);
  const Stored matrix{operand.dtype, plan.repacked[side] ? Format::nz : operand.format,
                      plan.pitch[side]};
  const Staging& staging = plan.inputs[side];
  return contiguousAxis(side, operand) == Axis::k
             ? rowsOf(plan, matrix, Axis::k, outerAxis(side), staging.k)
             : rowsOf(plan, matrix, outerAxis(side), Axis::k, staging.outer);
}

RowLayout outputRowsOf(const Plan& plan) {
  const Output& c = plan.request.c;
  const Stored matrix{c.dtype, c.format, plan.cPitch};
  return c.format == Format::columnMajor ? rowsOf(plan, matrix, Axis::m, Axis::n, plan.tile.m)
                                         : rowsOf(plan, matrix, Axis::n, Axis::m, plan.tile.n);
}

}  // namespace

Chunking chunkingOf(const Plan& plan, Cargo cargo) {
  const Axis axis = outerAxis(sideOf(cargo));
  const Staging& staging = stagingOf(plan, cargo);
  Chunking chunking{{1, 1, plan.block.k}, {1, 1, ceilDiv(plan.block.k, staging.k)}};
  chunking.panel[axis] = plan.block[axis];
  chunking.chunks[axis] = ceilDiv(plan.block[axis], staging.outer);
  return chunking;
}

std::span<const Cargo> stagedCargoes(const Plan& plan) {
  static constexpr std::array cargoes{Cargo::a, Cargo::b, Cargo::scaleA, Cargo::scaleB};
  return std::span(cargoes).first(plan.scales ? 4 : 2);
}

Costs::Costs(const Plan& plan, CacheState cache, const Parameters& parameters)
    : plan_(plan),
      parameters_(parameters),
      datapath_(datapathOf(plan.request.chip.family)),
      sharing_(sharingOf(plan, cache, parameters)),
      inputRows_(perSide([&](Side side) { return inputRowsOf(plan, side); })),
      outputRows_(outputRowsOf(plan)) {
  queueing_ = queueing();
  issueCycles_.values.fill(parameters.issueCycles);
  if (usesApi()) {
    const double share = hasConstantTiling() ? parameters.constantTilingShare : 1;
    issueCycles_.values.fill(share * parameters.apiIssueCycles);
    issueCycles_[Action::copy] += share * parameters.apiCopyCycles;
    issueCycles_[Action::store] += share * parameters.apiTileCycles;
  }
  if (plan.features.has(Feature::mixMode)) {
    const Extents tiles = ceilDiv(plan.block, plan.tile);
    issueCycles_[Action::store] += cycles(parameters.messageUs) / real(tiles.m * tiles.n);
  }
}

bool Costs::hasConstantTiling() const {
  return plan_.kernel || plan_.features.has(Feature::constantTiling) ||
         plan_.request.tiler == Tiler::static_;
}

CopyCounts Costs::copyCounts(Cargo cargo, const Chunking& chunking) const {
  const Size blocks = stagingOf(plan_, cargo).outlivesBlock ? 1 : sharing_.rounds;
  const double all = chunking.count() * sharing_.readsPerBlock[sideOf(cargo)] * real(blocks);
  const double opening = std::min(real(chunking.chunks.k), all);
  return {opening, all - opening};
}

/// The mean count of L2 lines that a row touches, if it may start at any multiple of `alignment`.
double Costs::linesOfRow(double rowBytes, Size alignment) const {
  const double step = real(alignment);
  return 1 + (std::ceil(rowBytes / step) - 1) * step / real(datapath_.lineBytes);
}

/// The share of the worst cost that an alignment incurs, after the curve by which CATLASS decides
/// on padding.
double Costs::misalignment(Size alignment) const {
  if (alignment >= datapath_.lineBytes) return 0;
  if (alignment >= 256) return 0.11;
  if (alignment >= 128) return 0.43;
  return alignment >= fractalRowBytes ? 0.65 : 1;
}

Costs::Unshared Costs::unsharedInput(Side side, const Extents& extent, double bytes) const {
  const Parameters& cost = parameters_;
  const RowLayout& layout = inputRows_[side];
  const double line = real(datapath_.lineBytes);
  const double streaming = bytes / line * cost.lineCycles;
  if (layout.fractal) {
    const Size strips =
        ceilDiv(extent[layout.along], fractalColumns(plan_.request.input(side).dtype));
    return {streaming + real(strips) * cost.rowCycles, bytes / line * cost.streamMissCycles};
  }
  const double rows = real(extent[layout.across]);
  const double rowBytes = bytes / rows;
  const double converting = rows * cost.rowCycles + bytes / cost.convertBytesPerCycle;
  if (layout.isUnbroken(rowBytes)) {
    return {streaming + converting, bytes / line * cost.streamMissCycles};
  }

  // An odd pitch slows every row. Rows that straddle lines only because of where they start are
  // slower when they come from HBM.
  constexpr double shortRowShare = 0.3;  // of a line's penalty, which even the shortest row pays
  const double weight = shortRowShare + (1 - shortRowShare) * std::min(rowBytes / line, 1.0);
  const double ofPitch = weight * misalignment(layout.pitchAlignment);
  const double ofStart = rowBytes > real(layout.startAlignment)
                             ? weight * misalignment(layout.startAlignment) - ofPitch
                             : 0;
  double rowHit = linesOfRow(rowBytes, layout.startAlignment) * cost.lineCycles +
                  ofPitch * cost.unalignedRowCycles;
  if (plan_.request.chip.family != Family::ascend950 && plan_.pitch[side] > longestPitch) {
    rowHit += cost.copyStartCycles + cost.issueCycles;
  }
  return {rows * rowHit + converting,
          bytes / line * cost.stridedMissCycles + rows * ofStart * cost.unalignedStartCycles};
}

Costs::Unshared Costs::unsharedScales(Side side, const Extents& extent, double bytes) const {
  const Scale scale = plan_.request.scale(side);
  const double lines = bytes / real(datapath_.lineBytes);
  if (isFractal(scale.format))
    return {lines * parameters_.lineCycles, lines * parameters_.streamMissCycles};
  const bool alongK = (side == Side::a) != scale.transpose;
  const double rows = real(alongK ? extent[outerAxis(side)] : ceilDiv(extent.k, mxPairElements));
  return {rows * (parameters_.rowCycles + std::ceil(lines / rows) * parameters_.lineCycles) +
              bytes / parameters_.convertBytesPerCycle,
          lines * parameters_.stridedMissCycles};
}

Costs::Unshared Costs::unshared(Cargo cargo, const Extents& extent, double bytes) const {
  Unshared time = isScale(cargo) ? unsharedScales(sideOf(cargo), extent, bytes)
                                 : unsharedInput(sideOf(cargo), extent, bytes);
  // Requests for one line are served in turn.
  const double crowd =
      plan_.shufflesK ? 0 : (sharing_.sharers[sideOf(cargo)] - 1) / real(plan_.request.chip.cores);
  time.hitCycles =
      parameters_.copyStartCycles + time.hitCycles * (1 + crowd * parameters_.sameAddressShare);
  return time;
}

/// The share of the other cores' turns at the memory that a copy waits out. They take the rest
/// while this core is held up by its own limits anyway, in this copy or in its neighbours.
PhaseCycles Costs::queueing() const {
  PhaseCycles own;
  PhaseCycles shared;
  for (const Cargo cargo : stagedCargoes(plan_)) {
    const Side side = sideOf(cargo);
    const Chunking chunking = chunkingOf(plan_, cargo);
    const Extents chunk = chunking.averageChunk();
    const double bytes = real(schedule::copiedBytes(plan_, cargo, chunk));
    const Unshared time = unshared(cargo, chunk, bytes);
    const CopyCounts counts = copyCounts(cargo, chunking);
    for (const Phase phase : allOf<Phase>) {
      const Contention& others = sharing_.phases[phase];
      const double copies = counts.in(phase);
      own[phase] += copies * (time.hitCycles + others.freshShare[side] * time.missCycles);
      shared[phase] += copies * bytes * others.readCyclesPerByte[side];
    }
  }
  PhaseCycles share = inEveryPhase(1);
  for (const Phase phase : allOf<Phase>) {
    if (shared[phase] > 0)
      share[phase] = (slowerOf(own[phase], shared[phase]) - own[phase]) / shared[phase];
  }
  return share;
}

PhaseCycles Costs::copy(Cargo cargo, const Extents& extent) const {
  const double bytes = real(schedule::copiedBytes(plan_, cargo, extent));
  if (cargo == Cargo::bias || cargo == Cargo::dequant) {
    return inEveryPhase(parameters_.copyStartCycles +
                        bytes / real(datapath_.lineBytes) * parameters_.lineCycles);
  }
  if (const Source source = stagingOf(plan_, cargo).source; source != Source::gm) {
    return inEveryPhase(source == Source::ub ? bytes / ubToL1Rate : 0);
  }
  const Side side = sideOf(cargo);
  const Unshared time = unshared(cargo, extent, bytes);
  PhaseCycles cycles;
  for (const Phase phase : allOf<Phase>) {
    const Contention& others = sharing_.phases[phase];
    cycles[phase] = time.hitCycles + others.freshShare[side] * time.missCycles +
                    queueing_[phase] * bytes * others.readCyclesPerByte[side];
  }
  return cycles;
}

double Costs::load(Cargo cargo, const Extents& extent) const {
  const double bytes = real(schedule::loadedBytes(plan_, cargo, extent));
  if (cargo != Cargo::a && cargo != Cargo::b)
    return parameters_.loadStartCycles + bytes / sideBufferRate;
  const Side side = sideOf(cargo);
  double rate = side == Side::a ? datapath_.l0aBytesPerCycle : datapath_.l0bBytesPerCycle;
  if (usesApi() && isNarrow(plan_.request.input(side).dtype) && inputRows_[side].along != Axis::k) {
    rate = std::min(rate, transposingLoadRate);
  }
  const bool conflicts =
      plan_.inputs[side].buffers > 1 && !plan_.features.has(Feature::l1BankSplit);
  return parameters_.loadStartCycles +
         bytes / rate * (conflicts ? 1 + parameters_.bankConflictShare : 1);
}

double Costs::multiply(const Extents& extent) const {
  const bool fp32 = plan_.request.a.dtype == Dtype::fp32 && !plan_.request.options.hf32;
  return parameters_.multiplyStartCycles + real(schedule::fractalProducts(plan_, extent)) *
                                               (fp32 ? datapath_.fp32CyclesPerProduct : 1);
}

double Costs::peakOpsPerUs() const {
  const Extents product{fractalRows, fractalRows, fractalColumns(plan_.request.a.dtype)};
  const double productUs = microseconds(multiply(product) - parameters_.multiplyStartCycles);
  return 2 * real(product.m * product.n * product.k) / productUs;
}

/// Whether the fixpipe itself writes the rows of C, and not a workspace or UB.
bool Costs::storesRows(Landing landing) const {
  return (landing == Landing::direct || landing == Landing::atomic) && !outputRows_.fractal &&
         plan_.request.c.position == Position::gm && !plan_.features.has(Feature::outputViaUb);
}

bool Costs::splitsSectors(Landing landing) const {
  return storesRows(landing) && outputRows_.startAlignment < fractalRowBytes;
}

PhaseCycles Costs::store(Landing landing, const Extents& extent) const {
  const double draining = real(roundUp(extent.m, fractalRows)) *
                          real(roundUp(extent.n, fractalRows)) / parameters_.storeElementsPerCycle;
  if (plan_.request.c.position != Position::gm) return inEveryPhase(draining);
  const double bytes = real(schedule::storedBytes(plan_, landing, extent));
  const double effort = landing == Landing::atomic ? parameters_.atomicCost : 1;
  double own = std::max(draining, effort * bytes / parameters_.storeBytesPerCycle);
  if (storesRows(landing)) {
    const double rows = real(extent[outputRows_.across]);
    own = std::max(
        own, rows * linesOfRow(bytes / rows, outputRows_.startAlignment) * parameters_.lineCycles);
    if (splitsSectors(landing)) own += rows * parameters_.unalignedStoreCycles;
  }
  PhaseCycles cycles;
  for (const Phase phase : allOf<Phase>) {
    cycles[phase] = slowerOf(own, effort * bytes * sharing_.phases[phase].writeCyclesPerByte);
  }
  return cycles;
}

double Costs::latency(Action action) const {
  switch (action) {
    case Action::copy: return parameters_.copyLatencyCycles;
    case Action::load: return parameters_.loadLatencyCycles;
    case Action::multiply: return parameters_.multiplyLatencyCycles;
    default: return parameters_.storeLatencyCycles;
  }
}

Prefetch Costs::prefetch() const {
  if (plan_.features.has(Feature::preload)) return Prefetch::always;
  return usesApi() ? Prefetch::never : Prefetch::withinTile;
}

double Costs::startCycles() const {
  double us = parameters_.kernelStartUs;
  if (!hasConstantTiling()) us += parameters_.tilingReadUs;
  if (usesApi()) us += parameters_.apiStartUs;
  if (plan_.features.has(Feature::mixMode)) us += parameters_.vectorStartUs;
  return cycles(us);
}

double Costs::launchUs() const {
  return parameters_.launchUs +
         parameters_.launchPerCoreUs * real(std::min(plan_.cores, plan_.request.chip.cores));
}

double Costs::passUs(const Pass& pass) const {
  const Chip& chip = plan_.request.chip;
  const double read = real(pass.readBytes);
  const double written = real(pass.writtenBytes);
  const bool readsInput = pass.kind == Pass::Kind::repackA || pass.kind == Pass::Kind::repackB;
  const bool spills = read + written > real(chip.l2Bytes);
  const double hbmBytes = spills ? read + written : read * real(readsInput ? 1 : 0);
  const double shared = hbmBytes / hbmBytesPerCycle(chip, parameters_) +
                        read / parameters_.l2ReadBytesPerCycle +
                        written / parameters_.l2WriteBytesPerCycle;
  const double vectorCores = real(std::clamp<Size>(2 * plan_.cores, 1, chip.vectorCores));
  return microseconds(slowerOf((read + written) / vectorCoreRate / vectorCores, shared));
}

double Costs::vectorUs(std::span<const Pass> passes, double cubeUs) const {
  double us = 0;

  for (const Pass& pass : passes) {
    const double work = passUs(pass);
    // A pass that runs alongside is left with the last round, or else it sets the pace.
    us += pass.when == Pass::When::alongside ? std::max(work / real(sharing_.rounds), work - cubeUs)
                                             : work + parameters_.barrierUs;
  }
  const bool bringsIn =
      !passes.empty() && plan_.usesCube() && !plan_.features.has(Feature::mixMode);
  return bringsIn ? us + parameters_.vectorStartUs : us;
}

}  // namespace cubetile::timing
