#include "cook/cooker.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "cook/art_sizes.hpp"
#include "cook/atlas.hpp"
#include "cook/plain_images.hpp"
#include "cook/recipe.hpp"
#include "formats/art_sizes.hpp"
#include "project/workspace.hpp"
#include "support/failure.hpp"
#include "support/file_hashes.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

using abi::AssetKind;

/// What the cache keeps of a job.
struct Outcome {
    bool made = false;
    Cooked cooked;
    std::vector<Dependency> dependencies;

    void state(Archive& archive) { archive(made, cooked, dependencies); }
};

/// Says what a pack was made from.
struct Receipt {
    uint64_t inputs = 0;
    std::vector<Dependency> others; ///< Files that are not assets, or are not there.

    void state(Archive& archive) { archive(inputs, others); }
};

struct Job {
    AssetFile asset;
    std::optional<Color> key;
    uint64_t content = 0; ///< The hash of its file.
    fs::path cache_file;
    Outcome outcome;
};

uint64_t identity_of(const fs::path& path) { return stamp_of(path).value_or(FileStamp{}).identity; }

void check_pack_size(uint64_t size, const fs::path& last_added) {
    if (size > formats::max_pack_bytes)
        fail("{}: with this file the pack passes its limit of {} MiB; remove or shrink some assets",
             last_added.string(), formats::max_pack_bytes >> 20);
}

/// Turns jobs into a pack. It keeps their results in `cache`, if that is a folder.
class Kitchen {
public:
    Kitchen(const Project& project, const fs::path& root, const fs::path& cache)
        : hashes(cache.empty() ? cache : cache / "hashes"), project_(project), tree_(root), cache_(cache) {}

    [[nodiscard]] uint64_t hash(const fs::path& path) { return hashes.of(here_ / path); }

    /// True if looking again would find the same.
    [[nodiscard]] bool holds(const Dependency& was) {
        return tree_.locate(was.wanted) == was.found &&
               (was.content == 0 || hash(tree_.path(was.found)) == was.content);
    }

    [[nodiscard]] Bytes make_pack() {
        const auto is_last = [](const Job& job) {
            const Recipe* recipe = recipe_for(job.asset.kind);
            return recipe && recipe->last;
        };
        parallel_for(jobs.size(), [&](size_t i) {
            if (!is_last(jobs[i])) run(jobs[i]);
        });
        leave_out_sources();
        add_used_images();
        for (const Job& job : jobs) gather_characters(job.outcome.cooked);
        for (Job& job : jobs) {
            if (is_last(job)) run(job);
        }
        return assemble();
    }

    std::vector<Job> jobs;
    std::span<const AssetFile> assets;
    Characters characters;
    FileHashes hashes;
    std::atomic<size_t> converted = 0;
    const uint64_t tool = identity_of(installation().tool); ///< Another release may cook differently.

private:
    static Bytes read(const Job& job) {
        Bytes file = read_file(job.asset.path);
        if (hash_bytes(file) != job.content)
            fail("{}: it changed while being read; try again", job.asset.path.string());
        return file;
    }

    void run(Job& job) {
        std::optional<Bytes> file;
        AssetKind kind = job.asset.kind;
        if (kind == AssetKind::file) kind = kind_of_contents(job.asset.path, file.emplace(read(job)));
        const Recipe* recipe = recipe_for(kind);
        if (!recipe) {
            job.outcome.cooked.products.push_back({AssetKind::file, std::move(*file)});
            return;
        }
        Sources sources(tree_);
        const Ingredients from{job.asset, project_, characters, sources, job.key, cache_.empty(), assets};
        if (!cache_.empty()) {
            job.cache_file = cache_ / fmt::format("{:016x}", hash_of(tool, kind, job.content, recipe->options(from)));
            job.outcome = read_saved<Outcome>(job.cache_file);
            const auto still = [this](const Dependency& dependency) { return holds(dependency); };
            if (job.outcome.made && std::ranges::all_of(job.outcome.dependencies, still)) return;
        }
        if (!file) file = read(job);
        job.outcome = {true, recipe->cook(from, *file), std::move(sources.dependencies)};
        if (!cache_.empty()) write_file(job.cache_file, archived(job.outcome));
        ++converted;
    }

    /// A tileset or template is cooked into the maps that use it, so the game has no need of the file.
    void leave_out_sources() {
        std::set<std::string> used;
        for (const Job& job : jobs) {
            for (const Dependency& dependency : job.outcome.dependencies) {
                if (dependency.content != 0) used.insert(composed(dependency.found));
            }
        }
        for (Job& job : jobs) {
            if (job.asset.kind == AssetKind::file && !job.outcome.made && used.contains(job.asset.name))
                job.outcome = {};
        }
    }

    void add_used_images() {
        std::set<std::string> names;
        for (const Job& job : jobs) names.insert(job.asset.name);
        const size_t first = jobs.size();
        std::vector<std::string> files;
        for (size_t i = 0; i < first; ++i) {
            for (const ImageUse& use : std::exchange(jobs[i].outcome.cooked.images, {})) {
                if (!names.insert(use.name).second) continue;
                jobs.push_back({{use.name, tree_.path(use.file), AssetKind::image}, use.key});
                files.push_back(use.file);
            }
        }
        parallel_for(jobs.size() - first, [&](size_t i) {
            Job& job = jobs[first + i];
            job.content = hash(job.asset.path);
            run(job);
            job.outcome.dependencies = {{files[i], files[i], job.content}};
        });
    }

    void gather_characters(const Cooked& cooked) {
        add_characters(cooked.text, characters);
        for (const Product& product : cooked.products) {
            const std::string_view text = text_of(product.blob);
            if (product.kind == AssetKind::file && valid_text_size(text) == text.size())
                add_characters(text, characters);
        }
    }

    [[nodiscard]] Bytes assemble() const {
        std::vector<formats::PackEntry> entries;
        std::vector<SizedArt> images;
        std::unordered_map<uint32_t, const Job*> by_id{{formats::ArtSizes::id, nullptr},
                                                       {formats::UploadSettings::id, nullptr}};
        uint64_t size = 0;
        for (const Job& job : jobs) {
            for (const Product& product : job.outcome.cooked.products) {
                check_pack_size(size += product.blob.size(), job.asset.path);
                const std::string& name = product.name.empty() ? job.asset.name : product.name;
                const uint32_t id = name.empty() ? 0 : name_id(name);
                if (const auto [other, added] = by_id.emplace(id, &job); !added)
                    fail("{}: by chance its name has the same id as {}; rename it", job.asset.path.string(),
                         other->second ? other->second->asset.path.string() : "a part of the pack");
                entries.push_back({id, product.kind, {product.width, product.height}, product.blob});
                if (entries.back().is_picture())
                    images.push_back({name, job.asset.path.string(), {product.width, product.height}});
            }
        }
        const Bytes sizes = list_art_sizes(images);
        if (!sizes.empty()) entries.push_back({formats::ArtSizes::id, AssetKind::art_sizes, {}, sizes});
        const Bytes uploads = archived(project_.uploads);
        if (project_.uploads.used()) entries.push_back({formats::UploadSettings::id, AssetKind::file, {}, uploads});
        place_on_pages(entries);
        const std::vector<Bytes> plain_images = make_images_plain(entries);
        return formats::write_pack(project_.settings, entries);
    }

    const Project& project_;
    SourceTree tree_;
    fs::path cache_;
    fs::path here_ = fs::current_path();
};

Job default_font_job() { return {{"", installation().default_font, AssetKind::font}}; }

/// Refuses what is sure to be too large before reading any of it, and then hashes the files.
void hash_files(Kitchen& kitchen) {
    uint64_t raw_bytes = 0;
    for (const Job& job : kitchen.jobs) {
        const uint64_t size = stamp_of(job.asset.path).value_or(FileStamp{}).size;
        if (job.asset.kind == AssetKind::file) raw_bytes += size;
        check_pack_size(max(raw_bytes, size), job.asset.path);
    }
    parallel_for(kitchen.jobs.size(),
                 [&](size_t i) { kitchen.jobs[i].content = kitchen.hash(kitchen.jobs[i].asset.path); });
}

/// What the pack depends on beyond the assets' own names and contents.
std::vector<Dependency> other_dependencies(const std::vector<Job>& jobs, const std::vector<AssetFile>& assets) {
    std::set<Dependency> others;
    for (const Job& job : jobs) {
        for (const Dependency& dependency : job.outcome.dependencies) {
            if (!std::ranges::binary_search(assets, composed(dependency.found), {}, &AssetFile::name))
                others.insert(dependency);
        }
    }
    return {others.begin(), others.end()};
}

std::vector<fs::path> paths_of(const std::vector<Dependency>& dependencies, const Project& project) {
    const SourceTree tree(project.path("assets"));
    std::vector<fs::path> paths;
    paths.reserve(dependencies.size());
    for (const Dependency& one : dependencies) paths.push_back(tree.path(one.found.empty() ? one.wanted : one.found));
    return paths;
}

} // namespace

CookedPack cook(const Project& project) {
    const Workspace space(project, "assets");
    const fs::path pack = space.folder() / "game.pack";
    const fs::path receipt = space.folder() / "receipt";
    const std::vector<AssetFile> assets = list_assets(project.path("assets"));

    Kitchen kitchen(project, project.path("assets"), space.folder());
    kitchen.assets = assets;
    kitchen.characters = project_characters(project);
    kitchen.jobs.push_back(default_font_job());
    for (const AssetFile& asset : assets) kitchen.jobs.push_back({asset});
    hash_files(kitchen);

    uint64_t inputs = hash_of(kitchen.tool, project.settings, project.sound_quality, project.compress_images,
                              std::vector<uint32_t>(kitchen.characters.begin(), kitchen.characters.end()));
    inputs = hash_of(inputs, project.uploads);
    for (const Job& job : kitchen.jobs) inputs = hash_of(inputs, job.asset.name, job.content);
    const auto last = read_saved<Receipt>(receipt);
    const bool fresh = last.inputs == hash_of(inputs, identity_of(pack)) &&
                       std::ranges::all_of(last.others, [&](const Dependency& other) { return kitchen.holds(other); });
    kitchen.hashes.save();
    if (fresh) return {.path = pack, .other_inputs = paths_of(last.others, project)};

    write_file(pack, kitchen.make_pack());
    const Receipt made{hash_of(inputs, identity_of(pack)), other_dependencies(kitchen.jobs, assets)};
    write_file(receipt, archived(made));
    std::vector<fs::path> keep = {pack, receipt, space.folder() / "hashes"};
    for (const Job& job : kitchen.jobs) keep.push_back(job.cache_file);
    space.prune(std::move(keep));
    return {pack, kitchen.converted, true, paths_of(made.others, project)};
}

Bytes cook_alone(const fs::path& file) {
    const Project project;
    Kitchen kitchen(project, file.has_parent_path() ? file.parent_path() : ".", {});
    for (char32_t character = ' '; character <= 0xff; ++character) kitchen.characters.insert(character);
    kitchen.jobs = {default_font_job(), {{composed(file.filename().string()), file, kind_of(file)}}};
    hash_files(kitchen);
    return kitchen.make_pack();
}

} // namespace pipit::tools
