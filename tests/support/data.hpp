// The files of tests/data, as cases.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <cubetile/model/case.hpp>

#include "io/document.hpp"

namespace cubetile::test {

std::string dataPath(std::string_view name);
std::string fileContents(std::string_view name);

/// One document for each line of a JSON Lines file.
std::vector<Document> documents(std::string_view name);

Case caseOf(const Document& document);

/// `amendments` are assignments such as "tiling.baseM=64 request.k=80".
Case caseOf(std::string_view json, std::string_view amendments = {});

/// The requests of workloads.jsonl.
std::vector<Request> workloads();

}  // namespace cubetile::test
