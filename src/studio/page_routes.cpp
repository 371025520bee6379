#include "studio/page_routes.hpp"

#include <fmt/core.h>

namespace populace::embedded {
std::string_view studio_document();
std::string_view studio_script();
std::string_view studio_style();
}  // namespace populace::embedded

namespace populace::studio {

void add_page_routes(Routes& routes, const std::string& token) {
  const auto add = [&](const char* path, std::string_view bytes, const std::string& type) {
    routes.get(path, [reply = Reply{std::string(bytes), type + "; charset=utf-8"}](const Field&) {
      return reply;
    });
  };
  add("/", fmt::format(fmt::runtime(embedded::studio_document()), fmt::arg("token", token)),
      "text/html");
  add("/main.js", embedded::studio_script(), "text/javascript");
  add("/main.css", embedded::studio_style(), "text/css");
}

}  // namespace populace::studio
