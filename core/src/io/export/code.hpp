// A tiling as text or bytes. Only numbers and cubetile's own names go into the text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <cubetile/model/bulk.hpp>
#include <cubetile/model/case.hpp>

namespace cubetile::exporting {

/// A statement for each known field, in the order of the struct.
std::string hostCode(const Partial<CubeTiling>& fields, bool asSetters);

/// The vendor's compile-time tiler takes no steps or depths, so they are overwritten afterwards.
std::string staticTilingCode(const Request& request, const CubeTiling& tiling, Features features);

std::string catlassAliases(const TileShapes& shapes);
std::string wordDump(const CubeTiling& tiling);
Dense<std::uint8_t> structBytes(const CubeTiling& tiling);

/// For a POSIX shell. `tiling` is left out if it is null.
std::string commandLine(std::string_view verb, const Case& given, const Tiling* tiling);

}  // namespace cubetile::exporting
