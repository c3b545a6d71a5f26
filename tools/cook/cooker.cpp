#include "cook/cooker.hpp"

#include <atomic>

#include "cook/asset_list.hpp"
#include "cook/atlas.hpp"
#include "cook/characters.hpp"
#include "formats/pack.hpp"
#include "import/image.hpp"
#include "import/synth.hpp"
#include "project/workspace.hpp"
#include "support/failure.hpp"
#include "support/file_hashes.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

using abi::AssetKind;

/// An asset as the pack will hold it.
struct Cooked {
    int32_t width = 0;
    int32_t height = 0;
    Bytes blob;

    void state(Archive& archive) { archive(width, height, blob); }
};

struct Job {
    AssetFile asset;
    uint32_t id = 0;
    uint64_t content = 0; ///< The hash of its file.
    fs::path cache_file;
    Cooked cooked;
};

uint64_t identity_of(const fs::path& path) { return stamp_of(path).value_or(FileStamp{}).identity; }

uint64_t hash_of_characters(const Characters& characters) {
    return hash_of(std::vector<uint32_t>(characters.begin(), characters.end()));
}

Cooked convert(AssetKind kind, ByteView file, const Characters& characters, SoundQuality quality) {
    if (kind == AssetKind::sound) return {.blob = cook_sound(import_sound(file), quality)};
    if (kind == AssetKind::font) return {.blob = formats::encode_font(import_font(file, characters))};
    const Bitmap image = import_image(file);
    return {image.width, image.height, encode_small_png(image)};
}

void check_pack_size(uint64_t size, const fs::path& last_added) {
    if (size > formats::max_pack_bytes)
        fail("{}: with this file the pack passes its limit of {} MiB; remove or shrink some assets",
             last_added.string(), formats::max_pack_bytes >> 20);
}

class Cooker {
public:
    explicit Cooker(const Project& project)
        : project_(project), space_(project, "assets"), characters_(project_characters(project)) {
        jobs_.push_back({{"", installation().default_font, AssetKind::font}});
        for (const AssetFile& asset : list_assets(project.path("assets")))
            jobs_.push_back({asset, name_id(asset.name)});
    }

    CookedPack run() {
        check_source_sizes();
        const uint64_t inputs = hash_inputs();
        const auto receipt = [&] { return hash_of(inputs, identity_of(pack_)); };
        if (read_saved<uint64_t>(receipt_) == receipt()) return {pack_};

        // Fonts come last, because text files add to their characters. Each uses every core by itself.
        parallel_for(jobs_.size(), [&](size_t i) {
            if (jobs_[i].asset.kind != AssetKind::font) load(jobs_[i]);
        });
        for (const Job& job : jobs_) {
            const std::string_view text = text_of(job.cooked.blob);
            if (job.asset.kind == AssetKind::file && valid_text_size(text) == text.size())
                add_characters(text, characters_);
        }
        for (Job& job : jobs_) {
            if (job.asset.kind == AssetKind::font) load(job);
        }

        write_file(pack_, assemble());
        write_file(receipt_, archived(receipt()));
        std::vector<fs::path> keep = {pack_, receipt_, hashes_};
        for (const Job& job : jobs_) keep.push_back(job.cache_file);
        space_.prune(std::move(keep));
        return {pack_, converted_, true};
    }

private:
    /// Refuses what is sure to be too large before reading any of it.
    void check_source_sizes() const {
        uint64_t raw_bytes = 0;
        for (const Job& job : jobs_) {
            const uint64_t size = stamp_of(job.asset.path).value_or(FileStamp{}).size;
            if (job.asset.kind == AssetKind::file) raw_bytes += size;
            check_pack_size(max(raw_bytes, size), job.asset.path);
        }
    }

    /// A hash of all that the pack depends on.
    uint64_t hash_inputs() {
        FileHashes hashes(hashes_);
        const fs::path here = fs::current_path();
        parallel_for(jobs_.size(), [&](size_t i) { jobs_[i].content = hashes.of(here / jobs_[i].asset.path); });
        hashes.save();
        uint64_t inputs = hash_of(tool_, project_.settings, project_.sound_quality, hash_of_characters(characters_));
        for (const Job& job : jobs_) inputs = hash_of(inputs, job.asset.name, job.content);
        return inputs;
    }

    void load(Job& job) {
        const AssetKind kind = job.asset.kind;
        if (kind != AssetKind::file) {
            const uint64_t options = kind == AssetKind::font ? hash_of_characters(characters_)
                                     : kind == AssetKind::sound
                                         ? hash_of(project_.sound_quality, is_synth(job.asset.path))
                                         : 0;
            job.cache_file = space_.folder() / fmt::format("{:016x}", hash_of(tool_, kind, job.content, options));
            job.cooked = read_saved<Cooked>(job.cache_file);
            if (!job.cooked.blob.empty()) return;
        }
        Bytes file = read_file(job.asset.path);
        if (hash_bytes(file) != job.content)
            fail("{}: it changed while being read; try again", job.asset.path.string());
        if (kind == AssetKind::file) {
            job.cooked.blob = std::move(file);
            return;
        }
        const std::string place = job.asset.path.string();
        if (is_synth(job.asset.path)) {
            job.cooked.blob = cook_synth(read_text(job.asset.path), place);
        } else {
            job.cooked = at_place(place, [&] { return convert(kind, file, characters_, project_.sound_quality); });
        }
        write_file(job.cache_file, archived(job.cooked));
        ++converted_;
    }

    [[nodiscard]] Bytes assemble() const {
        std::vector<formats::PackEntry> entries;
        uint64_t size = 0;
        for (const Job& job : jobs_) {
            check_pack_size(size += job.cooked.blob.size(), job.asset.path);
            entries.push_back({job.id, job.asset.kind, {job.cooked.width, job.cooked.height}, job.cooked.blob});
        }
        place_on_pages(entries);
        return formats::write_pack(project_.settings, entries);
    }

    const Project& project_;
    Workspace space_;
    fs::path pack_ = space_.folder() / "game.pack";
    fs::path receipt_ = space_.folder() / "receipt"; ///< Says which inputs the pack was made from.
    fs::path hashes_ = space_.folder() / "hashes";
    uint64_t tool_ = identity_of(installation().tool); ///< Another release may cook differently.
    Characters characters_;
    std::vector<Job> jobs_;
    std::atomic<size_t> converted_ = 0;
};

} // namespace

CookedPack cook(const Project& project) { return Cooker(project).run(); }

} // namespace pipit::tools
