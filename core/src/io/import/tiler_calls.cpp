#include "io/import/tiler_calls.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

namespace cubetile::importing {
namespace {

using State = TilerCalls::State;

/// The arguments of one call. Reading one that is given but unknown reports its field as
/// unresolved.
struct Call {
  std::span<const Value> arguments;
  Harvest& harvest;

  bool has(std::size_t index) const { return index < arguments.size(); }

  template <class T>
  std::optional<T> checked(std::optional<T> value, std::string_view field) const {
    if (!value) harvest.addUnresolved(field);
    return value;
  }

  std::optional<Size> number(std::size_t index, std::string_view field) const {
    if (!has(index)) return std::nullopt;
    const auto value = arguments[index].number;
    return checked(value && fitsField(*value) ? value : std::nullopt, field);
  }

  bool flag(std::size_t index, std::string_view field) const {
    return number(index, field).value_or(0) != 0;
  }

  template <class Enum>
  std::optional<Enum> named(std::size_t index, std::string_view field) const {
    return checked(has(index) ? parseName<Enum>(arguments[index].name) : std::nullopt, field);
  }

  bool is(std::size_t index, std::string_view enumerator) const {
    return has(index) && arguments[index].name == enumerator;
  }

  /// Position, format, type and transpose.
  std::optional<Operand> operand(std::string_view field) const {
    const auto position = named<Position>(0, field);
    const auto format = named<Format>(1, field);
    const auto dtype = named<Dtype>(2, field);
    if (!dtype) return std::nullopt;
    return Operand{*dtype, format.value_or(Format::nd), position.value_or(Position::gm),
                   flag(3, field)};
  }

  Scale scale(std::string_view field, bool usuallyTransposed) const {
    return {named<Format>(1, field).value_or(Format::nd),
            named<Position>(0, field).value_or(Position::gm),
            has(2) ? flag(2, field) : usuallyTransposed};
  }

  struct Target {
    Options::OptionalSize& option;
    std::string_view field;
  };

  /// One option for each argument; -1 leaves it unset.
  void assign(std::initializer_list<Target> targets) const {
    for (std::size_t index = 0; const Target& target : targets) {
      const auto value = number(index++, target.field);
      target.option = value == -1 ? std::nullopt : value;
    }
  }

  std::optional<Direction> traverse(std::size_t index) const {
    if (is(index, "FIRSTM")) return Direction::m;
    return is(index, "FIRSTN") ? std::optional(Direction::n) : std::nullopt;
  }

  BatchLayout layout(std::string_view field) const {
    BatchLayout axes{};
    for (std::size_t index = 0; index < axes.size(); ++index)
      axes[index] = number(index, field).value_or(0);
    return axes;
  }
};

constexpr std::array extentFields{&Request::m, &Request::n, &Request::k};

void setShape(State& state, const Call& call) {
  for (std::size_t index = 0; index < extentFields.size(); ++index) {
    const auto extent = call.number(index, nameList("m", "n", "k")[index]);
    if (extent > 0) state.request.set(extentFields[index], *extent);
    state.options.setShape = extent != -1;
  }
}

void setOriginalShape(State& state, const Call& call) {
  Options& options = state.options;
  call.assign({{options.orgM, "orgM"},
               {options.orgN, "orgN"},
               {options.orgKa, "orgKa"},
               {options.orgKb, "orgKb"}});
  if (!call.has(3)) options.orgKb = options.orgKa;
}

void setConfig(State& state, const Call& call) {
  Options& options = state.options;
  options.template_ = call.number(0, "template") == 0 ? Template::norm : Template::mdl;
  options.l1CacheUB = call.flag(1, "l1CacheUB");
  options.schedule = call.is(2, "OUTER_PRODUCT") ? ScheduleType::outer : ScheduleType::inner;
  if (call.is(2, "N_BUFFER_33")) options.schedule = ScheduleType::nbuffer33;
  if (call.has(3)) options.traverse = call.traverse(3);
  options.vecND2NZ = call.flag(4, "vecND2NZ");
}

void setBias(State& state, const Call& call) { state.hasBias = call.flag(0, "bias"); }
void setSplitK(State& state, const Call& call) { state.options.splitK = call.flag(0, "splitK"); }

struct Setter {
  std::string_view name;
  void (*apply)(State&, const Call&);
};

/// Those that the vendor stores and never reads are left out.
constexpr auto setters = std::to_array<Setter>({
    {"SetShape", setShape},
    {"SetOrgShape", setOriginalShape},
    {"SetMatmulConfigParams", setConfig},
    {"EnableBias", setBias},
    {"SetBias", setBias},
    {"EnableMultiCoreSplitK", setSplitK},
    {"SetSplitK", setSplitK},
    {"SetAType", [](State& state, const Call& call) {
       if (const auto a = call.operand("a")) state.request.set(&Request::a, *a);
     }},
    {"SetBType", [](State& state, const Call& call) {
       if (const auto b = call.operand("b")) state.request.set(&Request::b, *b);
     }},
    {"SetCType", [](State& state, const Call& call) {
       if (const auto c = call.operand("c")) state.request.set(&Request::c, {c->dtype, c->format, c->position});
     }},
    {"SetBiasType", [](State& state, const Call& call) {
       if (const auto bias = call.operand("bias")) state.bias = {bias->dtype, bias->position};
     }},
    {"SetScaleAType", [](State& state, const Call& call) { state.request.set(&Request::scaleA, call.scale("scaleA", false)); }},
    {"SetScaleBType", [](State& state, const Call& call) { state.request.set(&Request::scaleB, call.scale("scaleB", true)); }},
    {"SetDim", [](State& state, const Call& call) { call.assign({{state.options.cores, "cores"}}); }},
    {"SetFixSplit", [](State& state, const Call& call) {
       Options& options = state.options;
       call.assign({{options.baseM, "baseM"}, {options.baseN, "baseN"}, {options.baseK, "baseK"}});
     }},
    {"SetSingleShape", [](State& state, const Call& call) {
       Options& options = state.options;
       call.assign({{options.singleCoreM, "singleCoreM"}, {options.singleCoreN, "singleCoreN"}, {options.singleCoreK, "singleCoreK"}});
     }},
    {"SetBufferSpace", [](State& state, const Call& call) {
       Options& options = state.options;
       call.assign({{options.l1Size, "l1Size"}, {options.l0cSize, "l0cSize"}, {options.ubSize, "ubSize"}, {options.btSize, "btSize"}});
     }},
    {"SetAlignSplit", [](State& state, const Call& call) {
       state.options.alignM = call.number(0, "alignM").value_or(1);
       state.options.alignN = call.number(1, "alignN").value_or(1);
       state.options.alignK = call.number(2, "alignK").value_or(1);
     }},
    {"SetTraverse", [](State& state, const Call& call) { state.options.traverse = call.traverse(0); }},
    {"SetSparse", [](State& state, const Call& call) { state.options.sparse = call.flag(0, "sparse"); }},
    {"SetDequantType", [](State& state, const Call& call) {
       state.options.dequant = call.is(0, "TENSOR") ? Dequant::vector : call.named<Dequant>(0, "dequant");
     }},
    {"SetMadType", [](State& state, const Call& call) {
       state.options.hf32 = call.is(0, "HF32");
       state.options.mx = call.is(0, "MXMODE") ? std::optional(true) : std::nullopt;
     }},
    {"SetALayout", [](State& state, const Call& call) { state.options.aLayout = call.layout("aLayout"); }},
    {"SetBLayout", [](State& state, const Call& call) { state.options.bLayout = call.layout("bLayout"); }},
    {"SetCLayout", [](State& state, const Call& call) { state.options.cLayout = call.layout("cLayout"); }},
    {"SetBatchInfoForNormal", [](State& state, const Call& call) {
       call.assign({{state.options.batchA, "batchA"}, {state.options.batchB, "batchB"}});
     }},
    {"SetBatchNum", [](State& state, const Call& call) { state.options.batchNum = call.number(0, "batchNum").value_or(0); }},
});

/// The original shape stands in for a shape that was not set, and is dropped where it only repeats
/// it.
Partial<Request> requestOf(State state) {
  Options& options = state.options;
  const std::array originals{&options.orgM, &options.orgN, &options.orgKa};
  const auto isUnknown = [&](auto field) { return !state.request.has(field); };
  if (std::ranges::all_of(extentFields, isUnknown) && options.orgM > 0) options.setShape = false;
  for (std::size_t index = 0; index < originals.size(); ++index) {
    Options::OptionalSize& original = *originals[index];
    if (isUnknown(extentFields[index]) && original > 0)
      state.request.set(extentFields[index], *original);
    if (original == state.request.value().*extentFields[index]) original.reset();
  }
  if (options.orgKb == state.request->k) options.orgKb.reset();
  if (state.hasBias) state.request.set(&Request::bias, state.bias);
  if (options != Options{}) state.request.set(&Request::options, options);
  return state.request;
}

}  // namespace

void TilerCalls::mention(std::string_view name) {
  static constexpr auto classes =
      nameList("MultiCoreMatmulTiling", "MatmulApiTiling", "BatchMatmulTiling");
  const auto found = std::ranges::find(classes, name);
  if (found == classes.end()) return;
  endRequest();
  state_ = {.options = {.api = static_cast<HostApi>(found - classes.begin())}};
}

void TilerCalls::call(std::string_view function, std::span<const Value> arguments) {
  if (function == "GetTiling") return endRequest();
  if (function == "GetInstance" && !arguments.empty()) chip_ = findChip(arguments[0].name);
  const auto setter = std::ranges::find(setters, function, &Setter::name);
  if (setter == setters.end()) return;
  setter->apply(state_, {arguments, harvest_});
  changed_ = true;
}

void TilerCalls::endRequest() {
  if (!std::exchange(changed_, false)) return;
  Partial<Request> request = requestOf(state_);
  if (request.empty()) return;
  if (chip_) request.set(&Request::chip, *chip_);
  requests_.push_back(request);
}

std::vector<Partial<Request>> TilerCalls::finish() && {
  endRequest();
  return std::move(requests_);
}

}  // namespace cubetile::importing
