#include "spawn/ledger.hpp"

#include "core/rotation.hpp"

namespace populace::spawn {

OrientedBox box_of(const Placement& placement) {
  return {to_vec3(placement.bounds_center), to_matrix(placement.rotation),
          to_vec3(placement.bounds_half_extents)};
}

Placement& Ledger::add(const Placement& record, const Candidate& candidate) {
  const Thing& thing = *candidate.thing;
  shapes.push_back(thing.entry->shape);
  Placement& placement = frame->placements.emplace_back(record);
  placement.position = to_array(candidate.position);
  placement.rotation = to_quaternion(candidate.box.axes);
  placement.scale = candidate.scale;
  placement.contact = to_array(candidate.site.contact);
  placement.bounds_center = to_array(candidate.box.center);
  placement.bounds_half_extents = to_array(candidate.box.half);
  placement.along = candidate.site.along;
  placement.lane = candidate.site.lane;
  placement.supported_by = candidate.supported_by;
  placement.socket = candidate.socket;
  if (thing.body) placement.person = thing.body->record;
  return placement;
}

void Ledger::shrink_to(std::uint32_t size) {
  shapes.resize(size);
  lineages.resize(size);
  frame->placements.resize(size);
}

bool Ledger::carries(Link other, Link supporter) const {
  while (supporter != other && supporter.kind == Link::Kind::placement) {
    supporter = (*this)[supporter.value - 1].supported_by;
  }
  return supporter == other;
}

}  // namespace populace::spawn
