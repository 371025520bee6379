#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/field.hpp"

namespace populace::studio {

struct Reply {
  std::string body;
  std::string media_type = "application/json";
  int status = 200;
};

/// What the page may ask for. Handlers run on several threads at once. One that throws InputError
/// answers 400, and any other exception 500, with {"error"} and where known "file", "line",
/// "column".
class Routes {
 public:
  /// Its argument is the request's JSON body, or for GET a map of the query's texts.
  using Handler = std::function<Reply(const Field& request)>;
  using Query = std::multimap<std::string, std::string>;

  /// `path` is literal, such as "/api/file".
  void get(const std::string& path, Handler handler) { gets_[path] = std::move(handler); }
  void post(const std::string& path, Handler handler) { posts_[path] = std::move(handler); }

  [[nodiscard]] Reply answer_get(const std::string& path, const Query& query) const;
  [[nodiscard]] Reply answer_post(const std::string& path, std::string_view body) const;

 private:
  std::map<std::string, Handler> gets_;
  std::map<std::string, Handler> posts_;
};

Reply error_reply(int status, std::string_view message);

}  // namespace populace::studio
