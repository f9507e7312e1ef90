#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace spume::scene_file {

// As users spell them, in the order of WallKind, ProbeKind and Solid::open.
inline constexpr std::array<std::string_view, 2> wall_names{"free_slip", "no_slip"};
inline constexpr std::array<std::string_view, 8> probe_kind_names{
    "height", "pressure", "velocity", "temperature", "front", "discharge", "force", "pose"};
inline constexpr std::array<std::string_view, 6> face_names{"x_min", "x_max", "y_min",
                                                            "y_max", "z_min", "z_max"};
inline constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};
inline constexpr std::array<std::string_view, 2> scheme_names{"explicit", "implicit"};
inline constexpr std::array<std::string_view, 3> shifting_names{"auto", "true", "false"};
inline constexpr std::array<std::string_view, 3> preconditioner_names{"auto", "jacobi", "multigrid"};
inline constexpr std::array<std::string_view, 3> product_names{"cusparse", "cusparse_csr", "own"};
inline constexpr std::array<std::string_view, 1> field_names{"velocity"};
inline constexpr std::array<std::string_view, 2> paddle_names{"piston", "flap"};
inline constexpr std::array<std::string_view, 2> wave_spectrum_names{"regular", "jonswap"};
inline constexpr std::array<std::string_view, 3> viscous_scheme_names{"auto", "explicit", "implicit"};
inline constexpr std::array<std::string_view, 2> frame_field_names{"shear_rate", "viscosity"};
inline constexpr std::array<std::string_view, 5> rheology_names{"power_law", "bingham", "herschel_bulkley",
                                                                "carreau_yasuda", "cross"};

inline constexpr std::array<std::string_view, 9> true_words{"true", "True", "TRUE", "yes", "Yes",
                                                            "YES",  "on",   "On",   "ON"};
inline constexpr std::array<std::string_view, 9> false_words{"false", "False", "FALSE", "no", "No",
                                                             "NO",    "off",   "Off",   "OFF"};

// In the order of Floating::locked. A 2D scene has no use for the empty ones.
constexpr std::array<std::string_view, 6> freedom_names(int dimensions) {
    if (dimensions == 2) return {"x", "y", "", "", "", "angle"};
    return {"x", "y", "z", "roll", "pitch", "yaw"};
}

struct Range {
    double min = 0;
    double max = 0;
    bool excludes_min = false;
};

// A key that users may expect here, and why it cannot be had.
struct Refusal {
    std::string_view name;
    std::string_view reason;
};

enum class Need {
    optional,
    required,
    one_of,  // a section has exactly one of the keys so marked
};

// A template only so that keys and types can hold each other.
template <class Value>
struct KeyOf {
    std::string_view name;
    Value type;
    std::string_view meaning;  // for an editor to show
    Need need = Need::optional;
};

// What a value of a scene file may be, as plain data.
struct Type {
    enum class Kind {
        number,
        integer,
        flag,
        name,
        choice,
        formula,  // in the coordinates
        flow,     // a formula in the coordinates and t
        signal,   // a formula in t, or a section of `keys`
        text,
        tuple,    // exactly `count` items
        list,     // at most `count` items
        named,    // at most `count` items, each under a name that the user picks
        section,  // `keys`
    };

    Kind kind = Kind::number;
    Range range{};
    std::size_t count = 0;
    std::vector<Type> item{};  // the one type of a tuple's, list's or named map's items
    std::vector<std::string_view> choices{};
    std::vector<KeyOf<Type>> keys{};
    std::vector<Refusal> refusals{};
};

using Key = KeyOf<Type>;

// The keys that decide how the others are read: `version` and `dimensions`.
std::vector<Key> leading_keys();

// From `materials` to `probes`.
std::vector<Key> content_keys(int dimensions);

// Every key of a scene file.
Type scene_type(int dimensions);

}  // namespace spume::scene_file
