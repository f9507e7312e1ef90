// The pressure and the shear stress at points of the walls. It goes by the cells of the last sort, so a wall
// needs no lists for it.
#include "sim/analysis/walls/sensor_job.h"
#include "sim/sph/eddies/mixing_length.h"
#include "sim/sph/pressure/pressure.h"
#include "sim/sph/walls/inside.h"
#include "sim/sph/walls/no_slip.h"

PASS(read_sensors)
JOB(SensorJob)
READS(state velocity properties heat hydraulic_radius eddy_radius wall_slide wall_bed)
NEARBY(state velocity properties hydraulic_radius eddy_radius)

#include "sim/sph/materials/properties.h"
#include "sim/sph/walls/solids.h"

#include "sim/analysis/probes/hidden.h"

#include "sim/particles/neighbours/around.h"

// Shepard sums over the fluid before a sensor. A chord is the slip over the height.
struct Layer {
    real3 slip;
    real3 chord;
    real weight;
    real count;
    real compression;
    real height;
    real squared_height;
    real density;
    real viscosity;
    real radius;
    real eddy_radius;
};

FN void take_in(INOUT(Layer) layer, real3 point, real3 normal, real3 wall_velocity, uint particle) {
    State state = fields.state.at[particle];
    real3 offset = state.position - point;
    real q_squared = dot(offset, offset) * constants.inverse_support * constants.inverse_support;
    if (q_squared >= R(1.0) || dot(offset, normal) <= R(0.0)) return;
    real3 lift = R(0.02) * constants.spacing * normal;
    if (has(feature_thin_walls) && is_behind_thin_wall(point + lift, offset - lift)) return;
    real weight = uniform_value(relative_volume(state.compression)) * wendland_shape(sqrt(q_squared));
    real height = max(dot(offset, normal), least_wall_distance * constants.spacing);
    real3 slip = real3(fields.velocity.at[particle]) - wall_velocity;
    slip -= dot(slip, normal) * normal;
    layer.weight += weight;
    layer.count += R(1.0);
    layer.compression += weight * compression_from_excess(state.compression, -density_of(particle) * offset,
                                                          real3(constants.hydrostatic_slope));
    layer.slip += weight * slip;
    layer.chord += weight / height * slip;
    layer.height += weight * height;
    layer.squared_height += weight * height * height;
    layer.density += weight * density_of(particle);
    layer.viscosity += weight * (has(feature_heterogeneous) ? fields.properties.at[particle].viscosity
                                                            : constants.viscosity);
    if (!has(feature_rough_walls)) return;
    layer.radius += weight * fields.hydraulic_radius.at[particle];
    layer.eddy_radius += weight * fields.eddy_radius.at[particle];
}

FN Layer layer_before(real3 point, real3 normal, real3 wall_velocity) {
    Layer layer;
    layer.slip = layer.chord = real3(R(0.0));
    layer.weight = layer.count = layer.compression = layer.height = layer.squared_height = R(0.0);
    layer.density = layer.viscosity = layer.radius = layer.eddy_radius = R(0.0);
    Bounds own;
    own.low = own.high = point;
    Images images = images_of(own, constants.period, constants.grid.cutoff);
    for (int image = 0; image < image_count(images); ++image) {
        Around cells = around(point + shift_of(images, image, constants.period));
        for (uint row = 0U; row < rows_of(cells); ++row) {
            Stretch particles = particles_of(cells, row);
            for (uint particle = particles.begin; particle < particles.end; ++particle)
                take_in(layer, cells.bounds.low, normal, wall_velocity, particle);
        }
    }
    return layer;
}

// That of the wall law or, where it is more, of a parabola that is fitted to the slip.
FN real3 shear_under(Layer layer, uint element) {
    real3 slip = layer.slip / layer.weight;
    real distance = layer.height / layer.weight;
    real density = layer.density / layer.weight;
    real viscosity = layer.viscosity / layer.weight;
    real speed = length(slip);
    if (speed * viscosity * fields.wall_slide.at[element].friction < R(1.0e-25)) return real3(R(0.0));
    real3 chord = layer.chord / layer.weight;
    real spread =
        max(layer.squared_height / layer.weight - distance * distance, R(0.02) * distance * distance);
    real bend = dot(chord - distance / spread * (slip - distance * chord), slip) * distance / (speed * speed);
    real eddies = wall_law_gain(density * speed * distance / viscosity) - R(1.0);
    if (has(feature_rough_walls)) {
        eddies = with_roughness(eddies, fields.wall_bed.at[element],
                                mixing_for(constants, max(layer.radius / layer.weight, constants.spacing),
                                           layer.eddy_radius / layer.weight),
                                distance, speed, density, viscosity);
    }
    return constants.density * viscosity / distance * max(min(bend, bend_gain(R(1.0))), R(1.0) + eddies) *
           slip;
}

FN void run(uint item) {
    SensorJob work = job();
    Sensor sensor = work.sensors.at[item];
    uint element = work.elements.at[item];
    real4 orientation = real4(R(0.0), R(0.0), R(0.0), R(1.0));
    if (carrier_of_element(element) != 0U) {
        BodyFrame frame =
            frame_of(bodies.states, bodies.plans, carrier_of_element(element) - 1U, constants.period);
        orientation = frame.orientation;
        sensor.position = frame.centre + turned(orientation, sensor.position - frame.drawn_centre);
    }
    WallStress stress = WallStress(real3(R(0.0)), R(0.0));
    work.stresses.at[item] = stress;
    if (!is_own(sensor.position)) return;
    Layer layer = layer_before(nearest_image(sensor.position, constants.period),
                               turned(orientation, sensor.normal), fields.wall_slide.at[element].velocity);
    // As for a pressure probe, a drop of one or two particles says nothing.
    if (layer.count > R(2.5)) {
        // Fluid fills half of the kernel at a wall, and an eighth in a corner. By the air, a wall lets go
        // rather than pull.
        real fill = constants.shepard_scale * layer.weight;
        real wet_share = min(R(8.0) * fill, R(1.0));
        real compression = layer.compression / layer.weight;
        compression *= compression > R(0.0) ? wet_share : clamp(R(10.0) * fill - R(3.5), R(0.0), R(1.0));
        stress = WallStress(wet_share * turned_back(orientation, shear_under(layer, element)),
                            constants.density * kinematic_pressure(compression, constants.sound_speed));
    }
    work.stresses.at[item] = stress;
    if (stress.pressure <= R(0.0)) return;
    work.peaks.at[item] = max(work.peaks.at[item], stress.pressure);
    atomic_raise(work.highest.at[uint(sensor.solid)], float_bits(stress.pressure));
}
