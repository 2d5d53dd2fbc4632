#pragma once

#include <string>

#include <cubetile/model/arithmetic.hpp>
#include <cubetile/model/bulk.hpp>
#include <cubetile/model/error.hpp>

namespace cubetile::cli {

inline constexpr Size longestFileBytes = gibibyte;

/// The error for a file that the last system call failed to open or read.
Error unreadable(const std::string& path);

/// The bytes of a file, or of standard input for "-". Throws an `Error` that names the file.
std::string readFile(const std::string& path, Size mostBytes = longestFileBytes);

/// Writes a whole file or leaves the old one as it was; "-" is standard output.
void writeFile(const std::string& path, ByteView bytes);

}  // namespace cubetile::cli
