// `pipit build` compiles this for each game, with PIPIT_PACK_SIZE and PIPIT_CODE_ID defined, and with the files
// pipit_pack and pipit_notices in the assembler's include folder. It includes nothing, so it compiles at once.

// clang-format off
#if defined(__wasm__)
#define PIPIT_BEGIN_DATA(name) ".section .rodata." name ",\"\",@\n"
#define PIPIT_END_DATA(name) "\n.L" name "_end:\n.size " name ", .L" name "_end - " name
#elif defined(_WIN32)
#define PIPIT_BEGIN_DATA(name) ".section .rdata,\"dr\"\n"
#define PIPIT_END_DATA(name) "\n.text"
#else
#define PIPIT_BEGIN_DATA(name) ".pushsection .rodata\n"
#define PIPIT_END_DATA(name) "\n.popsection"
#endif
#define PIPIT_EMBED(name) \
    asm(PIPIT_BEGIN_DATA(name) ".balign 16\n" name ": .incbin \"" name "\"\n.byte 0" PIPIT_END_DATA(name))
// clang-format on

PIPIT_EMBED("pipit_pack");
PIPIT_EMBED("pipit_notices");

/// As package.hpp has it.
struct Package {
    const char* pack;
    unsigned long long pack_size;
    const char* notices;
    unsigned long long code_id;
};

extern "C" {
[[gnu::visibility("hidden")]] extern const char pipit_pack[];
[[gnu::visibility("hidden")]] extern const char pipit_notices[];
extern const Package pipit_package{pipit_pack, PIPIT_PACK_SIZE, pipit_notices, PIPIT_CODE_ID};

/// It takes the place of script_director.cpp's weak one, so that nothing that plays or checks scripts is linked.
[[gnu::visibility("hidden")]] void* pipit_new_director(void* /*run*/) { return nullptr; }
/// Likewise for plan_file.cpp's.
[[gnu::visibility("hidden")]] void pipit_read_plan(const char* /*path*/, void* /*out*/) {}
}
