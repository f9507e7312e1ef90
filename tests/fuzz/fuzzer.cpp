// libFuzzer's way into the reader that SPUME_READER names. Its samples go into the corpus, the last argument.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "sim/core/error.hpp"
#include "sim/files/text_file.hpp"
#include "tests/fuzz/readers.hpp"

namespace {

using spume::testing::Reader;

const Reader& chosen_reader() {
    static const std::vector<Reader> readers = spume::testing::all_readers();
    const char* name = std::getenv("SPUME_READER");
    const auto found = std::ranges::find(readers, name == nullptr ? "" : name, &Reader::name);
    if (found == readers.end()) throw std::invalid_argument("SPUME_READER names no reader");
    return *found;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::filesystem::path corpus = (*arguments)[*count - 1];
    if (!std::filesystem::is_directory(corpus)) return 0;
    for (int index = 0; const std::string& sample : chosen_reader().samples)
        spume::write_text_file(corpus / fmt::format("sample_{}", index++), sample);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
    try {
        chosen_reader().read({bytes, count});
    } catch (const spume::Error& error) {
        if (error.code() != spume::ExitCode::bad_input) throw;
    }
    return 0;
}
