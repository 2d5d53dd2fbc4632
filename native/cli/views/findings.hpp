// What the validator found, for people. Each view is empty if there is nothing to show.
#pragma once

#include <string>
#include <vector>

#include <cubetile/io/wording.hpp>
#include <cubetile/rules/buffers.hpp>
#include <cubetile/rules/finding.hpp>

namespace cubetile::cli {

/// Each finding with its rule, its arithmetic and its fixes.
std::string findingsView(const std::vector<Finding>& findings, Language language);

/// A bar for each buffer in use, and what is in it.
std::string bufferBars(const std::vector<BufferUse>& buffers, Language language);

/// An indented line for each message.
std::string linesOf(const std::vector<Message>& messages, Language language);

/// A heading, and a line for each assumption.
std::string assumptionsView(const std::vector<Message>& assumed, Language language);

}  // namespace cubetile::cli
