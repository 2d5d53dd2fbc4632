#include "timing/costs.hpp"

#include <algorithm>
#include <cmath>

namespace cubetile::timing {

using schedule::Action;
using schedule::Cargo;
using schedule::Pass;

namespace {

// Documented rates, in bytes a cycle.
constexpr double sideBufferRate = 32;  // L1 to the bias table, or to the MX scale buffers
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

/// What a copy asks of L2.
struct Costs::Requests {
  double lines = 0;
  double cycles = 0;      ///< beside those of the lines
  double missCycles = 0;  ///< more if all of it is fresh
};

Costs::Costs(const Plan& plan, CacheState cache, const Parameters& parameters)
    : plan_(plan),
      parameters_(parameters),
      datapath_(datapathOf(plan.request.chip.family)),
      sharing_(sharingOf(plan, cache, parameters)),
      inputRows_(perSide([&](Side side) { return inputRowsOf(plan, side); })),
      outputRows_(outputRowsOf(plan)) {
  issueCycles_.values.fill(usesApi() ? parameters.apiIssueCycles * apiShare()
                                     : parameters.issueCycles);
  issueCycles_[Action::copy] += parameters.apiCopyCycles * apiShare();
  issueCycles_[Action::store] += parameters.apiTileCycles * apiShare();
  if (plan.features.has(Feature::mixMode)) {
    const Extents tiles = ceilDiv(plan.block, plan.tile);
    issueCycles_[Action::store] += cycles(parameters.messageUs) / real(tiles.m * tiles.n);
  }
}

double Costs::apiShare() const {
  if (!usesApi()) return 0;
  const bool constant =
      plan_.features.has(Feature::constantTiling) || plan_.request.tiler == Tiler::static_;
  return constant ? parameters_.constantTilingShare : 1;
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

Costs::Requests Costs::inputRequests(Side side, const Extents& extent, double bytes) const {
  const RowLayout& layout = inputRows_[side];
  const double line = real(datapath_.lineBytes);
  if (layout.fractal) {
    const Size strips =
        ceilDiv(extent[layout.along], fractalColumns(plan_.request.input(side).dtype));
    return {bytes / line, real(strips) * parameters_.rowCycles,
            bytes / line * parameters_.streamMissCycles};
  }
  const double rows = real(extent[layout.across]);
  const double rowBytes = bytes / rows;
  double rowCycles = parameters_.rowCycles;
  if (rowBytes == real(layout.pitchBytes) && layout.pitchAlignment >= fractalRowBytes) {
    return {bytes / line, rows * rowCycles, bytes / line * parameters_.streamMissCycles};
  }
  constexpr double shortRowShare = 0.3;  // of a line's penalty that even the shortest row pays
  rowCycles += parameters_.unalignedRowCycles * misalignment(layout.pitchAlignment) *
               (shortRowShare + (1 - shortRowShare) * std::min(rowBytes / line, 1.0));
  if (plan_.request.chip.family != Family::ascend950 && plan_.pitch[side] > longestPitch) {
    rowCycles += parameters_.copyStartCycles + issue(Action::copy);
  }
  // A line that one copy misses serves the block's next copies along the same row.
  const double copiesInRow = real(plan_.block[layout.along]) / real(extent[layout.along]);
  const double missedLines =
      linesOfRow(rowBytes * copiesInRow, layout.startAlignment) / copiesInRow;
  return {rows * linesOfRow(rowBytes, layout.startAlignment), rows * rowCycles,
          rows * missedLines * parameters_.stridedMissCycles};
}

Costs::Requests Costs::scaleRequests(Side side, const Extents& extent, double bytes) const {
  const Scale scale = plan_.request.scale(side);
  const double line = real(datapath_.lineBytes);
  const double missCycles = bytes / line * parameters_.stridedMissCycles;
  if (isFractal(scale.format)) return {bytes / line, 0, missCycles};
  const bool alongK = (side == Side::a) != scale.transpose;
  const double rows = real(alongK ? extent[outerAxis(side)] : ceilDiv(extent.k, mxPairElements));
  return {rows * std::ceil(bytes / rows / line), rows * parameters_.rowCycles, missCycles};
}

PhaseCycles Costs::copy(Cargo cargo, const Extents& extent) const {
  const double bytes = real(schedule::copiedBytes(plan_, cargo, extent));
  PhaseCycles cycles;
  if (cargo == Cargo::bias || cargo == Cargo::dequant) {
    cycles.values.fill(parameters_.copyStartCycles +
                       bytes / real(datapath_.lineBytes) * parameters_.lineCycles);
    return cycles;
  }
  if (const Source source = stagingOf(plan_, cargo).source; source != Source::gm || bytes == 0) {
    cycles.values.fill(source == Source::ub ? bytes / ubToL1Rate : 0);
    return cycles;
  }
  const Side side = sideOf(cargo);
  const Requests requests =
      isScale(cargo) ? scaleRequests(side, extent, bytes) : inputRequests(side, extent, bytes);
  const double crowd =
      plan_.shufflesK ? 0 : (sharing_.sharers[side] - 1) / real(plan_.request.chip.cores);
  const double hitCycles =
      parameters_.copyStartCycles + requests.cycles + requests.lines * parameters_.lineCycles;
  for (const Phase phase : allOf<Phase>) {
    const Contention& others = sharing_.phases[phase];
    cycles[phase] = slowerOf(hitCycles + others.freshShare[side] * requests.missCycles,
                             bytes * others.readCyclesPerByte[side]) *
                    (1 + std::min(crowd, 1.0) * parameters_.sameAddressShare);
  }
  return cycles;
}

double Costs::load(Cargo cargo, const Extents& extent) const {
  const double bytes = real(schedule::loadedBytes(plan_, cargo, extent));
  if (cargo != Cargo::a && cargo != Cargo::b)
    return parameters_.loadStartCycles + bytes / sideBufferRate;
  const Staging& staging = stagingOf(plan_, cargo);
  const bool conflicts = staging.buffers > 1 && !plan_.features.has(Feature::l1BankSplit);
  const double rate = cargo == Cargo::a ? datapath_.l0aBytesPerCycle : datapath_.l0bBytesPerCycle;
  return parameters_.loadStartCycles +
         bytes / rate * (conflicts ? 1 + parameters_.bankConflictShare : 1);
}

double Costs::multiply(const Extents& extent) const {
  const bool fp32 = plan_.request.a.dtype == Dtype::fp32 && !plan_.request.options.hf32;
  return parameters_.multiplyStartCycles + real(schedule::fractalProducts(plan_, extent)) *
                                               (fp32 ? datapath_.fp32CyclesPerProduct : 1);
}

PhaseCycles Costs::store(Landing landing, const Extents& extent) const {
  const double draining = real(roundUp(extent.m, fractalRows)) *
                          real(roundUp(extent.n, fractalRows)) / parameters_.storeElementsPerCycle;
  PhaseCycles cycles;
  if (plan_.request.c.position != Position::gm) {
    cycles.values.fill(draining);
    return cycles;
  }
  // An atomic add reads before it writes.
  const double bytes =
      real(schedule::storedBytes(plan_, landing, extent)) * (landing == Landing::atomic ? 2 : 1);
  double own = std::max(draining, bytes / parameters_.storeBytesPerCycle);
  const bool intoC = landing == Landing::direct || landing == Landing::atomic;
  if (intoC && !outputRows_.fractal && !plan_.features.has(Feature::outputViaUb)) {
    // Part of a 32-byte sector costs L2 a read and a merge; part of a line, only another request.
    const double rows = real(extent[outputRows_.across]);
    const double lines = rows * linesOfRow(bytes / rows, outputRows_.startAlignment);
    own = std::max(own, lines * parameters_.lineCycles);
    if (outputRows_.startAlignment < fractalRowBytes)
      own += rows * parameters_.unalignedStoreCycles;
  }
  for (const Phase phase : allOf<Phase>) {
    cycles[phase] = slowerOf(own, bytes * sharing_.phases[phase].writeCyclesPerByte);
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
  const double ownUs = usesApi() ? parameters_.apiStartUs * apiShare() : parameters_.kernelStartUs;
  return cycles(ownUs + (plan_.features.has(Feature::mixMode) ? parameters_.vectorStartUs : 0));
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
  bool starts = false;
  for (const Pass& pass : passes) {
    starts = starts || (pass.kind != Pass::Kind::zeroC && pass.kind != Pass::Kind::outerProduct);
    const double work = passUs(pass);
    // A pass that runs alongside is left with the last round, or else it sets the pace.
    us += pass.when == Pass::When::alongside ? std::max(work / real(sharing_.rounds), work - cubeUs)
                                             : work + parameters_.barrierUs;
  }
  return starts ? us + parameters_.vectorStartUs : us;
}

}  // namespace cubetile::timing
