#include "sim/ranks/shared_trees.hpp"

#include <map>
#include <set>

#include "sim/ranks/passes.hpp"
#include "sim/ranks/sums.hpp"
#include "sim/sph/passes.hpp"
#include "sim/sph/sealed/part_words.h"

namespace spume {

namespace {

// A rank, and a root on it.
using Node = std::uint64_t;
using RootPair = std::array<Node, 2>;
constexpr Node air = ~Node{0};

Node node_of(std::size_t rank, uint root) {
    return root == the_air ? air : rank << 32U | root;
}

// For each node, the last one of those that hang together with it.
std::map<Node, Node> joined(const std::vector<RootPair>& edges) {
    std::map<Node, Node> parents;
    const auto root_of = [&](Node node) {
        for (parents.try_emplace(node, node); parents[node] != node;)
            node = parents[node] = parents[parents[node]];
        return node;
    };
    for (const auto [one, other] : edges) {
        const auto [low, high] = std::minmax({root_of(one), root_of(other)});
        parents[low] = high;
    }
    for (auto& [node, parent] : parents) parent = root_of(node);
    return parents;
}

}  // namespace

void SharedTrees::plant_halo() {
    halo_.write(parents(), halo_.in().particles, halo_.in().particles);
}

void SharedTrees::find() {
    const Ranks& ranks = state_.ranks();
    const auto& [out, in] = std::tie(halo_.out(), halo_.in());
    state_.run_alone(pass::flatten_forest());
    const std::vector<uint> of_sent = halo_.read(parents(), out.particles);
    const std::vector<uint> of_copies = halo_.read(parents(), in.particles);
    const std::vector<uint> of_originals = halo_.traded(out, of_sent);

    // A copy that no particle of this rank touches is a tree of its own, and of no account.
    const std::set<uint> reached(of_sent.begin(), of_sent.end());
    std::set<RootPair> edges;
    for (std::size_t rank = 0; rank < ranks.count(); ++rank) {
        for (std::size_t copy = in.starts[rank]; copy < in.starts[rank + 1]; ++copy) {
            if (reached.contains(of_copies[copy]))
                edges.insert({node_of(ranks.own(), of_copies[copy]), node_of(rank, of_originals[copy])});
        }
    }

    std::map<Node, uint> numbers;
    std::vector<uint> vented;
    roots_.clear();
    tree_of_root_.clear();
    for (const auto& [node, last] : joined(ranks.gathered(std::vector(edges.begin(), edges.end())))) {
        if (last != air) numbers.try_emplace(last, numbers.size());
        if (node >> 32U != ranks.own()) continue;
        (last == air ? vented : roots_).push_back(static_cast<uint>(node));
        if (last != air) tree_of_root_.push_back(numbers[last]);
    }
    trees_ = static_cast<uint>(numbers.size());
    halo_.write(parents(), vented, std::vector(vented.size(), the_air));
}

void SharedTrees::number_parts() {
    find();
    const uint parts = state_.sizes().parts;
    std::vector<uint> numbers = tree_of_root_;
    for (uint& number : numbers) number = number + 1 < parts ? number + 1 : 0;
    halo_.write({state_.fields().part.at.first}, roots_, numbers);

    // A trial tells how many numbers each rank takes.
    const Strip words{state_.arguments().solver.part_sums.at.first};
    const std::vector counter{part_words * parts};
    halo_.write(words, counter, {0});
    state_.run_alone(pass::number_parts());
    const std::vector<uint> taken = state_.ranks().gathered(halo_.read(words, counter));
    halo_.write(words, counter, {std::reduce(taken.begin(), taken.begin() + state_.ranks().own(), trees_)});
}

void SharedTrees::clear_drop_sums() {
    find();
    halo_.write(drop_sums(), roots_, std::vector<uint>(drop_words * roots_.size()));
}

void SharedTrees::sum_drops() {
    std::vector<uint> own = halo_.read(drop_sums(), roots_);
    const auto in_all = [&](std::size_t word) {
        return std::size_t{drop_words} * tree_of_root_[word / drop_words] + word % drop_words;
    };
    std::vector<uint> all(std::size_t{drop_words} * trees_);
    for (std::size_t word = 0; word < own.size(); ++word) all[in_all(word)] += own[word];
    all = summed(state_.ranks(), std::move(all));
    for (std::size_t word = 0; word < own.size(); ++word) own[word] = all[in_all(word)];
    halo_.write(drop_sums(), roots_, own);
}

}  // namespace spume
