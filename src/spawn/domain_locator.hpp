#pragma once

#include "spawn/locator.hpp"
#include "spawn/place_picker.hpp"

namespace populace::spawn {

/// The four domains, with their spread. Queues have a locator of their own.
class DomainLocator final : public Locator {
 public:
  using Locator::Locator;

  /// `random` is the population's stream in this frame.
  void start(const Random& random);

  [[nodiscard]] std::optional<std::uint64_t> places() const override {
    return work_.population->places;
  }
  [[nodiscard]] double area() const override;
  void expect(std::uint64_t requests) override;
  [[nodiscard]] Verdict why_closed(std::uint64_t ordinal) const override;
  [[nodiscard]] bool has_own_places() const override;
  Verdict locate(const Attempt& attempt, Candidate& candidate) override;
  void foresee(const Random& attempt) const override;
  void take(const Candidate& candidate) override;

 private:
  /// A point that has not been put on the ground yet.
  struct Proposal {
    Vec3 point{0};  ///< Its height matters on a navmesh and on a grid's levels.
    PlacePicker::Offer offer{};
    bool has_spread = false;
  };

  Verdict find_site(std::uint64_t ordinal, Random& random, Proposal& proposal, Site& site);
  /// A spline also tells `site` where on it the point is.
  Proposal propose(const scene::SurfaceDomain& surface, Random& random, Site& site) const;
  Proposal propose(const scene::GridDomain& grid, Random& random, Site& site) const;
  Proposal propose(const scene::SplineDomain& spline, Random& random, Site& site) const;
  Proposal propose(const scene::NavmeshDomain& navmesh, Random& random, Site& site) const;
  Verdict land(Random& random, const Proposal& proposal, Site& site);
  [[nodiscard]] double clearance_of(const Vec2& point) const;

  PlacePicker places_;
  Random noise_{0};
  std::uint64_t requests_ = 0;
  std::uint64_t ordinal_ = 0;
  double last_height_ = 0;
  int starved_in_a_row_ = 0;
  // For blue noise:
  double usual_gap_ = 0;
  std::vector<Vec2> taken_;
  NeighbourGrid taken_grid_;
};

/// Fills in a site on a spline, and returns its point in plan. A lane counts only where there are
/// any.
Vec2 visit_path(const world::Population& population, double along, std::uint64_t lane,
                double offset, Site& site);

}  // namespace populace::spawn
