#pragma once

#include "app/edit/item.hpp"
#include "sim/api/scene_options.hpp"

namespace spume {

// What a scene has been, for Undo and Redo. A direction is -1 or 1.
class Revisions {
  public:
    explicit Revisions(SceneOptions first) : all_(1) { all_[0].first = std::move(first); }

    const SceneOptions& now() const { return all_[now_].first; }
    bool has(int direction) const { return direction < 0 ? now_ > 0 : now_ + 1 < all_.size(); }
    const SceneOptions& next(int direction) const { return all_[now_ + direction].first; }
    // What tells that one from this.
    const edit::Assignments& difference(int direction) const {
        return all_[now_ + std::max(direction, 0)].second;
    }
    void move(int direction) { now_ += direction; }

    void add(SceneOptions options, edit::Assignments difference) {
        all_.resize(++now_);
        all_.emplace_back(std::move(options), std::move(difference));
    }

  private:
    std::vector<std::pair<SceneOptions, edit::Assignments>> all_;
    std::size_t now_ = 0;
};

}  // namespace spume
