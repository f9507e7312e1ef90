// The table of a scene file's keys. Checking, reading, saving, the schema and completion all walk it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "sim/core/message.hpp"
#include "sim/scene_file/entry.hpp"

namespace spume::scene_file {

// As users spell them, in the order of their enumerations.
inline constexpr std::array<std::string_view, 3> axis_names{"x", "y", "z"};
inline constexpr std::array<std::string_view, 2> scheme_names{"explicit", "implicit"};
inline constexpr std::array<std::string_view, 4> product_names{"cusparse", "cusparse_csr", "own",
                                                               "matrix_free"};

inline constexpr std::array<std::string_view, 9> true_words{"true", "True", "TRUE", "yes", "Yes",
                                                            "YES",  "on",   "On",   "ON"};
inline constexpr std::array<std::string_view, 9> false_words{"false", "False", "FALSE", "no", "No",
                                                             "NO",    "off",   "Off",   "OFF"};

class Entry;
struct Key;
using Keys = std::vector<Key>;
using Json = nlohmann::ordered_json;
using Reader = std::function<void(const Entry&)>;

struct Range {
    double min = 0;
    double max = 0;
    bool excludes_min = false;
};

// What a value may be, and the member that holds it. key_types.hpp makes these.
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
        tuple,    // one value for each of `items`
        list,     // at most `count` values
        named,    // at most `count` values, each under a name that the user picks
        section,  // `keys`
    };

    Kind kind = Kind::number;
    Range range;
    std::size_t count = 0;
    std::vector<Type> items;  // a list or a named map has one, which stands for all
    Names choices;
    Keys keys;
    Keys refused_keys;             // that only a scene of other dimensions has here
    std::string_view refusal;      // why this is one of them
    bool takes_lone_item = false;  // of a list: one item needs no brackets
    bool applies = true;           // given the values of its neighbours; if not, it is not saved

    // Without these two, a section or a tuple is read and written part by part.
    Reader read;
    std::function<Json()> write;    // null leaves the key out
    Reader complete;                // after reading: checks the value, and fills in what follows from it
    std::shared_ptr<void> storage;  // what the rows are bound to, if the scene has no member for them

    const Type& at(std::string_view key) const;
};

enum class Need {
    optional,
    derived,  // optional; the default follows from the rest of the scene, and a resumed run keeps it
    required,
    required_if_applies,
    one_of,  // a section has exactly one of the keys so marked
};

// What leaving a key out means. Unless there is a text, the default is the member's initial value.
struct Default {
    Need need = Need::optional;
    std::string_view text;
};

// One row. The texts are for editors and the manual.
struct Key {
    std::string_view name;
    Type type;
    std::string_view unit;
    std::string_view meaning;
    Default absent;
};

// The whole table, bound to a scene that has only its defaults.
const Type& scene_type(int dimensions);

// Stores an entry that has been validated in the members that the type is bound to.
void read_value(const Entry& entry, const Type& type);
Json write_value(const Type& type);

// Holds a whole document to the declarations of keys.hpp, and returns its number of dimensions.
int validate(const Entry& root);
// The same for one key of the root.
void validate_section(const Entry& entry, int dimensions);

}  // namespace spume::scene_file
