#include "sim/io/text_file.hpp"

#include "sim/io/output_file.hpp"

namespace spume {

void write_text_file(const std::filesystem::path& path, std::string_view text) {
    write_atomically(path, [text](OutputFile& file) { file.write(text); });
}

}  // namespace spume
