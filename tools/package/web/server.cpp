#include "package/web/server.hpp"

#include <httplib.h>

#include <future>

#include "support/failure.hpp"
#include "support/files.hpp"

namespace pipit::tools::web {
namespace {

constexpr char host[] = "127.0.0.1";
constexpr int ports_to_try = 100;

/// Browsers find out the rest for themselves.
const char* type_of(const std::string& path) {
    const std::string suffix = suffix_of(path);
    if (suffix == ".html" || path.empty()) return "text/html";
    if (suffix == ".js" || suffix == ".mjs") return "text/javascript";
    if (suffix == ".css") return "text/css";
    if (suffix == ".svg") return "image/svg+xml";
    if (suffix == ".txt" || suffix == ".json") return "text/plain; charset=utf-8";
    return "application/octet-stream";
}

} // namespace

struct Server::Running {
    httplib::Server http;
    int port = -1;
    bool stopped = false;
    std::future<bool> listening;
};

Server::Server(int port, Handler handler) : running_(std::make_unique<Running>()) {
    httplib::Server& http = running_->http;
    const auto answer = [handler = std::move(handler)](const httplib::Request& asked, httplib::Response& response) {
        // Any site can point a name of its own at this machine, and could then read what is served.
        const std::string name = asked.get_header_value("Host");
        const bool local = name.starts_with(std::string(host) + ':') || name.starts_with("localhost:");
        const Request request{asked.path.substr(1), {asked.params.begin(), asked.params.end()}, asked.body};
        const std::optional<std::string> body = local ? handler(request) : std::nullopt;
        response.set_header("Cache-Control", "no-store");
        response.status = body ? 200 : 404;
        if (body) response.set_content(*body, type_of(request.path));
    };
    http.Get("/.*", answer).Post("/.*", answer).set_tcp_nodelay(true).set_keep_alive_timeout(1);
    // The library's default would let two servers share a port.
    http.set_socket_options([](socket_t socket) {
        const int on = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    if (port == 0) running_->port = http.bind_to_any_port(host);
    for (int next = port; port != 0 && running_->port < 0 && next < port + ports_to_try; ++next) {
        if (http.bind_to_port(host, next)) running_->port = next;
    }
    if (running_->port < 0) fail("cannot listen on {}: no port is free", host);
    running_->listening = std::async(std::launch::async, [&http] { return http.listen_after_bind(); });
}

Server::~Server() {
    // The library ignores a stop that comes before it has begun to listen.
    do {
        if (running_->http.is_running() && !std::exchange(running_->stopped, true)) running_->http.stop();
    } while (running_->listening.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready);
}

std::string Server::url() const { return fmt::format("http://{}:{}/", host, running_->port); }

void Server::wait() { running_->listening.wait(); }

} // namespace pipit::tools::web
