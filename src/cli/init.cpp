#include <fmt/core.h>

#include "cli/axis_option.hpp"
#include "cli/commands.hpp"
#include "core/document.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "scene/limits.hpp"
#include "scene/starter.hpp"

namespace populace::cli {
namespace {

namespace fs = std::filesystem;

/// The path as one argument of a shell's command.
std::string shell_word(const std::string& path) {
  std::string word = path.starts_with('-') ? "./" + path : path;
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  if (word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

void check_output(const fs::path& path, bool is_schema) {
  if (!path.has_filename()) {
    throw InputError("--output: expected a file's name, found " + quote(path.string()));
  }
  std::error_code unreadable;  // Writing reports it.
  if (fs::exists(fs::symlink_status(path, unreadable))) {
    throw InputError({path.string()}, "this exists already; remove it, or choose a name with -o");
  }
  if (!is_schema && syntax_of(path) == Syntax::json) {
    throw InputError({path.string()}, "init writes YAML; end the name with .yaml");
  }
}

int init(const Arguments& arguments) {
  const bool is_schema = arguments.has("--schema");
  const std::optional<std::string> mesh = arguments.text("MESH");
  if (is_schema && mesh) throw InputError("--schema takes no mesh; leave out " + quote(*mesh));
  const scene::KnownAboutMesh known{
      read_axis(arguments, "--up"),
      arguments.number("--scale", scene::scales.min, scene::scales.max)};
  if (!mesh && (known.up || known.scale))
    throw InputError("--up and --scale need a mesh; name one");
  const fs::path path = arguments.text("--output").value_or(is_schema ? "-" : "scene.yaml");
  if (path != "-") check_output(path, is_schema);

  Warnings warnings;
  const std::string text =
      mesh ? scene::fitted_scene(*mesh, path.parent_path(), warnings, known)
           : std::string(is_schema ? scene::scene_schema() : scene::starter_scene());
  print_warnings(warnings);
  if (path == "-") {
    fmt::print("{}", text);
    return exit_done;
  }
  if (path.has_parent_path()) make_folder(path.parent_path());
  write_file(path, text);
  fmt::print("Wrote {}\n", printable(path.string()));
  if (!is_schema) {
    fmt::print("Next: populace run {} -o out --frames 4 --write rgb,coco,yolo,preview,plan\n",
               printable(shell_word(path.string())));
  }
  return exit_done;
}

}  // namespace

Command init_command() {
  return {"init",
          "Write a commented scene to start from",
          "populace init hall.glb",
          {{"MESH", "", "A mesh to fit the scene to"},
           axis_option("--up", "The mesh's up axis. Default: what the file states, or a guess"),
           {"--scale", "METRES",
            "The mesh's unit: 0.01 for centimetres. Default: what the file states, or 1"},
           {"-o,--output", "FILE", "The file to write (default scene.yaml), or - to print it"},
           {"--schema", "", "Print the JSON Schema of scene files instead"}},
          init};
}

}  // namespace populace::cli
