# Writes OUTPUT, which defines wire::greeting() from VERSION and the content of the files that LIST names.
file(READ ${LIST} files)
foreach(file ${files})
    file(SHA1 ${file} digest)
    string(APPEND digests ${digest})
endforeach()
string(SHA1 digest ${digests})
string(SUBSTRING ${digest} 0 12 digest)
file(WRITE ${OUTPUT} "#include <string_view>
namespace raygauge::wire {
std::string_view greeting() { return \"raygauge-runner ${VERSION} ${digest}\"; }
}
")
