#include <cubetile/layout/formats.hpp>
#include <cubetile/layout/repack.hpp>
#include <cubetile/model/limits.hpp>
#include <cubetile/verbs/convert.hpp>

#include "layout/arguments.hpp"
#include "model/nearest_name.hpp"
#include "model/range.hpp"

namespace cubetile {
namespace {

/// One matrix as a file holds it.
struct Storage {
  Layout layout;
  Size bytes = 0;
};

Layout layoutCalled(std::string_view name, const ConvertSettings& settings) {
  if (const auto format = parseName<Format>(name)) {
    return formats::stored(*format, settings.dtype, settings.rows, settings.columns);
  }
  if (name.find_first_of("(:") == std::string_view::npos) {
    throw Error(ErrorCode::badInput,
                Message("input.unknown-name", name, nearestName(name, enumNames<Format>)));
  }
  const algebra::Expression expression = algebra::evaluate(name);
  if (bitsOf(expression.dtype.value_or(settings.dtype)) != bitsOf(settings.dtype)) {
    throw Error(ErrorCode::badInput,
                Message("convert.width", bitsOf(*expression.dtype), settings.dtype));
  }
  return layoutOf(expression);
}

/// Elements up to the end of the last row or piece, with the padding that follows its last element.
Size storedElements(const Layout& layout) {
  Size elements = cosize(layout);
  for (const auto [extent, stride] : layout.leaves()) {
    elements = std::max(elements, saturatingProduct(extent, stride));
  }
  return std::min(elements, saturatedSize);
}

Storage storageOf(const char* field, std::string_view name, const ConvertSettings& settings) try {
  const Layout layout = layoutCalled(name, settings);
  const Size elements = storedElements(layout);
  const Size bytes = bytesOf(settings.dtype, elements);
  if (saturatingProduct(bytes, settings.batch) > limits::longestConversionBytes) {
    throw Error(ErrorCode::tooLarge,
                Message("convert.too-large", Bytes{limits::longestConversionBytes}));
  }
  if (size(filter(layout)) < size(layout) || !gapsOf(layout)) {
    throw Error(ErrorCode::badInput, Message("convert.shared-offsets"));
  }
  return {layout, bytes};
} catch (const Error& error) {
  throw Error(error.code(), error.message(), {field, error.place().column});
}

}  // namespace

ConvertResult convert(const ConvertSettings& settings) {
  requireRange("rows", settings.rows, 1, limits::largestField);
  requireRange("columns", settings.columns, 1, limits::largestField);
  requireRange("batch", settings.batch, 1, limits::largestField);
  const Format usualSource = parseName<Format>(settings.to) == Format::nd ? Format::nz : Format::nd;
  const std::string from = settings.from.value_or(std::string(nameOf(usualSource)));
  const Storage source = storageOf("from", from, settings);
  const Storage target = storageOf("to", settings.to, settings);
  if (std::ssize(settings.content) != source.bytes * settings.batch) {
    throw Error(
        ErrorCode::badInput,
        Message("convert.size", settings.batch, settings.rows, settings.columns, settings.dtype,
                from, source.bytes * settings.batch, settings.content.size()),
        {"content"});
  }

  const Repack repack(source.layout, target.layout, bitsOf(settings.dtype), settings.rows,
                      settings.columns);
  ConvertResult result{Dense<std::uint8_t>(static_cast<std::size_t>(target.bytes * settings.batch)),
                       printed(source.layout), printed(target.layout)};
  const auto start = [&](const Storage& storage, Size item) {
    return item * storage.bytes * 8 / bitsOf(settings.dtype);
  };
  const auto bytes = std::as_writable_bytes(std::span(result.content));
  for (Size item = 0; item < settings.batch; ++item) {
    repack(settings.content, start(source, item), bytes, start(target, item));
  }
  return result;
}

}  // namespace cubetile
