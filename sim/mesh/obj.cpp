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

// Takes a statement off the text, with its line ends. A backslash joins two lines, but for a comment's.
std::string_view take_statement(std::string_view& text) {
    std::size_t end = 0;
    for (bool goes_on = true; goes_on && end < text.size();) {
        end = std::find_if(text.begin() + end, text.end(),
                           [](char each) { return each == '\n' || each == '\r'; }) -
              text.begin();
        goes_on = text.substr(0, end).ends_with('\\') && !text.starts_with('#');
        end = std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size());
    }
    return std::exchange(text, text.substr(end)).substr(0, end);
}

bool is_gap(unsigned char letter) {
    return letter <= ' ' || letter == '\\';
}

bool is_face(std::string_view statement) {
    const auto* first = std::ranges::find_if_not(statement, is_gap);
    return first != statement.end() && *first == 'f';
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Assimp reads 012 and +12 as the two corners 12 and 2, and passes over other damage.
void append_plain_face(std::string_view face, std::string& text) {
    std::string_view corners = face.substr(face.find('f') + 1);
    corners = corners.substr(0, corners.find('#'));
    if (std::ranges::none_of(corners, is_digit) || !is_gap(corners.front())) refuse_face(face);
    text += 'f';
    for (std::size_t place = 0; place < corners.size(); ++place) {
        const char letter = corners[place];
        const bool leads_number =
            !is_digit(text.back()) && place + 1 < corners.size() && is_digit(corners[place + 1]);
        const bool is_sign = leads_number && (letter == '+' || letter == '-');
        if (!is_sign && !is_digit(letter) && letter != '/' && !is_gap(letter)) refuse_face(face);
        if (!leads_number || (letter != '+' && letter != '0')) text += is_gap(letter) ? ' ' : letter;
    }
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
    if (text.find('\0') != std::string::npos)
        refuse("it is damaged, or not text: it holds zero bytes; export or copy it again");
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
            for (const char letter : statement) plain += is_gap(letter) ? ' ' : letter;
        }
        plain += '\n';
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
