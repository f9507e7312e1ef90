#include "sim/analysis/walls/wall_map.hpp"

#include <glm/matrix.hpp>
#include <unordered_map>
#include <utility>

#include "sim/analysis/passes.hpp"
#include "sim/ranks/sums.hpp"

namespace spume {
namespace {

// It names a site in a checkpoint, since a larger domain has others too.
std::uint64_t key_of(const WallSite& site, double spacing) {
    std::uint64_t key = site.solid;
    for (const Vec3& part : {1024.0 * site.position / spacing, 1024.0 * site.normal}) {
        for (int axis = 0; axis < 3; ++axis)
            key = (key ^ (key >> 29U)) * 0x9E3779B97F4A7C15U +
                  static_cast<std::uint64_t>(std::llround(part[axis] + 0.123));
    }
    return key;
}

// A map lacks the collisions of single particles, and is blurred at the edges. What it misses of the force is
// made up by the least change of the pressures, in proportion to each, and then by the shear.
void balance(std::span<const WallSite> sites, std::span<WallStress> stresses,
             const std::vector<std::size_t>& own, Vec3 force) {
    glm::dmat3 response(0);
    double all_shear = 0;
    for (const std::size_t index : own) {
        const WallSite& site = sites[index];
        const WallStress& stress = stresses[index];
        force -= site.area * (stress.shear - stress.pressure * site.normal);
        response += site.area * std::abs(stress.pressure) * glm::outerProduct(site.normal, site.normal);
        all_shear += site.area * glm::length(stress.shear);
    }
    const double size = response[0][0] + response[1][1] + response[2][2];
    const Vec3 shares = size > 0 ? glm::inverse(response / size + glm::dmat3(1e-3)) * force / size : Vec3(0);
    force -= response * shares;
    for (const std::size_t index : own) {
        WallStress& stress = stresses[index];
        stress.pressure -= std::abs(stress.pressure) * glm::dot(shares, sites[index].normal);
        if (all_shear > glm::length(force)) stress.shear += glm::length(stress.shear) / all_shear * force;
    }
}

// A square of its area, or in 2D a segment, just clear of any triangle that it lies on.
void add_patch(SolidsFrame& frame, const WallSite& site, const Scene& scene) {
    const Vec3 centre = site.position + 0.01 * scene.spacing * site.normal;
    if (scene.dimensions == 2) {
        const Vec3 half = site.area / 2 * glm::cross(Vec3(0, 0, 1), site.normal);
        const auto first = static_cast<uint>(frame.solid.size());
        frame.segments.push_back({first, first + 1});
        return frame.add({{centre - half, centre + half}, {}}, site.solid);
    }
    const Vec3 u = std::sqrt(site.area) / 2 * perpendicular_to(site.normal);
    const Vec3 v = glm::cross(site.normal, u);
    frame.add({{centre - u - v, centre + u - v, centre + u + v, centre - u + v}, {{0, 1, 2}, {0, 2, 3}}},
              site.solid);
}

}  // namespace

// There is about one site to five elements.
double wall_map_bytes(const Scene& scene, const Capacity& capacity, Precision precision) {
    const bool is_used = (scene.output.wall_loads && scene.output.frames_every > 0) ||
                         scene.has_probe(ProbeKind::max_pressure);
    return is_used ? capacity.walls / 5 * 14 * static_cast<double>(real_bytes(precision)) : 0;
}

void WallMap::set_up() {
    if (is_set_up()) return;
    walls_ = wall_sites_of(scene_, *layout_, state_);
    std::vector<Sensor> sensors;
    std::vector<uint> elements;
    for (const WallSite& site : sites()) {
        sensors.push_back({site.position - scene_.origin(), static_cast<real>(site.solid), site.normal});
        elements.push_back(site.nearest);
    }
    DeviceMemory& memory = state_.memory();
    memory.assign(job_.sensors, sensors);
    memory.assign(job_.elements, elements);
    memory.allocate(job_.stresses, sensors.size());
    memory.allocate(job_.peaks, sensors.size());
    memory.allocate(job_.highest, scene_.solids.size());
    memory.assign(job_place_, {job_});
}

void WallMap::read(double time) {
    set_up();
    if (std::exchange(read_at_, time) == time || sites().empty()) return;
    if (scene_.has_probe(ProbeKind::max_pressure))
        state_.memory().upload(job_.highest, std::vector<uint>(scene_.solids.size()));
    state_.run(pass::read_sensors(static_cast<uint>(sites().size()), job_place_));
}

std::vector<double> WallMap::highest_pressures() const {
    std::vector<double> pressures;
    for (const uint bits : state_.memory().download(job_.highest, scene_.solids.size()))
        pressures.push_back(from_float_bits(bits));
    return largest(state_.ranks(), pressures);
}

void WallMap::begin_row(double time) {
    row_start_ = time;
    if (body_walls() > 0) state_.run(pass::clear_stresses());
}

// A rank has a part in these two only for the times at which an element or a site was in its subdomain.
std::vector<real4> WallMap::summed_stresses() const {
    return summed(state_.ranks(),
                  state_.memory().download(state_.arguments().bodies.wall_stresses, body_walls()));
}

std::vector<double> WallMap::highest_peaks() const {
    return largest(state_.ranks(), state_.memory().download(job_.peaks, sites().size()));
}

void WallMap::take_means(std::vector<WallStress>& stresses, double seconds) const {
    const std::vector<real4> sums = summed_stresses();
    for (std::size_t index = 0; index < stresses.size(); ++index) {
        const WallSite& site = sites()[index];
        if (site.stencil.empty()) continue;
        Vec3 shear(0);
        double pressure = 0;
        for (const auto& [element, weight] : site.stencil) {
            const Vec3 stress = weight * scene_.densest().density / seconds *
                                Vec3(sums[element - state_.sizes().first_body_wall]);
            const Vec3& normal = walls_.body_normals[element - state_.sizes().first_body_wall];
            pressure -= glm::dot(stress, normal);
            shear += stress - glm::dot(stress, normal) * normal;
        }
        stresses[index] = {shear, pressure};
    }
}

SolidsFrame WallMap::frame(double time, std::span<const Pose> poses, std::span<const Load> loads) {
    read(time);
    std::vector<WallStress> stresses =
        summed(state_.ranks(), state_.memory().download(job_.stresses, sites().size()));
    std::vector<double> peaks = highest_peaks();
    if (row_start_ && time > *row_start_) take_means(stresses, time - *row_start_);
    std::vector<std::vector<std::size_t>> of_body(loads.size());
    for (std::size_t index = 0; index < stresses.size() && !loads.empty(); ++index) {
        if (!sites()[index].stencil.empty()) of_body[sites()[index].solid].push_back(index);
    }
    for (std::size_t solid = 0; solid < loads.size(); ++solid)
        balance(sites(), stresses, of_body[solid],
                glm::conjugate(poses[solid].orientation) * loads[solid].force);

    SolidsFrame frame = walls_.drawn;
    frame.time = time;
    const auto fill_up = [&](const WallStress& stress, double peak) {
        frame.pressure.resize(frame.solid.size(), stress.pressure);
        frame.shear_stress.resize(frame.solid.size(), stress.shear);
        frame.max_pressure.resize(frame.solid.size(), peak);
    };
    fill_up({Vec3(0), 0}, 0);
    for (std::size_t index = 0; const WallSite& site : sites()) {
        const WallStress& stress = stresses[index];
        const double peak = peaks[index] = std::max(peaks[index], stress.pressure);
        ++index;
        if (site.vertex) {
            frame.pressure[*site.vertex] = stress.pressure;
            frame.shear_stress[*site.vertex] = stress.shear;
            frame.max_pressure[*site.vertex] = peak;
        } else if (peak > 0 || stress.pressure < 0) {
            add_patch(frame, site, scene_);
            fill_up(stress, peak);
        }
    }
    state_.memory().upload(job_.peaks, peaks);
    return frame;
}

void WallMap::renew(const std::function<void()>& change) {
    Archive peaks;
    save(peaks);
    walls_ = {};
    row_start_.reset();
    read_at_.reset();
    state_.memory().release(job_place_);
    change();
    restore(peaks);
}

void WallMap::save(Archive& archive) const {
    if (!is_set_up()) return;
    std::vector<std::uint64_t> keys;
    std::vector<double> raised;
    for (std::size_t index = 0; const double peak : highest_peaks()) {
        const WallSite& site = sites()[index++];
        if (peak == 0) continue;
        keys.push_back(key_of(site, scene_.spacing));
        raised.push_back(peak);
    }
    archive.put_all("walls.site", keys);
    archive.put_all("walls.peak", raised);
    if (!row_start_) return;
    archive.put("walls.row_start", *row_start_);
    archive.put_all("walls.stress", summed_stresses());
}

void WallMap::restore(const Archive& archive) {
    if (!archive.has("walls.site")) return;
    set_up();
    read_at_.reset();
    const auto keys = archive.all<std::uint64_t>("walls.site");
    std::unordered_map<std::uint64_t, double> stored;
    for (std::size_t index = 0; const double peak : archive.all<double>("walls.peak", keys.size())) {
        double& known = stored[keys[index++]];
        known = std::max(known, peak);
    }
    std::vector<double> peaks;
    for (const WallSite& site : sites()) peaks.push_back(stored[key_of(site, scene_.spacing)]);
    state_.memory().upload(job_.peaks, peaks);
    if (!archive.has("walls.row_start")) return;
    // In a larger domain, or on more ground, a body may have more elements, and then its means wait for the
    // next row.
    const auto sums = archive.all<real4>("walls.stress");
    if (sums.size() != body_walls()) return;
    row_start_ = archive.get<double>("walls.row_start");
    state_.memory().upload(state_.arguments().bodies.wall_stresses,
                           state_.ranks().is_first() ? sums : std::vector(sums.size(), real4(0)));
}

}  // namespace spume
