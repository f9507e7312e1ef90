#include "sim/api/checkpoint/dealt_out.hpp"

#include "sim/api/checkpoint/blocks.hpp"
#include "sim/io/checkpoint_files.hpp"

namespace spume {

Archive dealt_out(const Archive& archive, const Vec3& shift, const Ranks& ranks, Subdomain& subdomain) {
    // Every rank has read the whole of a checkpoint of format 1.
    const std::size_t stored = archive.all<uint>("fluid.id").size();
    const std::size_t count = archive.format() == 1 && !ranks.is_first() ? 0 : stored;
    const Members listed{{"listed_x", 0}, {"listed_y", 1}, {"listed_z", 2}};
    const std::vector<real4> places = get_entries<real4>(
        archive, "fluid", stored, archive.has("fluid.listed_x") ? listed : Members{{"position", 0, 3}});
    std::vector<Vec3> sample;
    for (const uint index : subdomain.sample_of(static_cast<uint>(count)))
        sample.push_back(Vec3(places[index]) + shift);
    subdomain.recut(std::move(sample));
    std::vector<uint> owners(count);
    for (std::size_t index = 0; index < count; ++index)
        owners[index] = subdomain.partition().owner_of(Vec3(places[index]) + shift);

    Archive own;
    own.put_text("precision", archive.text("precision"));
    for (const auto& [name, bytes] : archive.blocks()) {
        if (!is_of_particles(name)) continue;
        const std::size_t size = bytes.size() / std::max<std::size_t>(stored, 1);
        std::vector<std::string> for_each(ranks.count());
        for (std::size_t index = 0; index < count; ++index)
            for_each[owners[index]].append(bytes, index * size, size);
        own.put_text(name, ranks.exchanged(for_each));
    }
    return own;
}

}  // namespace spume
