#include "sim/io/vtkhdf.hpp"

#include <H5Cpp.h>
#include <fmt/format.h>

#include <mutex>
#include <numeric>

#include "sim/core/platform/output_file.hpp"

namespace spume::vtkhdf {
namespace {

using Count = std::int64_t;

constexpr hsize_t most_rows_in_chunk = 65536;
constexpr std::uint8_t vtk_vertex = 1;

template <class Number>
const H5::PredType& type_of() {
    if constexpr (std::is_same_v<Number, double>) return H5::PredType::NATIVE_DOUBLE;
    if constexpr (std::is_same_v<Number, Count>) return H5::PredType::NATIVE_INT64;
    if constexpr (std::is_same_v<Number, std::int32_t>) return H5::PredType::NATIVE_INT32;
    return std::is_same_v<Number, std::uint32_t> ? H5::PredType::NATIVE_UINT32 : H5::PredType::NATIVE_UINT8;
}

// The group /VTKHDF. Each dataset has the rows of one frame after those of the last.
class Store {
  public:
    Store(const std::filesystem::path& path, unsigned mode) {
        H5::Exception::dontPrint();
        // A viewer that holds the file open would lock the run out.
        const H5::FileAccPropList access;
        H5Pset_file_locking(access.getId(), false, true);
        file_ = std::make_unique<H5::H5File>(path.string(), mode, H5::FileCreatPropList::DEFAULT, access);
        if (mode == H5F_ACC_TRUNC) lay_out();
        root_ = file_->openGroup("VTKHDF");
    }

    hsize_t frames() const {
        Count count = 0;
        root_.openGroup("Steps").openAttribute("NSteps").read(type_of<Count>(), &count);
        return static_cast<hsize_t>(count);
    }

    // All else reaches the file first.
    void set_frames(hsize_t frames) {
        file_->flush(H5F_SCOPE_LOCAL);
        const auto count = static_cast<Count>(frames);
        root_.openGroup("Steps").openAttribute("NSteps").write(type_of<Count>(), &count);
        root_.openDataSet("Steps/Values").extend(&frames);
        file_->flush(H5F_SCOPE_LOCAL);
    }

    // The dataset then ends with these rows. With no `columns`, it has one dimension.
    template <class Number>
    void put(const std::string& name, hsize_t first, std::span<const Number> values, hsize_t columns = 0,
             const H5::PredType& stored = type_of<Number>()) {
        const int rank = columns > 0 ? 2 : 1;
        const std::array<hsize_t, 2> shape{values.size() / std::max<hsize_t>(columns, 1), columns};
        const std::array<hsize_t, 2> whole{first + shape[0], columns};
        if (!root_.nameExists(name)) {
            const std::array<hsize_t, 2> most{H5S_UNLIMITED, columns};
            const std::array<hsize_t, 2> chunk{std::clamp<hsize_t>(shape[0], 256, most_rows_in_chunk),
                                               columns};
            const H5::DSetCreatPropList layout;
            layout.setChunk(rank, chunk.data());
            root_.createDataSet(name, stored, H5::DataSpace(rank, whole.data(), most.data()), layout);
        }
        const H5::DataSet set = root_.openDataSet(name);
        set.extend(whole.data());
        set.write(values.data(), type_of<Number>(), H5::DataSpace(rank, shape.data()),
                  rows_of(set, first, shape));
    }

    void put_count(const std::string& name, hsize_t row, hsize_t value, hsize_t columns = 0) {
        put<Count>(name, row, std::array{static_cast<Count>(value)}, columns);
    }

    template <class Number>
    std::vector<Number> get(const std::string& name, hsize_t first, hsize_t rows, hsize_t columns = 0) const {
        const H5::DataSet set = root_.openDataSet(name);
        const hsize_t width = std::max<hsize_t>(columns, 1);
        const int rank = columns > 0 ? 2 : 1;
        if (set.getSpace().getSimpleExtentNdims() != rank || rows > file_->getFileSize())
            throw H5::Exception("get", fmt::format("'{}' has another shape", name));
        std::vector<Number> values(rows * width);
        const std::array shape{rows, columns};
        set.read(values.data(), type_of<Number>(), H5::DataSpace(rank, shape.data()),
                 rows_of(set, first, shape));
        return values;
    }

    hsize_t count_in(const std::string& name, hsize_t row) const {
        return static_cast<hsize_t>(get<Count>(name, row, 1).front());
    }

    hsize_t points_in(hsize_t first_part, hsize_t parts) const {
        if (parts == 0) return 0;
        const std::vector<Count> counts = get<Count>("NumberOfPoints", first_part, parts);
        return static_cast<hsize_t>(std::reduce(counts.begin(), counts.end()));
    }

    // A frame's rows, among the parts and among the points.
    struct Extent {
        hsize_t first_part = 0;
        hsize_t parts = 0;
        hsize_t first_point = 0;
        hsize_t points = 0;
    };

    Extent extent_of(hsize_t frame) const {
        const hsize_t first_part = count_in("Steps/PartOffsets", frame);
        const hsize_t parts = count_in("Steps/NumberOfParts", frame);
        return {first_part, parts, count_in("Steps/PointOffsets", frame), points_in(first_part, parts)};
    }

    std::vector<std::string> scalar_arrays() const {
        const H5::Group group = root_.openGroup("PointData");
        std::vector<std::string> names;
        for (hsize_t index = 0; index < group.getNumObjs(); ++index) {
            const std::string name = group.getObjnameByIdx(index);
            if (group.openDataSet(name).getSpace().getSimpleExtentNdims() == 1) names.push_back(name);
        }
        return names;
    }

  private:
    static H5::DataSpace rows_of(const H5::DataSet& set, hsize_t first, const std::array<hsize_t, 2>& shape) {
        const H5::DataSpace space = set.getSpace();
        space.selectHyperslab(H5S_SELECT_SET, shape.data(), std::array<hsize_t, 2>{first, 0}.data());
        return space;
    }

    void lay_out() {
        const H5::Group root = file_->createGroup("VTKHDF");
        const std::array<Count, 2> version{2, 0};
        const hsize_t parts = version.size();
        root.createAttribute("Version", type_of<Count>(), H5::DataSpace(1, &parts))
            .write(type_of<Count>(), version.data());
        const std::string type = "UnstructuredGrid";
        const H5::StrType text(H5::PredType::C_S1, type.size());
        text.setStrpad(H5T_STR_NULLPAD);
        root.createAttribute("Type", text, H5::DataSpace()).write(text, type);
        root.createGroup("PointData");
        const H5::Group steps = root.createGroup("Steps");
        steps.createGroup("PointDataOffsets");
        const Count none = 0;
        steps.createAttribute("NSteps", type_of<Count>(), H5::DataSpace()).write(type_of<Count>(), &none);
    }

    std::unique_ptr<H5::H5File> file_;
    H5::Group root_;
};

// HDF5 may have been built for one thread.
std::unique_lock<std::mutex> turn_with_hdf5() {
    static auto* turn = new std::mutex;
    return std::unique_lock(*turn);
}

template <class Read>
auto reading(const std::filesystem::path& path, Read read) {
    const auto turn = turn_with_hdf5();
    try {
        return read(Store(path, H5F_ACC_RDONLY));
    } catch (const H5::Exception& error) {
        refuse_damaged(path, error.getDetailMsg());
    }
}

void writing(const std::filesystem::path& path, unsigned mode, const std::function<void(Store&)>& write) {
    const auto turn = turn_with_hdf5();
    try {
        Store store(path, mode);
        write(store);
    } catch (const H5::Exception& error) {
        throw Error(ExitCode::failure,
                    fmt::format("cannot write {}: {}", path.string(), error.getDetailMsg()));
    }
}

// Each particle is a cell too.
void put_cells(Store& store, hsize_t part, hsize_t first, hsize_t count) {
    std::vector<std::int32_t> indices(count + 1);
    std::iota(indices.begin(), indices.end(), 0);
    store.put<std::int32_t>("Connectivity", first, std::span(indices).first(count));
    store.put<std::int32_t>("Offsets", first + part, indices);
    store.put<std::uint8_t>("Types", first, std::vector(count, vtk_vertex));
    for (const char* name : {"NumberOfPoints", "NumberOfCells", "NumberOfConnectivityIds"})
        store.put_count(name, part, count);
}

void put_part(Store& store, const Frame& frame, VtuPrecision precision, hsize_t part, hsize_t parts) {
    const hsize_t step = store.frames();
    const Store::Extent before = step == 0 ? Store::Extent{} : store.extent_of(step - 1);
    const hsize_t first_part = before.first_part + before.parts;
    const hsize_t first_point = before.first_point + before.points;
    const hsize_t first = first_point + store.points_in(first_part, part);
    const auto reals = [](Precision wanted) -> const H5::PredType& {
        return wanted == Precision::fp32 ? H5::PredType::NATIVE_FLOAT : H5::PredType::NATIVE_DOUBLE;
    };
    const auto put_array = [&]<class Number>(const std::string& name, std::span<const Number> values,
                                             hsize_t components = 1) {
        store.put("PointData/" + name, first, values, components > 1 ? components : 0,
                  std::is_same_v<Number, double> ? reals(precision.fields) : type_of<Number>());
        store.put_count("Steps/PointDataOffsets/" + name, step, first_point);
    };
    store.put("Points", first, numbers_in(frame.position), 3, reals(precision.points));
    put_array("id", std::span(frame.id));
    put_array("velocity", numbers_in(frame.velocity), 3);
    put_array("pressure", std::span(frame.pressure));
    put_array("density", std::span(frame.density));
    put_array("material", std::span(frame.material));
    for (const auto& [name, components, values] : frame.arrays)
        put_array(name, std::span(values), components);
    put_cells(store, first_part + part, first, frame.id.size());
    if (part + 1 < parts) return;

    for (const char* name : {"Steps/CellOffsets", "Steps/ConnectivityIdOffsets"})
        store.put_count(name, step, first_point, 1);
    store.put_count("Steps/PointOffsets", step, first_point);
    store.put_count("Steps/PartOffsets", step, first_part);
    store.put_count("Steps/NumberOfParts", step, parts);
    store.put<double>("Steps/Values", step, std::array{frame.time});
    store.set_frames(step + 1);
}

// With a chunk more of each dataset, and room for HDF5's own tables.
std::size_t most_bytes_of(const Frame& frame, VtuPrecision precision) {
    std::size_t reals = 5;
    for (const FrameArray& array : frame.arrays) reals += array.components;
    const std::size_t row = 17 + 3 * real_bytes(precision.points) + reals * real_bytes(precision.fields);
    return row * (frame.id.size() + std::clamp<std::size_t>(frame.id.size(), 256, most_rows_in_chunk)) +
           (1U << 17U);
}

}  // namespace

void append(const std::filesystem::path& path, const Frame& frame, VtuPrecision precision, std::size_t part,
            std::size_t parts) {
    const auto add_to = [&](const std::filesystem::path& file, unsigned mode) {
        // HDF5 could leave its tables half written on a full disk.
        reserve_room(file, most_bytes_of(frame, precision));
        writing(file, mode, [&](Store& store) { put_part(store, frame, precision, part, parts); });
    };
    if (std::filesystem::exists(path)) return add_to(path, H5F_ACC_RDWR);
    write_atomically(path, [&](OutputFile& partial) { add_to(partial.path(), H5F_ACC_TRUNC); });
}

void keep_first(const std::filesystem::path& path, std::size_t frames) {
    writing(path, H5F_ACC_RDWR, [&](Store& store) { store.set_frames(frames); });
}

std::vector<double> read_times(const std::filesystem::path& path) {
    return reading(path, [](const Store& store) {
        return store.frames() == 0 ? std::vector<double>()
                                   : store.get<double>("Steps/Values", 0, store.frames());
    });
}

Frame read_frame(const std::filesystem::path& path, std::size_t index) {
    return reading(path, [&](const Store& store) {
        const Store::Extent extent = store.extent_of(index);
        const hsize_t first = extent.first_point;
        const hsize_t count = extent.points;
        const auto vectors = [&](const char* name) {
            const std::vector<double> numbers = store.get<double>(name, first, count, 3);
            const auto* begin = reinterpret_cast<const Vec3*>(numbers.data());
            return std::vector(begin, begin + count);
        };
        Frame frame{.id = store.get<std::uint32_t>("PointData/id", first, count),
                    .position = vectors("Points"),
                    .velocity = vectors("PointData/velocity"),
                    .pressure = store.get<double>("PointData/pressure", first, count),
                    .density = store.get<double>("PointData/density", first, count),
                    .material = store.get<std::uint32_t>("PointData/material", first, count)};
        for (const std::string& name : store.scalar_arrays()) {
            if (!is_in_every_frame(name))
                frame.arrays.push_back({name, 1, store.get<double>("PointData/" + name, first, count)});
        }
        return frame;
    });
}

}  // namespace spume::vtkhdf
