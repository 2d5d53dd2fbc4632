// A command is data: its flags say where in a case their values go, so the command line, a JSON
// file and the npm package all pass through the one reader.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <cubetile/io/wording.hpp>

namespace cubetile::cli {

enum class ExitStatus : std::uint8_t {
  ok = 0,
  failed = 1,   ///< a tiling is invalid, refused or computes wrongly
  badInput = 2  ///< the input cannot be understood
};

struct Flag {
  enum class Kind : std::uint8_t {
    toggle,       ///< sets `path` to true
    value,        ///< JSON if it parses as such, else a string
    text,         ///< always a string
    list,         ///< strings separated by commas
    file,         ///< the bytes of a file, or of standard input for "-"
    assignments,  ///< NAME=VALUE, any number of times, for keys under `path`
    shape,        ///< MxNxK, for the three paths
    caseSource,   ///< a shape MxNxK or a file, which the other flags then amend
  };

  std::string_view names;  ///< "--chip" or "-o,--out"; without dashes, a positional argument
  Kind kind;
  std::string_view paths;  ///< "request.chip"; several are separated by spaces
  std::string_view help;
};

struct GivenFlag {
  Flag flag;
  std::vector<std::string> values;
};

enum class OutputStyle : std::uint8_t { people, json, jsonLines };

/// What the user typed.
struct Invocation {
  std::vector<GivenFlag> flags;
  OutputStyle style = OutputStyle::people;
  Language language = Language::en;

  /// What was last given for the flag with these `paths`, or nothing. The name of a file to write
  /// comes from here, so that a case that is read cannot choose it.
  std::string valueOf(std::string_view paths) const;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view examples;
  std::vector<Flag> flags;
  ExitStatus (*run)(const Invocation&);
};

/// The flags that describe a request, followed by `own`.
std::vector<Flag> withRequestFlags(std::vector<Flag> own = {});

/// The flags that describe a request, a tiling, features and the cache, followed by `own`.
std::vector<Flag> withCaseFlags(std::vector<Flag> own = {});

}  // namespace cubetile::cli
