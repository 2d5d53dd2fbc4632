#include "files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include <cubetile/model/error.hpp>

namespace cubetile::cli {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

Error systemError(std::string_view id, const std::string& path) {
  return {ErrorCode::badInput, Message(id, std::generic_category().message(errno)), {path}};
}

bool writeAll(std::FILE* file, ByteView bytes) {
  return file != nullptr &&
         (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
         std::fflush(file) == 0;
}

}  // namespace

Error unreadable(const std::string& path) { return systemError("file.unreadable", path); }

std::string readFile(const std::string& path, Size mostBytes) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : opened.get();
  if (file == nullptr) throw unreadable(path);
  const auto requireRoom = [&](std::uintmax_t bytes) {
    if (std::cmp_less_equal(bytes, mostBytes)) return;
    throw Error(ErrorCode::tooLarge, Message("file.too-long", Bytes{mostBytes}), {path});
  };

  std::string contents;
  std::error_code notAFile;
  if (const auto bytes = fs::file_size(path, notAFile); !notAFile) {
    requireRoom(bytes);
    contents.reserve(static_cast<std::size_t>(bytes));
  }
  std::array<char, 16 * kibibyte> piece{};
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(piece.data(), 1, piece.size(), file);
    if (std::ferror(file) != 0) throw unreadable(path);
    requireRoom(contents.size() + count);
    contents.append(piece.data(), count);
  }
  return contents;
}

void writeFile(const std::string& path, ByteView bytes) {
  std::error_code absent;
  if (path == "-" ||
      fs::is_other(fs::status(path, absent))) {  // a pipe or device cannot be replaced
    const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "wb"));
    if (!writeAll(path == "-" ? stdout : opened.get(), bytes))
      throw systemError("file.unwritable", path);
    return;
  }
  const std::string target = fs::exists(path, absent) ? fs::canonical(path).string() : path;
  const std::string draft = target + ".part" + std::to_string(std::random_device()());
  if (!writeAll(File(std::fopen(draft.c_str(), "wbx")).get(), bytes) ||
      std::rename(draft.c_str(), target.c_str()) != 0) {
    const Error error = systemError("file.unwritable", path);
    std::remove(draft.c_str());
    throw Error(error);
  }
}

}  // namespace cubetile::cli
