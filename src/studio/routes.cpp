#include "studio/routes.hpp"

#include "core/json_writer.hpp"
#include "core/text.hpp"

namespace populace::studio {
namespace {

Reply answer(const std::map<std::string, Routes::Handler>& handlers, const std::string& path,
             std::string_view request) {
  const auto handler = handlers.find(path);
  if (handler == handlers.end()) return error_reply(404, "there is nothing at " + quote(path));
  try {
    const Document document = parse_document(request, "request", Syntax::json);
    return handler->second(Field(document));
  } catch (const InputError& error) {
    const Location& where = error.location();
    JsonWriter json;
    json.begin_object().field("error", error.what()).field("file", where.file);
    json.field("line", where.line).field("column", where.column).end();
    return {.body = json.take(), .status = 400};
  } catch (const std::bad_alloc&) {
    return error_reply(500, "out of memory");
  } catch (const std::exception& error) {
    return error_reply(500, error.what());
  }
}

}  // namespace

Reply Routes::answer_get(const std::string& path, const Query& query) const {
  JsonWriter json;
  json.begin_object();
  for (const auto& [name, value] : query) json.field(name, value);
  return answer(gets_, path, json.end().take());
}

Reply Routes::answer_post(const std::string& path, std::string_view body) const {
  return answer(posts_, path, body);
}

Reply error_reply(int status, std::string_view message) {
  JsonWriter json;
  return {.body = json.begin_object().field("error", message).end().take(), .status = status};
}

}  // namespace populace::studio
