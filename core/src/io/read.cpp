#include "io/read.hpp"

#include <charconv>
#include <string>

namespace cubetile {
namespace {

Chip namedChip(const Node& node) {
  if (const auto chip = findChip(node.text())) return *chip;
  // Suggest in the style that was typed, with or without the brand.
  const std::size_t skipped = node.text().find_first_of("Aa") == 0 ? 0 : chipBrand.size();
  std::array<std::string_view, knownChips.size()> names;
  std::ranges::transform(knownChips, names.begin(),
                         [&](const Chip& chip) { return chip.name.substr(skipped); });
  failForName(node, names);
}

/// The side whose MX factor along K `key` names, if it names one.
std::optional<Side> scaleFactorSide(std::string_view key) {
  if (key == "scaleFactorKa") return Side::a;
  return key == "scaleFactorKb" ? std::optional(Side::b) : std::nullopt;
}

/// The CATLASS tiler's result spells a shape's extents one by one: m1, n1, k1, m0, n0, k0.
Size* spelledOutField(std::string_view key, Partial<TileShapes>& shapes) {
  if (key == "swizzleOffset") return &shapes.learn(shapes->swizzle).offset;
  if (key == "swizzleDirection") return &shapes.learn(shapes->swizzle).direction;
  const auto axis = parseName<Axis>(key.substr(0, 1));
  if (key.size() != 2 || !axis || (key[1] != '0' && key[1] != '1')) return nullptr;
  return &shapes.learn(key[1] == '1' ? shapes->l1 : shapes->l0)[*axis];
}

}  // namespace

void failForName(const Node& node, std::span<const std::string_view> names) {
  node.fail(Message("input.unknown-name", node.text(), nearestName(node.text(), names)));
}

Error outOfMemory() { return {ErrorCode::tooLarge, Message("input.out-of-memory")}; }

void requireLength(const Node& node, std::size_t length) {
  if (node.length() != length) node.fail(Message("input.length", length, node.length()));
}

std::size_t indexOfKey(const Node& member, std::string_view key,
                       std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, key);
  if (found == names.end()) member.fail(Message("input.unknown-key", nearestName(key, names)));
  return static_cast<std::size_t>(found - names.begin());
}

void read(const Node& node, Chip& chip) {
  if (!node.isObject()) {
    chip = namedChip(node);
    return;
  }
  auto overrides = readAs<ChipOverrides>(node);
  chip = namedChip(node.find("base").value_or(node));
  overrides.pairWith(
      [](std::optional<Size> replacement, Size& figure) { figure = replacement.value_or(figure); },
      chip);
  if (hasPairedVectorCores(chip.family)) chip.vectorCores = 2 * chip.cores;
}

void read(const Node& node, Features& features) {
  for (const Feature feature : readAs<std::vector<Feature>>(node)) features.add(feature);
}

void read(const Node& node, CacheState& cache) {
  constexpr std::string_view rotate = "rotate";
  const std::string_view name = node.text();
  if (sameName(name, "cold") || sameName(name, "warm")) {
    cache = {sameName(name, "cold") ? CacheState::Kind::cold : CacheState::Kind::warm};
    return;
  }
  const std::string_view digits = name.substr(std::min(rotate.size(), name.size()));
  const char* const end = digits.data() + digits.size();
  std::int32_t count = 0;
  if (!sameName(name.substr(0, rotate.size()), rotate) ||
      std::from_chars(digits.data(), end, count).ptr != end || count < 1) {
    node.fail(Message("input.cache", limits::largestField, name));
  }
  cache = {CacheState::Kind::rotating, count};
}

void read(const Node& node, DoubleBufferFlags& doubleBuffer) {
  constexpr std::size_t fewestFlags = 4;
  requireLength(node, std::clamp(node.length(), fewestFlags, doubleBuffer.flags.size()));
  for (std::size_t index = 0; index < node.length(); ++index) {
    doubleBuffer.flags[index] = node.element(index).boolean();
  }
}

void read(const Node& node, Request& request) {
  for (const std::string_view extent : nameList("m", "n", "k")) {
    if (const auto given = node.find(extent)) given->integer(1, limits::largestField);
  }
  readObject<Request>(node, request);
  requireWithinLimits(request);
}

void read(const Node& node, Partial<CubeTiling>& tiling) {
  std::optional<MxFactors> factors;
  node.forEachMember([&](std::string_view key, const Node& member) {
    const auto side = scaleFactorSide(key);
    if (!side) return readMember<CubeTiling>(key, member, tiling);
    // Members come in the order of their keys, so `mxTypePara` has been read by now.
    if (!factors) {
      factors =
          tiling.has(&CubeTiling::mxTypePara) ? MxFactors::unpack(tiling->mxTypePara) : MxFactors{};
    }
    factors->alongK[*side] = member.integer(0, MxFactors::largest);
  });
  if (factors) tiling.set(&CubeTiling::mxTypePara, factors->pack());
}

void read(const Node& node, Partial<TileShapes>& tiling) {
  Size scaleFactor = 0;
  node.forEachMember([&](std::string_view key, const Node& member) {
    if (Size* const field = spelledOutField(key, tiling)) {
      read(member, *field);
    } else if (scaleFactorSide(key)) {
      scaleFactor = std::max(scaleFactor, member.integer(1, MxFactors::largest));
    } else if (key != "tilingKey") {  // derived from the other fields
      readMember<TileShapes>(key, member, tiling);
    }
  });
  if (scaleFactor > 0 && !tiling->scaleL1K) {
    tiling.set(&TileShapes::scaleL1K, scaleFactor * tiling->l1.k);
  }
}

void read(const Node& node, PartialTiling& tiling) {
  const auto isGiven = [&](std::string_view key) { return node.find(key).has_value(); };
  if (isGiven("m1") || std::ranges::any_of(fieldNames<TileShapes>, isGiven)) {
    tiling = readAs<Partial<TileShapes>>(node);
  } else {
    tiling = readAs<Partial<CubeTiling>>(node);
  }
}

template <>
Request readArgument<Request>(const Node& top) {
  const auto request = top.find("request");
  if (!request) top.failForMissing("request");
  return readAs<Request>(*request);
}

}  // namespace cubetile
