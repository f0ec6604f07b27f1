#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "raygauge/error.hpp"
#include "raygauge/image.hpp"
#include "raygauge/names.hpp"
#include "wire/fields.hpp"

// Values as bytes: numbers as they lie in memory, a struct field by field, and a list after its length. Both ends are
// built from the same sources, so the bytes name no types.
namespace raygauge::wire {

static_assert(std::endian::native == std::endian::little && sizeof(size_t) == sizeof(uint64_t));

/// The other end sent what this one cannot have asked for. The message says what.
struct Malformed : Error {
    using Error::Error;
};

inline void expect(bool holds, const char* otherwise) {
    if (!holds) throw Malformed(otherwise);
}

/// The same on every machine, which std::hash is not. It is no defence against a forger.
[[nodiscard]] uint64_t contentHash(std::string_view bytes);

template <typename Type, template <typename...> typename Template>
inline constexpr bool isA = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

/// Numbers, and GLM's vectors and matrices. They have no padding, and any bits make a value.
template <typename Type>
concept Numeric = (std::is_arithmetic_v<Type> && !std::is_same_v<Type, bool>) || std::is_same_v<Type, std::byte> ||
                  requires { typename Type::length_type; };

/// What has no meaning on another machine. It arrives empty.
template <typename Type>
concept Local = isA<Type, std::function> || isA<Type, std::shared_ptr> || isA<Type, std::weak_ptr> ||
                isA<Type, std::shared_future> || std::is_same_v<Type, std::filesystem::path>;

template <typename Type>
concept List = isA<Type, std::vector> || std::is_same_v<Type, std::string>;

/// std::array and std::pair.
template <typename Type>
concept TupleLike = requires { typename std::tuple_size<Type>::value_type; };

/// Whether its bytes in memory are its bytes on the wire, so that a list of them can be copied at once.
template <typename Type>
consteval bool isFlat() {
    if constexpr (std::is_aggregate_v<Type> && std::is_trivially_copyable_v<Type> && !TupleLike<Type>) {
        return []<typename... Fields>(std::type_identity<std::tuple<Fields&...>>) {
            return (Numeric<Fields> && ...) && (size_t{0} + ... + sizeof(Fields)) == sizeof(Type);
        }(std::type_identity<decltype(fieldsOf(std::declval<Type&>()))>());
    } else {
        return Numeric<Type>;
    }
}

class Writer {
public:
    std::string bytes;
    /// Where each long list starts and ends. An edit of a scene leaves most of the stretches between them as they were.
    std::vector<size_t> seams;

    template <typename Type>
    void write(const Type& value) {
        if constexpr (Local<Type>) {
            bytes += '\0';  // so that every item of a list takes a byte
        } else if constexpr (Numeric<Type> || std::is_enum_v<Type> || std::is_same_v<Type, bool>) {
            append(&value, sizeof(value));
        } else if constexpr (List<Type> || isA<Type, std::map>) {
            writeList(value);
        } else if constexpr (isA<Type, std::optional>) {
            write(value.has_value());
            if (value) write(*value);
        } else if constexpr (isA<Type, std::variant>) {
            write(static_cast<uint8_t>(value.index()));
            std::visit([&](const auto& held) { write(held); }, value);
        } else if constexpr (TupleLike<Type>) {
            std::apply([&](const auto&... items) { (write(items), ...); }, value);
        } else if constexpr (isA<Type, Raster>) {
            write(std::tie(value.width, value.height, value.pixels));
        } else {
            write(fieldsOf(value));
        }
    }

private:
    static constexpr size_t longList = size_t{64} << 10U;

    void append(const void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }

    template <typename Items>
    void writeList(const Items& items) {
        const size_t start = bytes.size();
        write(items.size());
        if constexpr (isFlat<typename Items::value_type>()) {
            append(items.data(), items.size() * sizeof(typename Items::value_type));
        } else {
            for (const auto& item : items) write(item);
        }
        if (bytes.size() - start >= longList) seams.insert(seams.end(), {start, bytes.size()});
    }
};

/// Throws Malformed for bytes that no Writer wrote. It takes memory only in proportion to the bytes that it has read.
class Reader {
public:
    explicit Reader(std::string_view bytes) : left_(bytes) {}

    template <typename Type>
    void read(Type& value) {
        if constexpr (Local<Type>) {
            take(1);
        } else if constexpr (Numeric<Type>) {
            std::memcpy(static_cast<void*>(&value), take(sizeof(value)), sizeof(value));
        } else if constexpr (std::is_same_v<Type, bool>) {
            value = readChoice(2) == 1;
        } else if constexpr (std::is_enum_v<Type>) {
            static_assert(sizeof(Type) == 1);
            value = static_cast<Type>(readChoice(wordsOf<Type>.empty() ? 256 : wordsOf<Type>.size()));
        } else if constexpr (List<Type>) {
            readList(value);
        } else if constexpr (isA<Type, std::map>) {
            const auto entries = next<std::vector<std::pair<typename Type::key_type, typename Type::mapped_type>>>();
            value = {entries.begin(), entries.end()};
        } else if constexpr (isA<Type, std::optional>) {
            value = next<bool>() ? Type(next<typename Type::value_type>()) : std::nullopt;
        } else if constexpr (isA<Type, std::variant>) {
            readVariant(value);
        } else if constexpr (TupleLike<Type>) {
            std::apply([&](auto&... items) { (read(items), ...); }, value);
        } else if constexpr (isA<Type, Raster>) {
            auto fields = std::tie(value.width, value.height, value.pixels);
            read(fields);
            expect(value.pixels.size() == size_t{value.width} * value.height, "an image's pixels do not fill it");
        } else {
            auto fields = fieldsOf(value);
            read(fields);
        }
    }

    template <typename Type>
    [[nodiscard]] Type next() {
        Type value{};
        read(value);
        return value;
    }

    void finish() const { expect(left_.empty(), "a message goes on past its end"); }

private:
    const char* take(size_t size) {
        expect(size <= left_.size(), "a message ends early");
        return std::exchange(left_, left_.substr(size)).data();
    }

    size_t readChoice(size_t choices) {
        const auto choice = next<uint8_t>();
        expect(choice < choices, "a value is none of its choices");
        return choice;
    }

    template <typename Items>
    void readList(Items& items) {
        using Item = Items::value_type;
        const auto count = next<size_t>();
        expect(count <= left_.size(), "a list is longer than its message");
        items.clear();
        if constexpr (isFlat<Item>()) {
            const char* data = take(count * sizeof(Item));
            items.resize(count);
            if (count > 0) std::memcpy(static_cast<void*>(items.data()), data, count * sizeof(Item));
        } else {
            while (items.size() < count) read(items.emplace_back());
        }
    }

    template <typename... Types>
    void readVariant(std::variant<Types...>& value) {
        const size_t chosen = readChoice(sizeof...(Types));
        size_t index = 0;
        ((index++ == chosen ? read(value.template emplace<Types>()) : void()), ...);
    }

    std::string_view left_;
};

template <typename Type>
[[nodiscard]] std::string encode(const Type& value) {
    Writer writer;
    writer.write(value);
    return std::move(writer.bytes);
}

template <typename Type>
[[nodiscard]] Type decode(std::string_view bytes) {
    Reader reader(bytes);
    Type value = reader.next<Type>();
    reader.finish();
    return value;
}

}  // namespace raygauge::wire
