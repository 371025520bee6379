#include "bodies/makehuman_figures.hpp"

#include <numeric>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "bodies/articulation.hpp"
#include "bodies/measures.hpp"
#include "core/text.hpp"

namespace populace::bodies {
namespace {

/// The first vertices of the base mesh's markers at the knuckles of the index and little fingers.
constexpr std::array<std::array<std::size_t, 2>, 2> knuckle_markers = {
    {{13'974, 13'950}, {14'414, 14'390}}};

/// By BodyPiece.
constexpr std::array<std::string_view, 9> piece_names = {
    "eyebrows", "eyelashes", "eyes", "hair", "teeth", "tongue", "skin", "clothes", "hat"};

Vec3 marker_at(const RestBody& body, std::size_t first) {
  const auto corners = std::span(body.base).subspan(first, 8);
  return std::accumulate(corners.begin(), corners.end(), Vec3(0)) / 8.0;
}

/// For a rig whose names say nothing: the bones that start at the body's own joints.
StatedRoles roles_by_place(const RestBody& body) {
  using namespace keypoint;
  constexpr std::array<int, 12> places = {shoulder,  elbow,     wrist,    shoulder + 1,
                                          elbow + 1, wrist + 1, hip,      knee,
                                          ankle,     hip + 1,   knee + 1, ankle + 1};
  StatedRoles roles;
  roles[0] = body.bones.at(body.keypoints[nose].bone).name;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto distance = [&](const Bone& bone) {
      // A root that starts here is a handle for inverse kinematics.
      return bone.parent < 0 ? infinity
                             : glm::distance(bone.head, body.keypoints[places[i]].position);
    };
    roles[i + 1] = std::ranges::min_element(body.bones, {}, distance)->name;
  }
  return roles;
}

BoneMap anatomy_by_place(const RestBody& body, const std::vector<Joint>& joints) {
  try {
    return find_anatomy(joints, roles_by_place(body));
  } catch (const InputError&) {
    throw InputError(
        fmt::format("the rig {} cannot be posed: it needs a head, and a chain of three "
                    "bones for each arm and leg; use another, such as game_engine",
                    quote(body.rig)));
  }
}

BoneMap anatomy_of(const RestBody& body, const std::vector<Joint>& joints) {
  try {
    return find_anatomy(joints);
  } catch (const InputError&) {
    return anatomy_by_place(body, joints);
  }
}

std::string posing_rig(const makehuman::Library& library) {
  const auto rigs = library.entries(makehuman::Kind::rigs);
  if (rigs.empty()) {
    throw InputError("the library has no rig to pose people with; add MPFB's data folder");
  }
  const makehuman::Entry* usual = library.find(makehuman::Kind::rigs, BodyOptions().rig);
  return (usual != nullptr ? *usual : rigs.front()).name;
}

}  // namespace

std::vector<Joint> joints_of(const RestBody& body) {
  const int added = added_joints(body);
  std::vector<Joint> joints(added, Joint{"armature"});
  for (const Bone& bone : body.bones) {
    joints.push_back({bone.name, bone.parent + added, bone.head, bone.axes});
  }
  return joints;
}

MakeHumanFigures::MakeHumanFigures(BodyMaker bodies, const std::string& rig,
                                   const std::string& proxy)
    : bodies_(std::move(bodies)), is_rigged_(!rig.empty()) {
  options_.rig = is_rigged_ ? rig : posing_rig(bodies_.library());
  BodyOptions plain = options_;
  plain.looks = false;
  options_.proxy = proxy;
  const RestBody body = bodies_.make({}, plain);
  const std::vector<Joint> joints = joints_of(body);
  rigging_.anatomy = anatomy_of(body, joints);
  std::array<Mat3, 2>& hands = rigging_.hands.emplace();
  for (std::size_t side = 0; side < 2; ++side) {
    const Joint& wrist = joints[rigging_.anatomy.arms[side].end];
    const auto [index, little] = knuckle_markers[side];
    hands[side] = glm::transpose(wrist.rotation) *
                  hand_frame(wrist.position, marker_at(body, index), marker_at(body, little));
  }
}

Figure MakeHumanFigures::at_rest(const Person& person, bool sits) const {
  BodyOptions options = options_;
  options.sits = sits;
  RestBody body = bodies_.make(person, options);
  const int added = added_joints(body);
  Figure figure;
  figure.mesh = std::move(body.mesh);
  for (std::size_t part = 0; part < body.pieces.size(); ++part) {
    std::vector<std::string>& names = figure.mesh.parts[part].names;
    const std::string_view piece = piece_names.at(static_cast<std::size_t>(body.pieces[part]));
    if (names.back() != piece) names.emplace_back(piece);
  }
  figure.joints = figure.rest_joints = joints_of(body);
  figure.weights = std::move(body.weights);
  for (std::size_t i = 0; i < figure.keypoints.size(); ++i) {
    figure.keypoints[i].position = body.keypoints[i].position;
    figure.keypoints[i].joint = static_cast<std::uint16_t>(body.keypoints[i].bone + added);
  }
  figure.stature = body.stature;
  figure.plain_clothes = !body.added_clothes.empty();
  measure_depths(figure);
  return figure;
}

}  // namespace populace::bodies
