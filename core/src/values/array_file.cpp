#include "values/array_file.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace cubetile::values {
namespace {

constexpr std::string_view numpyMagic = "\x93NUMPY";

std::vector<Size> numbersIn(std::string_view text) {
  std::vector<Size> numbers;
  for (const char* at = text.data(); at < text.data() + text.size(); ++at) {
    Size number = 0;
    const auto [next, error] = std::from_chars(at, text.data() + text.size(), number);
    if (error == std::errc{}) numbers.push_back(number);
    if (next != at) at = next - 1;
  }
  return numbers;
}

struct NumpyFile {
  std::string_view type;  ///< such as "<f2"
  bool fortranOrder = false;
  std::vector<Size> dimensions{};
  ByteView data{};

  Size elementBytes() const {
    const std::vector<Size> numbers = numbersIn(type);
    return numbers.empty() ? 0 : std::clamp<Size>(numbers.front(), 0, saturatedSize);
  }
  Size bytes() const {
    Size total = elementBytes();
    for (const Size dimension : dimensions)
      total = saturatingProduct(total, std::max<Size>(dimension, 0));
    return total;
  }
};

/// What stands between the next `open` after `key` and the following `close`.
std::optional<std::string_view> entry(std::string_view header, std::string_view key, char open,
                                      char close) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t start = header.find(open, colon);
  if (start == std::string_view::npos) return std::nullopt;
  const std::size_t end = header.find(close, start + 1);
  if (end == std::string_view::npos) return std::nullopt;
  return header.substr(start + 1, end - start - 1);
}

/// After the magic come two bytes of version, the header's length, and a Python dictionary.
std::optional<NumpyFile> parseNumpy(ByteView file, std::string_view text) {
  constexpr std::size_t lengthAt = 8;
  if (file.size() < lengthAt + 4) return std::nullopt;
  const std::size_t lengthBytes = text[numpyMagic.size()] == 1 ? 2 : 4;
  const std::size_t length = loadCode(&file[lengthAt], 8 * static_cast<Size>(lengthBytes), 0);
  const std::size_t start = lengthAt + lengthBytes;
  if (length > file.size() - start) return std::nullopt;
  const std::string_view header = text.substr(start, length);
  const auto type = entry(header, "descr", '\'', '\'');
  const auto dimensions = entry(header, "shape", '(', ')');
  if (!type || type->size() < 3 || !dimensions) return std::nullopt;
  return NumpyFile{*type, header.find("True") != std::string_view::npos, numbersIn(*dimensions),
                   file.subspan(start + length)};
}

/// NumPy has few of these types, so unsigned integers and plain bytes may stand for any.
bool suits(std::string_view type, const ArrayShape& shape) {
  if (type.front() == '>') return false;
  type.remove_prefix(1);
  const Size bits = shape.addressing.elementBits();
  if (type.front() == 'u' || type.front() == 'V') return true;
  if (type.substr(1) != std::to_string(ceilDiv(bits, 8))) return false;
  const bool isIeee = shape.dtype == Dtype::fp32 || shape.dtype == Dtype::fp16;
  // A type that NumPy lacks is often viewed as signed integers.
  return type.front() == 'f' ? isIeee || bits == 8 : type.front() == 'i' && !isIeee;
}

std::string joined(const std::vector<Size>& dimensions) {
  std::string text;
  for (const Size dimension : dimensions)
    text.append(text.empty() ? "" : " x ").append(std::to_string(dimension));
  return text;
}

}  // namespace

std::vector<Size> dimensionsOf(const ArrayShape& shape) {
  std::vector<Size> dimensions = shape.dimensions;
  if (shape.items > 1) dimensions.insert(dimensions.begin(), shape.items);
  return dimensions;
}

std::string_view typeNameOf(const ArrayShape& shape) {
  return shape.addressing.elementBits() == 8 * dequantWordBytes ? "uint64" : nameOf(shape.dtype);
}

ByteView arrayIn(ByteView file, const ArrayShape& shape, std::string_view field,
                 Dense<std::uint8_t>& storage) {
  const auto refusal = [&](const Message& message) {
    return Error(ErrorCode::badInput, message, {std::string(field)});
  };
  const std::vector<Size> wanted = dimensionsOf(shape);
  const auto sized = [&](ByteView data) {
    if (std::ssize(data) == shape.bytes()) return data;
    throw refusal(Message("run.file-size", shape.bytes(), data.size(), joined(wanted),
                          typeNameOf(shape), shape.format));
  };
  const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
  if (!text.starts_with(numpyMagic)) return sized(file);

  const std::optional<NumpyFile> numpy = parseNumpy(file, text);
  if (!numpy) throw refusal(Message("run.npy-header"));
  if (!suits(numpy->type, shape))
    throw refusal(Message("run.npy-type", numpy->type, typeNameOf(shape)));
  const ByteView data = sized(numpy->data);
  if (numpy->bytes() != std::ssize(data)) throw refusal(Message("run.npy-header"));
  const std::vector<Size>& has = numpy->dimensions;
  if (std::ranges::count(has, 1) + 1 >= std::ssize(has)) return data;

  // Only a plain matrix has a shape to compare. Fractals and packed types are saved in many.
  const Size bits = shape.addressing.elementBits();
  const bool comparable = has.size() == 2 && wanted.size() == 2 && isPlain(shape.format) &&
                          8 * numpy->elementBytes() == bits;
  if (!comparable) {
    if (numpy->fortranOrder) throw refusal(Message("run.npy-order"));
    return data;
  }
  // In Fortran order, the transpose of the stored matrix has the very bytes that are wanted.
  const bool isTranspose = has[0] == wanted[1] && has[1] == wanted[0] &&
                           (has != wanted || shape.format == Format::columnMajor);
  if (isTranspose && numpy->fortranOrder) return data;
  if (has != wanted) throw refusal(Message("run.npy-shape", joined(has), joined(wanted)));
  if (!numpy->fortranOrder) return data;
  const MutableBytes turned = allocate(storage, shape.bytes());
  Repack(formats::columnMajor(has[0], has[1], has[0]), formats::rowMajor(has[0], has[1], has[1]),
         bits)(data, 0, turned, 0);
  return turned;
}

}  // namespace cubetile::values
