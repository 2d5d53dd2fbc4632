#include "support/data.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "io/read.hpp"

namespace cubetile::test {

std::string dataPath(std::string_view name) {
  return std::string(CUBETILE_TEST_DATA "/").append(name);
}

std::string fileContents(std::string_view name) {
  const std::ifstream file(dataPath(name), std::ios::binary);
  if (!file) throw std::runtime_error("no test data at " + dataPath(name));
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

std::vector<Document> documents(std::string_view name) {
  std::istringstream lines(fileContents(name));
  std::vector<Document> all;
  for (std::string line; std::getline(lines, line);) all.emplace_back(line);
  return all;
}

Case caseOf(const Document& document) { return readArgument<Case>(document.root()); }

Case caseOf(std::string_view json, std::string_view amendments) {
  Document document(json);
  std::istringstream words{std::string(amendments)};
  for (std::string word; words >> word;) {
    document.setTyped(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
  }
  return caseOf(document);
}

std::vector<Request> workloads() {
  std::vector<Request> requests;
  for (const Document& line : documents("workloads.jsonl"))
    requests.push_back(caseOf(line).request);
  return requests;
}

}  // namespace cubetile::test
