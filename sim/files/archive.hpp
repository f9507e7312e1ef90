#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spume {

// CRC-32, as in zip and PNG.
std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far = 0);

// The named blocks of bytes that a checkpoint consists of. docs/checkpoints.md has the format.
// A block that is missing or has the wrong size gives Error(ExitCode::bad_input).
class Archive {
  public:
    static constexpr std::size_t newest_format = 2;

    // None if the bytes are damaged. Throws Error(ExitCode::bad_input) if they are of a later format.
    // `keep` gives the part of a block's bytes that is wanted.
    using Keep = std::function<std::string_view(std::string_view name, std::string_view bytes)>;
    static std::optional<Archive> parse(std::string_view bytes, const Keep& keep = {});
    // The bytes come in pieces.
    void write(const std::function<void(std::string_view)>& take) const;

    void put_text(const std::string& name, std::string text) { blocks_[name] = std::move(text); }

    // Takes over those of its blocks whose names are new.
    void merge(Archive other) { blocks_.merge(other.blocks_); }

    template <class T>
    void put_all(const std::string& name, const std::vector<T>& values) {
        const auto bytes = std::as_bytes(std::span(values));
        put_text(name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }

    template <class T>
    void put(const std::string& name, const T& value) {
        put_all(name, std::vector{value});
    }

    const std::map<std::string, std::string>& blocks() const { return blocks_; }
    void append(const std::string& name, std::string_view bytes) { blocks_[name] += bytes; }
    // Gives those blocks up.
    Archive extract(const std::function<bool(std::string_view name)>& is_wanted);

    // That of the file that it was parsed from.
    std::size_t format() const { return format_; }
    bool has(const std::string& name) const { return blocks_.contains(name); }
    const std::string& text(const std::string& name) const;

    template <class T>
    std::vector<T> all(const std::string& name, std::optional<std::size_t> count = std::nullopt) const {
        const std::string& bytes = text(name);
        std::vector<T> values(bytes.size() / sizeof(T));
        if (bytes.size() != count.value_or(values.size()) * sizeof(T)) refuse(name);
        if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
        return values;
    }

    template <class T>
    T get(const std::string& name) const {
        return all<T>(name, 1).front();
    }

    [[noreturn]] static void refuse(const std::string& name);

  private:
    std::map<std::string, std::string> blocks_;
    std::size_t format_ = newest_format;
};

}  // namespace spume
