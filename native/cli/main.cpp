#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>

#include "answer.hpp"
#include "commands.hpp"

namespace cubetile::cli {
namespace {

constexpr auto overview = R"(Computes, checks and simulates matmul tilings for Ascend NPUs.)";
constexpr auto footer = R"(Examples:
  cubetile tile 4096x11008x4096 --chip 910b2 --dtype bf16 --trans-b
  cubetile check case.json
  cubetile search 4096x11008x4096 --chip 950 --json

The npm package adds `cubetile serve`, which opens the playground.

Exit status: 0 all is well; 1 a tiling is invalid, refused or computes wrongly;
2 the input cannot be understood.)";

CLI::Option* addFlag(CLI::App& parser, const Flag& flag) {
  const std::string names(flag.names);
  const std::string help(flag.help);
  if (flag.kind == Flag::Kind::toggle) return parser.add_flag(names)->description(help);
  CLI::Option* option = parser.add_option(names)->description(help);
  if (flag.kind == Flag::Kind::assignments) return option->type_name("NAME=VALUE")->take_all();
  return names.starts_with('-')
             ? option->type_name(flag.kind == Flag::Kind::file ? "FILE" : "VALUE")->take_last()
             : option;
}

/// A command's parser, which knows afterwards what was typed.
class CommandParser {
public:
  CommandParser(CLI::App& app, Command command)
      : command_(std::move(command)),
        parser_(app.add_subcommand(std::string(command_.name), std::string(command_.summary))) {
    parser_->footer("Examples:\n" + std::string(command_.examples));
    for (const Flag& flag : command_.flags) options_.push_back(addFlag(*parser_, flag));
    parser_->add_flag("--json", "Print one JSON result");
    parser_->add_flag("--jsonl", "Read a case a line, print a result a line")->excludes("--json");
    parser_->add_option("--lang", "Language of messages: en or zh")
        ->check(CLI::IsMember({"en", "zh"}, CLI::ignore_case))
        ->type_name("");
  }

  bool chosen() const { return parser_->parsed(); }

  ExitStatus run() const {
    const Invocation typed = invocation();
    const Reply reply(typed.style, typed.language, {});
    try {
      return command_.run(typed);
    } catch (const Error& error) {
      return reply.fail(error);
    } catch (const std::bad_alloc&) {
      return reply.fail(outOfMemory());
    }
  }

private:
  Invocation invocation() const {
    Invocation typed;
    for (std::size_t index = 0; index < options_.size(); ++index) {
      typed.flags.push_back({command_.flags[index], options_[index]->results()});
    }
    if (parser_->count("--json") > 0) typed.style = OutputStyle::json;
    if (parser_->count("--jsonl") > 0) typed.style = OutputStyle::jsonLines;
    for (const std::string& name : parser_->get_option("--lang")->results()) {
      typed.language = parseName<Language>(name).value_or(Language::en);
    }
    return typed;
  }

  Command command_;
  CLI::App* parser_;
  std::vector<const CLI::Option*> options_;
};

ExitStatus run(int count, const char* const* arguments) {
  CLI::App app(overview, "cubetile");
  app.set_version_flag("--version", CUBETILE_VERSION);
  app.get_formatter()->enable_footer_formatting(false);
  std::vector<CommandParser> commands;
  for (Command& command : allCommands()) commands.emplace_back(app, std::move(command));
  app.footer(footer)->require_subcommand(0, 1);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitStatus::ok : ExitStatus::badInput;
  }
  for (const CommandParser& command : commands) {
    if (command.chosen()) return command.run();
  }
  std::fputs(app.help().c_str(), stderr);
  return ExitStatus::badInput;
}

}  // namespace
}  // namespace cubetile::cli

int main(int count, char** arguments) try {
  using cubetile::cli::ExitStatus;
  ExitStatus status = cubetile::cli::run(count, arguments);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    std::perror("cubetile: standard output");
    status = ExitStatus::badInput;
  }
  return static_cast<int>(status);
} catch (const std::exception& error) {
  std::fprintf(stderr, "cubetile: %s\n", error.what());
  return static_cast<int>(cubetile::cli::ExitStatus::badInput);
}
