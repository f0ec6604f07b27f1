#include "wire/link.hpp"

#include <fmt/core.h>

#include <condition_variable>

#include "wire/codec.hpp"

namespace raygauge::wire {
namespace {

/// Waits are counted, and no clock is read, so that a laptop that wakes from sleep does not find every timeout spent.
constexpr std::chrono::milliseconds oneWait{200};
constexpr std::chrono::milliseconds heartbeatInterval{250};
constexpr size_t longestLine = 4096;
/// The largest image, and room for what goes with it.
constexpr uint64_t longestMessage = sizeof(glm::vec4) * maxImageSide * maxImageSide + 4096;

struct Header {
    uint64_t size = 0;
    uint64_t checksum = 0;
    uint64_t ownChecksum = 0;  ///< Without it, a damaged size would have the reader wait for bytes that never come.

    [[nodiscard]] uint64_t expectedOwnChecksum() const { return contentHash(encode(std::pair(size, checksum))); }
};

}  // namespace

Link::Link(os::Stream& stream, double timeoutSeconds) : stream_(stream), timeoutSeconds_(timeoutSeconds) {}

void Link::requireTimeLeft(uint32_t idleWaits) const {
    if (idleWaits * oneWait >= std::chrono::duration<double>(timeoutSeconds_))
        throw Silent(fmt::format("it has not answered for {:g} s", timeoutSeconds_));
}

void Link::readMore() {
    std::array<char, size_t{64} << 10U> buffer;  // NOLINT(*-member-init): it is filled by the read
    for (uint32_t idleWaits = 0;; requireTimeLeft(++idleWaits)) {
        whileWaiting();
        const std::optional<size_t> count = stream_.read(buffer, oneWait);
        if (!count) throw Closed();
        received_.append(buffer.data(), *count);
        if (*count > 0) return;
    }
}

std::string Link::take(size_t size) {
    while (received_.size() < size) readMore();
    std::string taken = std::exchange(received_, received_.substr(size));
    taken.resize(size);
    return taken;
}

std::string Link::readLine() {
    while (received_.find('\n') == std::string::npos && received_.size() < longestLine) readMore();
    std::string line = take(std::min(received_.find('\n'), longestLine - 1) + 1);
    return line.erase(line.find_last_not_of("\r\n") + 1);
}

void Link::write(std::string_view bytes) {
    for (uint32_t idleWaits = 0; !bytes.empty(); requireTimeLeft(idleWaits)) {
        const std::optional<size_t> count = stream_.write(bytes, oneWait);
        if (!count || closing_) throw Closed();
        bytes.remove_prefix(*count);
        idleWaits = *count > 0 ? 0 : idleWaits + 1;
    }
}

void Link::startHeartbeat() {
    heart_ = std::jthread([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        try {
            while (!sleeper.wait_for(lock, stop, heartbeatInterval, [&] { return stop.stop_requested(); })) send({});
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next message meets the same fault, and reports it
        }
    });
}

void Link::send(std::string_view message) {
    Header header{message.size(), contentHash(message)};
    header.ownChecksum = header.expectedOwnChecksum();
    const std::scoped_lock lock(sending_);
    // In one write with the header, so that a short message travels in one packet.
    const std::string_view start = message.substr(0, longestLine);
    write(encode(header).append(start));
    write(message.substr(start.size()));
}

std::string Link::receive() {
    for (;;) {
        const auto header = decode<Header>(take(sizeof(Header)));
        expect(header.ownChecksum == header.expectedOwnChecksum(), "there are stray bytes between two messages");
        expect(header.size <= longestMessage, "a message is too long");
        std::string message = take(header.size);
        expect(contentHash(message) == header.checksum, "a message fails its checksum");
        if (!message.empty()) return message;
    }
}

}  // namespace raygauge::wire
