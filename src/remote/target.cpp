#include "remote/target.hpp"

#include "base/require.hpp"

namespace raygauge::remote {

std::string Target::spelling() const {
    if (kind == Kind::Local) return "local";
    return fmt::format("{}{}{}", kind == Kind::Ssh ? "ssh" : "adb", address.empty() ? "" : ":", address);
}

std::vector<std::string> Target::command(std::string_view script) const {
    const std::string line = fmt::format("sh -c '{}'", script);
    // -T asks for no terminal, which would rewrite bytes. After "--", a host that starts with a dash is no option.
    if (kind == Kind::Ssh) return {"ssh", "-T", "--", address, line};
    if (address.empty()) return {"adb", "shell", "-T", line};
    return {"adb", "-s", address, "shell", "-T", line};
}

std::string_view Target::defaultFolder() const {
    // That is the one place on a phone where adb's shell may both write a program and run it.
    return kind == Kind::Adb ? "/data/local/tmp/raygauge" : "${XDG_CACHE_HOME:-$HOME/.cache}/raygauge/runner";
}

Target parseTarget(std::string_view text) {
    if (text == "local") return {};
    if (text == "adb") return {Target::Kind::Adb};
    constexpr size_t prefix = std::string_view("ssh:").size();
    require(text.size() > prefix && (text.starts_with("ssh:") || text.starts_with("adb:")),
            "'{}' is not local, ssh:HOST, adb or adb:SERIAL", text);
    return {text.starts_with("ssh:") ? Target::Kind::Ssh : Target::Kind::Adb, std::string(text.substr(prefix))};
}

}  // namespace raygauge::remote
