// Copies the frames of a series end to end, each less its mean and times the window. Transforms that
// overlapped in place would fail on some cards, and at any odd hop.
#include "sim/analysis/spectra/jobs.h"

PASS(cut_frames)
JOB(FramesJob)

FN void run(uint item) {
    FramesJob cut = job();
    uint frame = item / cut.window;
    uint point = item - frame * cut.window;
    real2 value = real2(R(0.0));
    if (frame < cut.frame_count) {
        uint source = cut.first_sample + frame * cut.hop + point;
        value.x = cut.samples.at[source];
        if (cut.is_complex != 0U) value.y = cut.imaginary_samples.at[source];
        value = (value - cut.means.at[frame]) * cut.weights.at[point];
    }
    cut.frames.at[item] = value;
}
