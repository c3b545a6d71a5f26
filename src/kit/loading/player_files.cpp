#include <pipit/player_files.hpp>

namespace pipit {
namespace {

using abi::PlayerFilesApi;

constexpr char too_old[] = "this engine cannot read the player's files; build it again with the game";
constexpr abi::FileAnswer refusal{.state = LoadState::failed, .error = {too_old, sizeof too_old - 1}};

} // namespace

PlayerFiles::PlayerFiles(Context& ctx) : api_(abi::find<PlayerFilesApi>(ctx.owner())) {}

void PlayerFiles::ask() {
    if (api_) api_.call(&PlayerFilesApi::ask);
}

FolderState PlayerFiles::folder() const {
    uint32_t unused = 0;
    return api_ ? api_.call(&PlayerFilesApi::folder, &unused) : FolderState::none;
}

uint32_t PlayerFiles::choices() const {
    uint32_t count = 0;
    if (api_) api_.call(&PlayerFilesApi::folder, &count);
    return count;
}

FileBytes PlayerFiles::read(std::string_view path, FileRange range) {
    const abi::Array<char> text = abi::array_of(path);
    abi::FileAnswer answer = refusal;
    if (api_) api_.call(&PlayerFilesApi::read, &text, &range, &answer);
    return {answer.state, text_of(answer.error), answer.bytes.span(), answer.file_size};
}

FileList PlayerFiles::list(std::string_view path) {
    const abi::Array<char> text = abi::array_of(path);
    abi::FileAnswer answer = refusal;
    if (api_) api_.call(&PlayerFilesApi::list, &text, &answer);
    return {answer.state, text_of(answer.error), answer.entries.span()};
}

} // namespace pipit
