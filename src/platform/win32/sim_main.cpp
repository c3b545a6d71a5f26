// The headless platform, with standard streams that leave line ends alone.

#include "platform/sim/party.hpp"
#include "platform/win32/system.hpp"

int main(int argc, char** argv) {
    using namespace pipit::platform;
    win32::open_streams(false);
    return run_program({argv, argv + argc}, {&pipit_host_create, &pipit_host_release}, nullptr, &simulate_party);
}
