#include "sim/analysis/probes/columns.hpp"

#include <algorithm>

#include "sim/analysis/passes.hpp"
#include "sim/core/kernel.h"
#include "sim/scene/probe_columns.hpp"

namespace spume {
namespace {

using geometry::Body;

// So fine that the nearest one to a particle is as clear of a floor as the particle is.
constexpr double levels_in_spacing = 5;

}  // namespace

Columns::Columns(const Scene& scene, std::shared_ptr<const geometry::Layout> layout, Backend& backend,
                 Ranks ranks)
    : scene_(scene),
      layout_(std::move(layout)),
      radius_(scene.support_radius() + geometry::Sight::tolerance * scene.spacing),
      backend_(backend),
      ranks_(std::move(ranks)),
      memory_(backend) {
    const std::vector<Probe> probes = single_probes(scene);
    for (std::size_t index = 0; index < probes.size(); ++index) {
        const Probe& probe = probes[index];
        if (!probe.is_column()) continue;
        Column& column = columns_.emplace_back(
            Column{index, probe.kind == ProbeKind::elevation, counted_material(probe, scene)});
        if (probe.solid && scene.solids[*probe.solid].moves()) column.carrier = probe.solid;
        column.frame.shift =
            (column.carrier ? probe.vector : scene.image_in_domain(probe.vector)) - layout_->origin;
        // Level with the domain's middle, since fp32 is exact only near it.
        column.frame.shift[scene.up_axis()] = 0;
        column.foot = column.frame.shift;
        for (const geometry::PlacedSolid& placed : layout_->solids) {
            if (column.stands_still_to(placed)) add_if_near(placed, {}, column, column.fixed);
        }
    }
}

void Columns::add_if_near(const geometry::PlacedSolid& placed, const Displacement& from_drawing,
                          const Column& column, std::vector<Body>& near) const {
    for (const Body& piece : placed.pieces) {
        // Only what lies within a period repeats. So the ends of a channel do not, which are drawn beyond it.
        const Box drawn = piece.extent();
        const Box within = geometry::grown(layout_->for_walls_of(placed).reach, scene_.spacing);
        const Vec3 period = scene_.period() * Vec3(glm::greaterThan(drawn.min, within.min)) *
                            Vec3(glm::lessThan(drawn.max, within.max));
        Displacement image = from_drawing;
        image.shift -=
            whole_periods(from_drawing(geometry::centre_of(drawn)) - column.frame.shift, {period, 0});
        const Displacement about_line = column.frame.inverse().after(image);
        const Box extent = about_line(drawn);
        Box section = bounds(Box{Vec3(-radius_), Vec3(radius_)}, scene_.dimensions);
        section.min[scene_.up_axis()] = section.max[scene_.up_axis()] =
            geometry::centre_of(extent)[scene_.up_axis()];
        // A level floor or lid hides nothing, but it may bear a surface.
        const bool is_floor = !column.finds_surface && piece.is_box() &&
                              std::abs(about_line.turn.w) > 1 - 1e-12 && contains(extent, section);
        if (geometry::overlap(extent, section) && !is_floor) near.push_back(piece.moved(about_line));
    }
}

OtherReadings Columns::read(std::uint32_t particles, std::span<const Pose> poses) {
    const auto from_drawing = [&](std::size_t solid) {
        return Pose{poses[solid].center - layout_->origin, poses[solid].orientation}.from(
            layout_->solids[solid].solid.center);
    };
    std::vector<Column*> beside_solids;
    for (Column& column : columns_) {
        if (column.carrier) {
            column.frame = from_drawing(*column.carrier).after({.shift = column.foot});
            column.frame.shift -= whole_periods(column.frame.shift, {scene_.period(), 0});
        }
        column.passing.clear();
        for (const geometry::PlacedSolid& placed : layout_->solids) {
            if (!column.stands_still_to(placed))
                add_if_near(placed, from_drawing(placed.index), column, column.passing);
        }
        if (column.finds_surface || !column.fixed.empty() || !column.passing.empty())
            beside_solids.push_back(&column);
    }
    OtherReadings readings;
    const std::vector<Found> found =
        beside_solids.empty() ? std::vector<Found>{} : gather(beside_solids, particles);
    for (std::uint32_t index = 0; Column * column : beside_solids) {
        const std::vector<Slice> slices =
            slices_of(*column, std::ranges::equal_range(found, index++, {}, &Found::column));
        readings[column->probe] = column->finds_surface ? elevation_in(*column, slices)
                                                        : DepthProfile(slices).depth() * scene_.spacing;
    }
    return readings;
}

// Sorted by column and then by height, so that sums repeat bit for bit.
std::vector<Columns::Found> Columns::gather(std::span<Column* const> columns, std::uint32_t particles) {
    if (job_.capacity == 0) {
        memory_.allocate(job_.columns, columns_.size());
        memory_.allocate(job_.count, 1);
        memory_.allocate(job_place_, 1);
    }
    std::vector<ColumnFrame> frames;
    for (const Column* column : columns) {
        const auto& [turn, foot] = column->frame;
        frames.push_back({real4(foot, 0), real4(turn.x, turn.y, turn.z, turn.w), radius_, column->material});
    }
    memory_.upload(job_.columns, frames);
    job_.column_count = static_cast<uint>(columns.size());

    uint count = std::max(job_.capacity, 1024U);
    do {
        if (count > job_.capacity) {
            job_.capacity = count + count / 2;
            memory_.allocate(job_.found, job_.capacity, Placement::host);
            memory_.allocate(job_.found_in, job_.capacity, Placement::host);
        }
        memory_.upload(job_place_, {job_});
        memory_.upload(job_.count, {0U});
        backend_.run_once(std::array{
            Launch{pass::gather_columns(particles, job_place_).name, particles, job_place_.at.first}});
        count = memory_.download(job_.count, 1).front();
    } while (count > job_.capacity);

    const std::vector<uint> found_in = memory_.download(job_.found_in, count);
    std::vector<Found> found;
    found.reserve(count);
    for (const ColumnParticle& particle : memory_.download(job_.found, count))
        found.push_back({found_in[found.size()], particle});
    found = ranks_.gathered(std::move(found));
    std::ranges::sort(found, {}, [up = scene_.up_axis()](const Found& one) {
        return std::tuple(one.column, one.particle.offset[up], one.particle.offset.x, one.particle.offset.y,
                          one.particle.volume);
    });
    return found;
}

std::optional<double> Columns::elevation_in(const Column& column, std::span<const Slice> slices) const {
    const auto is_by_solid = [&](double height) {
        const auto is_near = [&](const Body& body) {
            return body.is_within(1.5 * scene_.spacing, height * scene_.spacing * scene_.up());
        };
        return std::ranges::any_of(column.fixed, is_near) || std::ranges::any_of(column.passing, is_near);
    };
    const std::optional<double> top = DepthProfile(slices).surface(is_by_solid);
    if (!top) return std::nullopt;
    return (layout_->origin + column.frame(*top * scene_.spacing * scene_.up()))[scene_.up_axis()];
}

std::vector<Slice> Columns::slices_of(Column& column, std::span<const Found> found) const {
    const int up = scene_.up_axis();
    const double pitch = scene_.spacing / levels_in_spacing;
    std::optional<geometry::Sight> for_now;
    const auto sight_at = [&](std::int64_t level) {
        const double height = static_cast<double>(level) * pitch;
        std::vector<const Body*> solids;
        const auto add_those_at_height = [&](const std::vector<Body>& bodies) {
            for (const Body& body : bodies) {
                if (body.extent().min[up] <= height && height <= body.extent().max[up])
                    solids.push_back(&body);
            }
        };
        add_those_at_height(column.passing);
        const bool lasts = solids.empty();
        add_those_at_height(column.fixed);
        const double support = scene_.support_radius();
        return lasts ? &column.sights.try_emplace(level, height, solids, support, *layout_).first->second
                     : &for_now.emplace(height, solids, support, *layout_);
    };
    const double depth_of_weight = std::pow(scene_.spacing, up) * wendland_scale(up, scene_.support_radius());
    std::vector<Slice> slices;
    const geometry::Sight* sight = nullptr;
    std::int64_t last_level = 0;
    for (const Found& each : found) {
        // Off the lattice's own heights, where rounding would decide.
        const std::int64_t level = std::llround(each.particle.offset[up] / pitch + 0.125);
        if (sight == nullptr || level != last_level) sight = sight_at(level);
        last_level = level;
        slices.push_back({each.particle.offset[up] / scene_.spacing,
                          depth_of_weight * each.particle.volume * sight->weight_of(each.particle.offset),
                          sight->hidden_share()});
    }
    return slices;
}

}  // namespace spume
