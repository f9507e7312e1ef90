#include "sim/mesh/obj.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <utility>
#include <vector>

#include "sim/mesh/damage.hpp"
#include "sim/scene/message.hpp"

namespace spume::mesh {
namespace {

[[noreturn]] void refuse_face(std::string_view face) {
    refuse(fmt::format("it is damaged: '{}' is no face; export the model again",
                       scene_file::excerpt(face.substr(0, face.find_first_of("\r\n")))));
}

// Takes an OBJ statement off the text, with its line ends. A backslash joins two lines.
std::string_view take_statement(std::string_view& text) {
    std::size_t end = 0;
    for (char last = ' '; end < text.size();) {
        const char letter = text[end++];
        const bool ends_line = letter == '\n' || (letter == '\r' && !text.substr(end).starts_with('\n'));
        if (ends_line && std::exchange(last, ' ') != '\\') break;
        if (letter != ' ' && letter != '\r' && letter != '\n') last = letter;
    }
    return std::exchange(text, text.substr(end)).substr(0, end);
}

bool is_face(std::string_view statement) {
    const std::size_t first = statement.find_first_not_of(blanks);
    return first != std::string_view::npos && statement[first] == 'f';
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Assimp reads 012 and +12 as the two corners 12 and 2, and passes over other damage.
void append_plain_face(std::string_view face, std::string& text) {
    const std::string_view corners = face.substr(face.find('f') + 1);
    if (corners.find_first_not_of(" \t\r\n") == 0) refuse_face(face);
    text += 'f';
    for (std::size_t place = 0; place < corners.size() && corners[place] != '#'; ++place) {
        const char letter = corners[place];
        const bool starts_number = !is_digit(text.back());
        const bool precedes_digit = place + 1 < corners.size() && is_digit(corners[place + 1]);
        if (letter == '+' || letter == '-') {
            if (!starts_number || !precedes_digit) refuse_face(face);
        } else if (!is_digit(letter) && letter != '/' && letter != '\\' &&
                   blanks.find(letter) == std::string_view::npos) {
            refuse_face(face);
        }
        if (letter == '+' || (letter == '0' && starts_number && precedes_digit)) continue;
        text += letter == '\\' || letter < ' ' ? ' ' : letter;
    }
    if (text.find_last_not_of(' ') == text.rfind('f')) refuse_face(face);
    text += '\n';
}

}  // namespace

// A face of n corners makes n - 2 triangles.
std::size_t count_obj_triangles(std::string_view text) {
    std::size_t triangles = 0;
    while (!text.empty()) {
        const std::string_view statement = take_statement(text);
        if (!is_face(statement)) continue;
        std::size_t corners = 0;
        for (char before = ' '; const char letter : statement) {
            if (is_digit(letter) && !is_digit(before) && before != '/') ++corners;
            if (letter != '-' && letter != '+') before = letter;
        }
        triangles += std::max<std::size_t>(corners, 2) - 2;
    }
    return triangles;
}

void prepare_obj(std::string& text) {
    std::istringstream line{std::string(last_line(text))};
    const std::vector<std::string> words(std::istream_iterator<std::string>(line), {});
    if (!words.empty() && (words[0] == "f" || words[0] == "v") &&
        (words.size() < 4 || words.back().ends_with('/')))
        refuse("it is cut off within its last line; export or copy it again");

    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view statement = take_statement(rest);
        if (is_face(statement)) {
            append_plain_face(statement, plain);
        } else {
            plain += statement;
        }
    }
    text = std::move(plain);
}

void check_for_loose_vertices(const std::string& bytes) {
    std::vector<bool> is_used;
    std::istringstream text(bytes);
    for (std::string line, word; std::getline(text, line);) {
        std::istringstream words(line);
        if (!(words >> word)) continue;
        if (word == "v") is_used.push_back(false);
        if (word != "f" && word != "l" && word != "p") continue;
        while (words >> word) {
            const long number = std::strtol(word.c_str(), nullptr, 10);
            const long index = number < 0 ? std::ssize(is_used) + number : number - 1;
            if (index >= 0 && index < std::ssize(is_used)) is_used[index] = true;
        }
    }
    const auto unused = std::ranges::count(is_used, false);
    if (unused < 3 || unused < std::ssize(is_used) / 50) return;
    refuse(
        fmt::format("it seems to be cut off: it is open, and {} of its {} vertices belong to no face; export "
                    "or copy it again, or delete the loose vertices",
                    unused, is_used.size()));
}

}  // namespace spume::mesh
