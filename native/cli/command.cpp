#include "command.hpp"

namespace cubetile::cli {

using enum Flag::Kind;

std::string Invocation::valueOf(std::string_view paths) const {
  for (const auto& [flag, values] : flags) {
    if (flag.paths == paths && !values.empty()) return values.back();
  }
  return {};
}

std::vector<Flag> withRequestFlags(std::vector<Flag> own) {
  own.insert(
      own.begin(),
      {
          {"input", caseSource, "",
           "A shape MxNxK, a file of any form that import reads, or - for standard input"},
          {"--shape", shape, "request.m request.n request.k",
           "MxNxK, for a file that gives none or another"},
          {"--chip", text, "request.chip", "Such as 910b2, Ascend310P3 or 950 (default 910b1)"},
          {"--dtype", text, "request.a.dtype request.b.dtype", "Type of A and B (default fp16)"},
          {"--dtype-b", text, "request.b.dtype", "Type of B, if it differs"},
          {"--dtype-c", text, "request.c.dtype", "Type of C (default: the usual one for A)"},
          {"--trans-a", toggle, "request.a.transpose", "A is stored transposed"},
          {"--trans-b", toggle, "request.b.transpose", "B is stored transposed"},
          {"--format-a", text, "request.a.format", "ND, NZ, ..."},
          {"--format-b", text, "request.b.format", "ND, NZ, ..."},
          {"--bias", text, "request.bias.dtype", "Add a bias of this type"},
          {"--mx", toggle, "request.options.mx", "A and B have MX scales"},
          {"--tiler", text, "request.tiler", "host (default), static or catlass"},
          {"--cores", value, "request.options.cores",
           "Cores to use (default: the chip's cube cores)"},
          {"--split-k", toggle, "request.options.splitK", "Allow K to be split over cores"},
          {"--option", assignments, "request.options", "Any option, as in template=NORM"},
          {"--request", assignments, "request", "Any other key of the request, as in c.format=NZ"},
      });
  return own;
}

std::vector<Flag> withCaseFlags(std::vector<Flag> own) {
  own.insert(own.begin(),
             {
                 {"--set", assignments, "tiling",
                  "A field of the tiling, as in baseM=128 or l1=[128,256,256]"},
                 {"--features", list, "features", "Traits of the kernel, as in unitFlag,shuffleK"},
                 {"--cache", text, "cache", "cold (default), warm or rotateN"},
             });
  return withRequestFlags(std::move(own));
}

}  // namespace cubetile::cli
