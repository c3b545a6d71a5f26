#pragma once

#include "package/linker.hpp"

namespace pipit::tools {

/// Prints where a package's bytes go, to standard error. `download` is the size of the whole, compressed. `code` is the
/// compressed size of its programs, with `copies` of the pack and the notices in them. `rest` names all else.
void print_sizes(const Linker& linker, uint64_t download, uint64_t code, std::string_view rest = "",
                 uint32_t copies = 1);

} // namespace pipit::tools
