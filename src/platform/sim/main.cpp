// The headless platform: plain C++, with a virtual clock and a frame buffer in memory.

#include "platform/sim/party.hpp"

int main(int argc, char** argv) {
    using namespace pipit::platform;
    return run_program({argv, argv + argc}, {&pipit_host_create, &pipit_host_release}, nullptr, &simulate_party);
}
