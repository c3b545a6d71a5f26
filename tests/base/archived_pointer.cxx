// This must not compile. Its suffix keeps it from the linter.

#include <pipit/base/archive.hpp>

void state(pipit::Archive& archive, std::vector<int*>& pointers) { archive(pointers); }
