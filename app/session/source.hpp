#pragma once

#include "app/edit/item.hpp"
#include "app/session/status.hpp"

namespace spume {

// Where the viewer's fluid comes from. What a source cannot do, it ignores. If a call throws, the source
// stays as it was, unless it has diverged or is lost.
class Source {
  public:
    virtual ~Source() = default;

    virtual double time() const = 0;
    virtual double end() const = 0;
    // Advances by one submission or frame, if possible not past the time `limit`. False at the end.
    virtual bool advance(double limit) = 0;
    virtual void step(int direction) = 0;
    virtual void rewind() = 0;
    virtual void seek(double /*time*/) {}
    virtual const Scene& scene() const = 0;
    // They make one step of Undo.
    virtual void change(const edit::Assignments& assignments) = 0;
    virtual void undo(int direction) = 0;
    // Work that goes on whether or not it plays, a little at each call.
    virtual bool has_chores() const { return false; }
    virtual void do_chore() {}
    virtual void stir(const std::optional<Stirrer>& /*stirrer*/) {}
    // Reads its file again, and says whether it has started over.
    virtual bool reload() { return false; }
    // Whether there is more to play than before.
    virtual bool has_grown() { return false; }

    virtual Cloud cloud(const CloudRequest& request) = 0;
    virtual void report(Status& status, NewSamples& samples) = 0;
    virtual bool is_exhausted() const { return false; }
    virtual bool has_diverged() const { return false; }
    virtual bool is_lost() const { return false; }
};

}  // namespace spume
