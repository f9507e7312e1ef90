// Whatever a reader is given, it either refuses it as bad input or keeps its promises.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "sim/core/error.hpp"
#include "sim/files/text_file.hpp"
#include "tests/fuzz/readers.hpp"

namespace spume::testing {
namespace {

std::string mutated(std::string bytes, std::mt19937& engine) {
    constexpr std::array words{"-", "0",  "1e308", "nan", "99999999999", "\n",
                               ",", "\"", "[",     "{",   "*a",          "\xFF\xFF\xFF\x7F"};
    for (auto changes = 1 + engine() % 3; changes > 0 && !bytes.empty(); --changes) {
        const std::size_t place = engine() % bytes.size();
        const std::size_t length = engine() % 20;
        const std::string word = words.at(engine() % words.size());
        switch (engine() % 5) {
            case 0:
                bytes[place] = static_cast<char>(engine());
                break;
            case 1:
                bytes.erase(place, length);
                break;
            case 2:
                bytes.insert(place, word);
                break;
            case 3:
                bytes.replace(place, word.size(), word);
                break;
            default:
                bytes.insert(place, bytes.substr(engine() % bytes.size(), length));
        }
    }
    return bytes;
}

TEST(Readers, RefuseOrUnderstandEveryMutationOfTheirSamples) {
    constexpr unsigned seeds = 600;
    for (const Reader& reader : all_readers()) {
        for (const std::string& sample : reader.samples) EXPECT_NO_THROW(reader.read(sample)) << reader.name;
        unsigned refusals = 0;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            std::mt19937 engine(seed);
            try {
                reader.read(mutated(reader.samples[seed % reader.samples.size()], engine));
            } catch (const Error& error) {
                ++refusals;
                EXPECT_EQ(error.code(), ExitCode::bad_input)
                    << reader.name << ' ' << seed << ": " << error.what();
            } catch (const std::exception& error) {
                ADD_FAILURE() << reader.name << ' ' << seed << ": " << error.what();
            }
        }
        EXPECT_GT(refusals, 0) << reader.name;
        EXPECT_LT(refusals, seeds) << reader.name;
    }
}

// What libFuzzer has found, each in the folder of its reader.
TEST(Readers, RefuseOrUnderstandEveryFindingOfTheFuzzer) {
    const std::vector<Reader> readers = all_readers();
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(SPUME_SOURCE_DIR "/tests/fuzz/findings")) {
        if (file.is_directory()) continue;
        const auto reader =
            std::ranges::find(readers, file.path().parent_path().filename().string(), &Reader::name);
        ASSERT_NE(reader, readers.end()) << file.path();
        try {
            reader->read(read_file(file.path()));
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ExitCode::bad_input) << file.path() << ": " << error.what();
        }
    }
}

}  // namespace
}  // namespace spume::testing
