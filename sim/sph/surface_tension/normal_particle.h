// The passes that read normals include this.

#include "sim/sph/materials/matter.h"

struct Particle {
    lane3 position;
    lane4 normal;
    Matter matter;
};

FN Particle load(Entries entries) {
    Particle particle;
    particle.position = lane3(gather(fields.position, entries));
    particle.normal = reads_smoothed() ? gather(fields.normals, entries) : gather(fields.bends, entries);
    particle.matter = load_matter(entries, true);
    return particle;
}
