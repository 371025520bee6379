#include "bodies/recent_figures.hpp"

namespace populace::bodies {
namespace {

/// About 150 MB: some sixty MakeHuman figures.
constexpr std::size_t most_vertices = 1'500'000;
constexpr std::size_t most_figures = 256;

}  // namespace

std::shared_ptr<const Figure> RecentFigures::find(const Record& record) {
  const std::scoped_lock lock(mutex_);
  const auto found = kept_.find(record);
  return found == kept_.end() ? nullptr : found->second;
}

void RecentFigures::keep(const Record& record, std::shared_ptr<const Figure> figure) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(kept_, [](const auto& entry) { return entry.first.expired(); });
  std::size_t vertices = 0;
  for (const auto& entry : kept_) vertices += entry.second->mesh.positions.size();
  if (vertices < most_vertices && kept_.size() < most_figures) kept_[record] = std::move(figure);
}

}  // namespace populace::bodies
