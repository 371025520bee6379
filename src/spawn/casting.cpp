#include "spawn/casting.hpp"

#include "bodies/figure_maker.hpp"
#include "bodies/wear.hpp"
#include "core/elementary.hpp"
#include "populace/person.hpp"
#include "scene/person_source.hpp"
#include "spawn/streams.hpp"

namespace populace::spawn {
namespace {

constexpr std::size_t most_bodies_kept = 256;
/// Some 300 MB of figures and their shapes.
constexpr std::size_t most_triangles_kept = 2'000'000;

}  // namespace

// Efraimidis and Spirakis, "Weighted random sampling with a reservoir", 2006.
void Casting::start(const world::Population& population, std::uint64_t seed, const Random& random) {
  population_ = &population;
  seed_ = seed;
  deck_.clear();
  if (!population.rules->unique) return;
  for (std::uint32_t asset = 0; asset < population.pool->entries.size(); ++asset) {
    const scene::Asset& source = *population.pool->entries[asset].source;
    const std::uint32_t cast = source.person ? source.person->cast : 0;
    const std::uint32_t copies = source.weight > 0 ? std::max(cast, 1U) : 0;
    Random keys = random.branch(for_asset).branch(source.name);
    for (std::uint32_t copy = 0; copy < copies; ++copy) {
      deck_.emplace_back(portable::log(1 - keys.unit()) * copies / source.weight,
                         Role{asset, cast > 0 ? std::optional(copy) : std::nullopt});
    }
  }
  std::ranges::stable_sort(deck_, {}, &std::pair<double, Role>::first);
}

std::optional<Role> Casting::draw_role(const Random& random) {
  if (!population_->rules->unique) return draw_role(*population_->pool, random);
  if (deck_.empty()) return std::nullopt;
  const Role role = deck_.back().second;
  deck_.pop_back();
  return role;
}

Role Casting::draw_role(const world::Pool& pool, const Random& random) {
  Random stream = random.branch(for_asset);
  return {static_cast<std::uint32_t>(pool.weights.draw(stream)), std::nullopt};
}

void Casting::cast(const world::Pool& pool, const Role& role, const Random& shared,
                   const Random& own, Thing& thing) {
  thing.asset = role.asset;
  thing.entry = &pool.entries[role.asset];
  thing.shape = thing.entry->shape;
  thing.scale = 1;
  thing.body.reset();
  if (thing.shape != nullptr) {
    Random stream = shared.branch(for_scale);
    thing.scale = thing.shape->scale.draw(stream);
    if (!thing.shape->base) thing.scaled_base.assign(thing.shape->stance, thing.scale);
  }
  if (thing.entry->people == nullptr) return;

  const scene::Asset& source = *thing.entry->source;
  const scene::PersonSource& person = *source.person;
  const bool is_instanced = population_->rules->representation == Representation::instanced;
  Random identity = own.branch(for_person);
  if (const std::uint32_t people = person.cast > 0 ? person.cast
                                   : is_instanced  ? person.variants
                                                   : 0) {
    const std::uint64_t member = role.cast_member.value_or(identity.below(people));
    identity = Random(seed_).branch(every_frame).branch(for_person).branch(pool.source->name);
    identity = identity.branch(source.name).branch(member);
  }
  const Random posing = (is_instanced ? identity : own).branch(for_pose);
  // 53 bits, which every reader of JSON keeps whole.
  embody(thing, identity.bits() >> 11U, thing.entry->figures->poses().draw(posing), {});
}

void Casting::seat(Thing& thing, double height) {
  // Down to a millimetre, so that like seats give one figure, whose feet are never underground.
  height = std::floor(height * 1000 + 1e-3) / 1000;
  if (thing.body->record->seat_height == height) return;
  embody(thing, thing.body->record->seed, {"sit"}, height);
}

void Casting::embody(Thing& thing, std::uint64_t seed, const bodies::DrawnPose& pose,
                     std::optional<double> seat_height) {
  const bool sinks = population_->rules->sink > 0;
  const auto make = [&] {
    auto record = std::make_shared<PlacedPerson>(PlacedPerson{
        thing.entry->people->draw(Seed(seed)), seed, std::string(pose.name), seat_height, 0});
    record->moment = pose.moment;
    record->wear = bodies::draw_wear(thing.entry->source->person->wear, seed);
    auto figure = thing.entry->figures->figure_of(record);
    record->stature = figure->stature;
    record->plain_clothes = figure->plain_clothes;
    return std::make_shared<const Body>(std::move(record), std::move(figure), sinks);
  };
  if (thing.entry->source->person->cast > 0 ||
      population_->rules->representation == Representation::instanced) {
    if (bodies_.size() >= most_bodies_kept || triangles_kept_ > most_triangles_kept) {
      bodies_.clear();
      triangles_kept_ = 0;
    }
    std::shared_ptr<const Body>& kept =
        bodies_[{thing.entry, seed, pose.name, pose.moment, seat_height, sinks}];
    if (!kept) {
      kept = make();
      triangles_kept_ += kept->figure->mesh.triangles.size();
    }
    thing.body = kept;
  } else {
    thing.body = make();
  }
  thing.shape = &thing.body->shape;
}

}  // namespace populace::spawn
