#include <yaml-cpp/binary.h>

#include <cstring>
#include <future>
#include <latch>
#include <memory>
#include <thread>

#include "sim/io/frame_writer.hpp"
#include "tests/io/scratch_folder.hpp"

namespace spume::io_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

Frame make_frame(double time, std::uint32_t particles = 2) {
    Frame frame;
    frame.time = time;
    for (std::uint32_t i = 0; i < particles; ++i) {
        frame.id.push_back(4'000'000'000 - i);
        frame.position.emplace_back(5e6 + 0.01 * i, 0.1, 0.2);
        frame.velocity.emplace_back(0.3, -0.4, i);
        frame.pressure.push_back(0.7 * i);
        frame.density.push_back(1000.1 + i);
        frame.material.push_back(i % 3);
    }
    return frame;
}

template <class Number>
std::vector<Number> decode_array(const std::string& vtu, const std::string& name, const std::string& type) {
    const std::size_t tag = vtu.find("Name=\"" + name + "\" type=\"" + type + '"');
    if (tag == std::string::npos) throw std::runtime_error("no array " + name + " of " + type);
    const std::size_t start = vtu.find('>', tag) + 1;
    const auto bytes = YAML::DecodeBase64(vtu.substr(start, vtu.find('<', start) - start));

    std::uint64_t length = 0;
    if (bytes.size() < sizeof length) throw std::runtime_error(name + " has no header");
    std::memcpy(&length, bytes.data(), sizeof length);
    EXPECT_EQ(length, bytes.size() - sizeof length) << name;

    std::vector<Number> numbers;
    for (std::size_t at = sizeof length; at + sizeof(Number) <= bytes.size(); at += sizeof(Number)) {
        std::memcpy(&numbers.emplace_back(), &bytes[at], sizeof(Number));
    }
    return numbers;
}

class FrameWriterTest : public ScratchFolder {
  protected:
    std::string vtu_of(const Frame& frame, Precision precision, bool far_from_origin = false) const {
        FrameWriter writer(folder, {far_from_origin ? Precision::fp64 : precision, precision});
        writer.write([&] { return frame; });
        writer.finish();
        return read("frames/fluid_00000.vtu");
    }
};

TEST_F(FrameWriterTest, StoresFp64ExactlyAtAnyLength) {
    // 6143 doubles and their header fill one block of the encoder exactly.
    for (const std::uint32_t particles : {0, 1, 2, 3, 6143, 6144}) {
        SCOPED_TRACE(particles);
        const Frame frame = make_frame(0, particles);
        const std::string vtu = vtu_of(frame, Precision::fp64);
        EXPECT_EQ(decode_array<std::uint32_t>(vtu, "id", "UInt32"), frame.id);
        EXPECT_EQ(decode_array<Vec3>(vtu, "position", "Float64"), frame.position);
        EXPECT_EQ(decode_array<Vec3>(vtu, "velocity", "Float64"), frame.velocity);
        EXPECT_EQ(decode_array<double>(vtu, "pressure", "Float64"), frame.pressure);
        EXPECT_EQ(decode_array<double>(vtu, "density", "Float64"), frame.density);
        EXPECT_EQ(decode_array<std::uint32_t>(vtu, "material", "UInt32"), frame.material);
    }
}

TEST_F(FrameWriterTest, GivesEachParticleAVertexCell) {
    const std::string vtu = vtu_of(make_frame(0, 3), Precision::fp32);
    EXPECT_THAT(vtu, HasSubstr(R"(NumberOfPoints="3" NumberOfCells="3")"));
    EXPECT_THAT(decode_array<std::int32_t>(vtu, "connectivity", "Int32"), ElementsAre(0, 1, 2));
    EXPECT_THAT(decode_array<std::int32_t>(vtu, "offsets", "Int32"), ElementsAre(1, 2, 3));
    EXPECT_THAT(decode_array<std::uint8_t>(vtu, "types", "UInt8"), ElementsAre(1, 1, 1));
}

TEST_F(FrameWriterTest, WidensOnlyThePointsFarFromTheOrigin) {
    const Frame frame = make_frame(0);
    EXPECT_THAT(decode_array<float>(vtu_of(frame, Precision::fp32), "position", "Float32"),
                ElementsAre(5e6F, 0.1F, 0.2F, 5e6F, 0.1F, 0.2F));

    const std::string far = vtu_of(frame, Precision::fp32, true);
    EXPECT_EQ(decode_array<Vec3>(far, "position", "Float64"), frame.position);
    EXPECT_THAT(decode_array<float>(far, "pressure", "Float32"), ElementsAre(0, 0.7F));
}

TEST_F(FrameWriterTest, ListsFramesInOrderThoughALaterOneFinishesFirst) {
    std::latch first_may_go(1);
    FrameWriter writer(folder, {});
    writer.write([&] {
        first_may_go.wait();
        return make_frame(0);
    });
    writer.write([] { return make_frame(0.05); });
    while (!std::filesystem::exists(folder / "fluid.pvd")) std::this_thread::yield();
    EXPECT_THAT(read("fluid.pvd"), testing::Not(HasSubstr("fluid_00000")));

    first_may_go.count_down();
    writer.finish();
    EXPECT_THAT(read("fluid.pvd"),
                HasSubstr("<DataSet timestep=\"0\" file=\"frames/fluid_00000.vtu\"/>\n"
                          "<DataSet timestep=\"0.05\" file=\"frames/fluid_00001.vtu\"/>\n"));
}

TEST_F(FrameWriterTest, HoldsNoMoreBuffersThanFramesMayPend) {
    const auto buffer = std::make_shared<int>();
    std::latch all_started(FrameWriter::max_pending);
    FrameWriter writer(folder, {});
    for (std::size_t i = 0; i < 20; ++i) {
        writer.write([buffer, i, &all_started] {
            if (i < FrameWriter::max_pending) all_started.arrive_and_wait();
            return make_frame(static_cast<double>(i));
        });
        EXPECT_LE(static_cast<std::size_t>(buffer.use_count() - 1), FrameWriter::max_pending);
    }
    writer.finish();
    EXPECT_EQ(buffer.use_count(), 1);
}

TEST_F(FrameWriterTest, DestroysTheProducerBeforeEncoding) {
    std::promise<std::vector<std::string>> files_at_release;
    std::shared_ptr<void> buffer(nullptr, [&](void*) { files_at_release.set_value(files()); });
    FrameWriter writer(folder, {});
    writer.write([buffer = std::move(buffer)] { return make_frame(0); });
    EXPECT_THAT(files_at_release.get_future().get(), IsEmpty());
}

TEST_F(FrameWriterTest, ThrowsABackgroundErrorFromALaterWrite) {
    FrameWriter writer(folder, {});
    const auto keep_writing = [&] {
        for (std::size_t i = 0; i <= FrameWriter::max_pending; ++i) {
            writer.write([]() -> Frame { throw Error(ExitCode::failure, "device lost"); });
        }
    };
    EXPECT_THAT(keep_writing, fails_with(ExitCode::failure, "device lost"));
}

TEST_F(FrameWriterTest, LeavesNoPartOfAFrameWhenTheDiskIsFull) {
    const auto write_too_much = [&] {
        const FileSizeLimit limit(5000);
        FrameWriter writer(folder, {});
        writer.write([] { return make_frame(0); });
        writer.write([] { return make_frame(1, 1000); });
        writer.finish();
    };
    EXPECT_THAT(write_too_much, fails_with(ExitCode::failure, "fluid_00001.vtu"));
    EXPECT_THAT(files(), UnorderedElementsAre("fluid.pvd", "frames/fluid_00000.vtu"));
    EXPECT_THAT(read("fluid.pvd"), testing::Not(HasSubstr("fluid_00001")));
}

TEST_F(FrameWriterTest, DrainsQuietlyWhenDestroyed) {
    {
        FrameWriter writer(folder, {});
        writer.write([] { return make_frame(0, 10'000); });
        writer.write([]() -> Frame { throw Error(ExitCode::failure, "device lost"); });
    }
    EXPECT_THAT(files(), UnorderedElementsAre("fluid.pvd", "frames/fluid_00000.vtu"));
}

}  // namespace
}  // namespace spume::io_test
