#include "sim/files/archive.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <bit>
#include <charconv>
#include <future>

#include "sim/core/error.hpp"

namespace spume {

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view title = "Spume checkpoint ";

std::string last_line(std::uint32_t sum) {
    return fmt::format("crc32 {:08x}\n", sum);
}

// Takes it, and the character after it, from the front of the text.
std::optional<std::size_t> take_number(std::string_view& text, char after) {
    std::size_t number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    if (problem != std::errc() || !text.starts_with(after)) return std::nullopt;
    text.remove_prefix(1);
    return number;
}

}  // namespace

std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far) {
    // zlib takes a null pointer as a request to start again.
    if (bytes.empty()) return so_far;
    return static_cast<std::uint32_t>(
        crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::optional<Archive> Archive::parse(std::string_view bytes, const Keep& keep) {
    std::string_view rest = bytes.substr(0, bytes.size() - std::min(bytes.size(), last_line(0).size()));
    if (!rest.starts_with(title) || !bytes.ends_with(last_line(checksum(rest)))) return std::nullopt;
    rest.remove_prefix(title.size());
    Archive archive;
    archive.format_ = take_number(rest, '\n').value_or(0);
    if (archive.format_ < 1 || archive.format_ > newest_format) {
        throw Error(ExitCode::bad_input, fmt::format("the checkpoint has format {}, and this version of "
                                                     "Spume reads up to format {}; resume with the "
                                                     "version that wrote it",
                                                     archive.format_, newest_format));
    }
    while (!rest.empty()) {
        const std::optional<std::size_t> size = take_number(rest, ' ');
        const std::size_t name = rest.find('\n');
        if (!size || name == std::string_view::npos || *size >= rest.size() - name) return std::nullopt;
        const std::string_view block = rest.substr(name + 1, *size);
        archive.put_text(std::string(rest.substr(0, name)),
                         std::string(keep ? keep(rest.substr(0, name), block) : block));
        rest.remove_prefix(name + 1 + *size);
    }
    return archive;
}

void Archive::write(const std::function<void(std::string_view)>& take) const {
    const auto go_through = [&](const auto& add) {
        add(fmt::format("{}{}\n", title, format_));
        for (const auto& [name, bytes] : blocks_) {
            add(fmt::format("{} {}\n", bytes.size(), name));
            add(bytes);
        }
    };
    // The sum takes as long as the writing.
    std::future<std::uint32_t> sum = std::async([&] {
        std::uint32_t so_far = 0;
        go_through([&](std::string_view bytes) { so_far = checksum(bytes, so_far); });
        return so_far;
    });
    go_through(take);
    take(last_line(sum.get()));
}

Archive Archive::extract(const std::function<bool(std::string_view name)>& is_wanted) {
    Archive extracted;
    for (auto next = blocks_.begin(); next != blocks_.end();) {
        if (const auto block = next++; is_wanted(block->first))
            extracted.blocks_.insert(blocks_.extract(block));
    }
    return extracted;
}

const std::string& Archive::text(const std::string& name) const {
    if (!has(name)) refuse(name);
    return blocks_.at(name);
}

void Archive::refuse(const std::string& name) {
    throw Error(
        ExitCode::bad_input,
        fmt::format("the checkpoint's '{}' does not fit its scene; start afresh with --overwrite", name));
}

}  // namespace spume
