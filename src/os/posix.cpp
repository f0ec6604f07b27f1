#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "os/os.hpp"

namespace raygauge::os {
namespace {

using std::chrono::milliseconds;

int checked(int result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    [[nodiscard]] int get() const { return number_; }

private:
    int number_;
};

Descriptor duplicate(int number) {
    return Descriptor(checked(::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
}

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        checked(::pipe2(ends.data(), O_CLOEXEC));
        reading = Descriptor(ends[0]);
        writing = Descriptor(ends[1]);
    }

    Descriptor reading;
    Descriptor writing;
};

/// A file without a name. Unlike a pipe it never fills, so nobody has to keep reading it.
Descriptor scratchFile() {
    std::FILE* file = std::tmpfile();
    Descriptor descriptor = duplicate(checked(file != nullptr ? ::fileno(file) : -1));
    std::fclose(file);
    return descriptor;
}

template <typename Transfer>
std::optional<size_t> whenReady(const Descriptor& descriptor, short event, milliseconds wait, Transfer transfer) {
    pollfd watched{descriptor.get(), event, 0};
    if (::poll(&watched, 1, static_cast<int>(wait.count())) <= 0) return 0;
    const ssize_t moved = transfer();
    if (moved > 0) return moved;
    return moved < 0 && (errno == EINTR || errno == EAGAIN) ? std::optional<size_t>(0) : std::nullopt;
}

template <typename Interface>
class DescriptorStream : public Interface {
public:
    DescriptorStream(Descriptor source, Descriptor sink) : input(std::move(source)), output(std::move(sink)) {
        std::signal(SIGPIPE, SIG_IGN);  // so that writing to a stream that has ended fails, and kills nobody
    }

    std::optional<size_t> read(std::span<char> bytes, milliseconds wait) override {
        return whenReady(input, POLLIN, wait, [&] { return ::read(input.get(), bytes.data(), bytes.size()); });
    }

    std::optional<size_t> write(std::string_view bytes, milliseconds wait) override {
        return whenReady(output, POLLOUT, wait, [&] { return ::write(output.get(), bytes.data(), bytes.size()); });
    }

protected:
    Descriptor input;
    Descriptor output;
};

class ChildProcess final : public DescriptorStream<Process> {
public:
    ChildProcess(std::span<const std::string> arguments, Pipe from, Pipe to)
        : DescriptorStream(std::move(from.reading), std::move(to.writing)) {
        checked(::fcntl(output.get(), F_SETFL, O_NONBLOCK));
        std::vector<char*> words(arguments.size() + 1);
        std::ranges::transform(arguments, words.begin(), [](auto& word) { return const_cast<char*>(word.c_str()); });

        posix_spawn_file_actions_t actions{};
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, to.reading.get(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, from.writing.get(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
        sigset_t blocked{};
        sigemptyset(&blocked);
        sigaddset(&blocked, SIGINT);
        posix_spawnattr_t attributes{};
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setsigmask(&attributes, &blocked);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | (leadsGroup_ ? POSIX_SPAWN_SETPGROUP : 0));
        const int error = ::posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) throw std::system_error(error, std::generic_category());
    }

    ~ChildProcess() override { stop(milliseconds(0)); }

    Ending finish(milliseconds grace) override {
        stop(grace);
        constexpr off_t keptBytes = 2048;
        std::string text(keptBytes, '\0');
        const off_t first = std::max<off_t>(::lseek(errors_.get(), 0, SEEK_END) - keptBytes, 0);
        text.resize(std::max<ssize_t>(::pread(errors_.get(), text.data(), text.size(), first), 0));
        return {WIFEXITED(status_) ? std::optional(WEXITSTATUS(status_)) : std::nullopt, std::move(text)};
    }

private:
    /// It leaves the process to be reaped, so that its number cannot pass to another before the kill.
    [[nodiscard]] bool hasEnded() const {
        siginfo_t info{};
        return ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    }

    void signalAfter(milliseconds grace, int signal) const {
        const auto end = std::chrono::steady_clock::now() + grace;
        while (!hasEnded() && std::chrono::steady_clock::now() < end) std::this_thread::sleep_for(milliseconds(5));
        ::kill(leadsGroup_ ? -id_ : id_, signal);
    }

    void stop(milliseconds grace) {
        if (id_ == 0) return;
        output = Descriptor();
        // An ssh that is killed outright while it asks for a password leaves the terminal without its echo.
        signalAfter(grace, SIGTERM);
        signalAfter(milliseconds(500), SIGKILL);
        while (::waitpid(id_, &status_, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
    }

    Descriptor errors_ = scratchFile();
    // In a group of its own, its children end with it. But only the terminal's group can ask there for a password.
    bool leadsGroup_ = Descriptor(::open("/dev/tty", O_RDONLY | O_CLOEXEC)).get() < 0;
    pid_t id_ = 0;
    int status_ = 0;
};

}  // namespace

std::unique_ptr<Process> start(std::span<const std::string> arguments) {
    return std::make_unique<ChildProcess>(arguments, Pipe(), Pipe());
}

std::unique_ptr<Stream> takeStandardStreams() {
    auto stream = std::make_unique<DescriptorStream<Stream>>(duplicate(STDIN_FILENO), duplicate(STDOUT_FILENO));
    checked(::dup2(STDERR_FILENO, STDOUT_FILENO));
    return stream;
}

std::filesystem::path ownProgram() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

void* findFunction(const char* library, const char* name) {
    void* handle = ::dlopen(library, RTLD_NOW);
    return handle != nullptr ? ::dlsym(handle, name) : nullptr;
}

}  // namespace raygauge::os
