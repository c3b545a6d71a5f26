// A browser has no UDP.

#include "platform/common/link/udp.hpp"

[[gnu::weak]] pipit::platform::link::Udp* pipit_new_udp() { return nullptr; }
