#pragma once

#include <array>
#include <string_view>

// How presets spell the members of each enumeration, in its order.
namespace populace::people {

template <std::size_t count>
using Names = std::array<std::string_view, count>;

inline constexpr Names<4> distribution_names{"flat", "bell", "pyramid", "peak"};
inline constexpr Names<3> eyes_mode_names{"DONOTADD", "LOWPOLY", "HIGHPOLY"};
inline constexpr Names<2> strategy_names{"GRID", "RANDOM"};
inline constexpr Names<6> bodypart_names{"eyebrows", "eyelashes", "eyes",
                                         "hair",     "teeth",     "tongue"};
inline constexpr Names<8> slot_names{"head",  "full_body", "upper_body", "lower_body",
                                     "hands", "feet",      "underwear",  "accessories"};
inline constexpr Names<2> gender_names{"female", "male"};
inline constexpr Names<5> age_names{"baby", "child", "young", "middleage", "old"};
inline constexpr Names<3> race_names{"asian", "caucasian", "african"};

// What MPFB offers for keys that may hold any text.
inline constexpr Names<3> unit_names{"METER", "DECIMETER", "CENTIMETER"};
inline constexpr Names<3> meta_rig_action_names{"keep", "hide", "delete"};
inline constexpr Names<2> rigify_names{"rigify.human", "rigify.human_toes"};
inline constexpr Names<2> asset_material_names{"GAMEENGINE", "MAKESKIN"};
inline constexpr Names<3> eyes_material_names{"GAMEENGINE", "MAKESKIN", "PROCEDURAL_EYES"};
inline constexpr Names<5> skin_type_names{"GAMEENGINE", "MAKESKIN", "ENHANCED", "ENHANCED_SSS",
                                          "LAYERED"};

}  // namespace populace::people
