#include "studio/conditions_form.hpp"

#include <fmt/core.h>

#include "core/hash.hpp"
#include "core/json_writer.hpp"
#include "imagine/dialect.hpp"
#include "imagine/prompt.hpp"

namespace populace::studio {

imagine::Drawn read_rules(const Field& form) { return {RuleSet::load(form.get("rules").text())}; }

imagine::Settings read_settings(const Field& form, const imagine::Sampling& sampling) {
  const std::string& text = form.get("condition").text();
  imagine::Settings settings{.prompt = form.get("prompt").text(),
                             .source = imagine::Fixed{text},
                             .seed = form.get("seed").whole(0, imagine::largest_seed),
                             .runs = form.get("runs").whole(1, imagine::most_images),
                             .batch_size = form.get("batch_size").whole(1, imagine::most_images),
                             .sampling = sampling};
  settings.sampling.width = form.get("width").whole(1, imagine::longest_side);
  settings.sampling.height = form.get("height").whole(1, imagine::longest_side);
  settings.sampling.steps = form.get("steps").whole(1, imagine::most_steps);
  settings.sampling.guidance = form.get("guidance").number({0, imagine::most_guidance});
  if (!form.get("automatic").boolean()) return settings;

  const imagine::Drawn drawn = read_rules(form);
  if (form.get("dynamic").boolean()) {
    settings.source = drawn;
    settings.variety = imagine::Variety::unique;
  } else if (imagine::has_placeholder(settings.prompt) &&
             text == imagine::draw_condition(drawn, settings.seed).text) {
    settings.source = drawn;  // Not edited, so the records can give its traits.
  }
  return settings;
}

std::filesystem::path folder_for(const imagine::Settings& settings) {
  const auto* fixed = std::get_if<imagine::Fixed>(&settings.source);
  JsonWriter key;
  key.begin_list().value(settings.prompt).value(settings.batch_size);
  key.value(fixed ? fixed->text : std::get<imagine::Drawn>(settings.source).rules.text());
  key.value(settings.variety == imagine::Variety::unique);
  key.raw(imagine::body_of(settings.sampling, {})).end();
  return fmt::format("{}/{}-{}", gallery_folder, settings.seed, sha256(key.take()).substr(0, 8));
}

}  // namespace populace::studio
