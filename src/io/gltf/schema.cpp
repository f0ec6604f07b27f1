#include "io/gltf/schema.hpp"

#include <algorithm>
#include <initializer_list>

namespace raygauge::gltf {
namespace {

using Key = std::string_view;
using enum Rule::Kind;

constexpr uint64_t anySize = INT64_MAX;

Rule text(Key key, std::initializer_list<Key> choices = {}) {
    return {.kind = Text, .key = key, .choices = choices};
}

Rule flag(Key key) {
    return {.kind = Flag, .key = key};
}

Rule number(Key key) {
    return {.kind = Number, .key = key};
}

Rule integer(Key key, uint64_t maximum = INT32_MAX) {
    return {.kind = Integer, .key = key, .size = maximum};
}

Rule code(Key key, std::initializer_list<Key> choices) {
    return {.kind = Integer, .key = key, .size = INT32_MAX, .choices = choices};
}

Rule index(Key key, Key target) {
    return {.kind = Index, .key = key, .target = target};
}

Rule object(Key key, std::initializer_list<Rule> members) {
    return {.kind = Object, .key = key, .parts = members};
}

/// A list, under the key of its items' rule.
Rule many(const Rule& item, uint64_t length = 0) {
    return {.kind = List, .key = item.key, .parts = {item}, .size = length};
}

Rule dictionary(const Rule& item) {
    return {.kind = Dictionary, .key = item.key, .parts = {item}};
}

Rule must(Rule rule) {
    rule.required = true;
    return rule;
}

Rule extensions(std::initializer_list<Rule> members) {
    return object("extensions", members);
}

Rule bufferView() {
    const Rule meshopt = object("EXT_meshopt_compression",
                                {must(index("buffer", "buffers")), integer("byteOffset"), must(integer("byteLength")),
                                 must(integer("byteStride", 256)), must(integer("count")),
                                 must(text("mode", {"ATTRIBUTES", "TRIANGLES", "INDICES"})),
                                 text("filter", {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"})});
    return object("bufferViews",
                  {must(index("buffer", "buffers")), integer("byteOffset", anySize),
                   must(integer("byteLength", anySize)), integer("byteStride", 252), extensions({meshopt})});
}

Rule accessor() {
    const Rule view = index("bufferView", "bufferViews");
    const Rule offset = integer("byteOffset", anySize);
    const Rule indices = object("indices", {must(view), offset, must(code("componentType", {"5121", "5123", "5125"}))});
    return object(
        "accessors",
        {view, offset, flag("normalized"), must(integer("count", UINT32_MAX)),
         must(code("componentType", {"5120", "5121", "5122", "5123", "5125", "5126"})),
         must(text("type", {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"})),
         object("sparse", {must(integer("count")), must(indices), must(object("values", {must(view), offset}))})});
}

Rule mesh() {
    const Rule draco = object("KHR_draco_mesh_compression",
                              {must(index("bufferView", "bufferViews")), must(dictionary(integer("attributes")))});
    const Rule primitive =
        object("primitives", {must(dictionary(index("attributes", "accessors"))), index("indices", "accessors"),
                              index("material", "materials"), integer("mode", 6),
                              many(dictionary(index("targets", "accessors"))), extensions({draco})});
    return object("meshes", {text("name"), many(primitive), many(number("weights"))});
}

Rule node() {
    return object(
        "nodes",
        {text("name"), many(index("children", "nodes")), index("mesh", "meshes"), index("skin", "skins"),
         index("camera", "cameras"), many(number("translation"), 3), many(number("rotation"), 4),
         many(number("scale"), 3), many(number("matrix"), 16), many(number("weights")),
         extensions({object("KHR_lights_punctual", {must(index("light", "lights"))}),
                     object("KHR_node_visibility", {flag("visible")}),
                     object("EXT_mesh_gpu_instancing", {must(dictionary(index("attributes", "accessors")))})})});
}

Rule textureInfo(Key key) {
    const Rule transform = object("KHR_texture_transform", {many(number("offset"), 2), number("rotation"),
                                                            many(number("scale"), 2), integer("texCoord")});
    return object(key, {must(index("index", "textures")), integer("texCoord"), number("scale"), number("strength"),
                        extensions({transform})});
}

Rule materialExtensions() {
    return extensions({
        object("KHR_materials_emissive_strength", {number("emissiveStrength")}),
        object("KHR_materials_ior", {number("ior")}),
        object("KHR_materials_pbrSpecularGlossiness",
               {many(number("diffuseFactor"), 4), many(number("specularFactor"), 3), number("glossinessFactor"),
                textureInfo("diffuseTexture"), textureInfo("specularGlossinessTexture")}),
        object("KHR_materials_specular", {number("specularFactor"), many(number("specularColorFactor"), 3),
                                          textureInfo("specularTexture"), textureInfo("specularColorTexture")}),
        object("KHR_materials_transmission", {number("transmissionFactor"), textureInfo("transmissionTexture")}),
        object("KHR_materials_unlit", {}),
        object("KHR_materials_volume",
               {number("thicknessFactor"), number("attenuationDistance"), many(number("attenuationColor"), 3)}),
    });
}

Rule material() {
    const Rule pbr = object("pbrMetallicRoughness",
                            {many(number("baseColorFactor"), 4), number("metallicFactor"), number("roughnessFactor"),
                             textureInfo("baseColorTexture"), textureInfo("metallicRoughnessTexture")});
    return object("materials", {text("name"), pbr, textureInfo("normalTexture"), textureInfo("occlusionTexture"),
                                textureInfo("emissiveTexture"), many(number("emissiveFactor"), 3),
                                text("alphaMode", {"OPAQUE", "MASK", "BLEND"}), number("alphaCutoff"),
                                flag("doubleSided"), materialExtensions()});
}

Rule texture() {
    const Rule source = index("source", "images");
    return object("textures",
                  {source, index("sampler", "samplers"),
                   extensions({object("EXT_texture_webp", {source}), object("KHR_texture_basisu", {source})})});
}

Rule sampler() {
    return object("samplers", {integer("magFilter"), integer("minFilter"), integer("wrapS"), integer("wrapT")});
}

Rule animation() {
    const Rule target = object("target", {index("node", "nodes"), must(text("path"))});
    return object("animations",
                  {text("name"), many(object("channels", {must(integer("sampler")), must(target)})),
                   many(object("samplers", {must(index("input", "accessors")), must(index("output", "accessors")),
                                            text("interpolation", {"STEP", "LINEAR", "CUBICSPLINE"})}))});
}

Rule camera() {
    return object("cameras", {text("name"), must(text("type", {"perspective", "orthographic"})),
                              object("perspective", {must(number("yfov")), must(number("znear"))}),
                              object("orthographic", {must(number("xmag")), must(number("ymag")), must(number("znear")),
                                                      must(number("zfar"))})});
}

Rule light() {
    return object("lights",
                  {text("name"), object("extras", {number("radius")}),
                   must(text("type", {"point", "spot", "directional"})), many(number("color"), 3), number("intensity"),
                   number("range"), object("spot", {number("innerConeAngle"), number("outerConeAngle")})});
}

bool mentions(const Rule& rule, Key key) {
    return rule.key == key || std::ranges::any_of(rule.parts, [&](const Rule& part) { return mentions(part, key); });
}

}  // namespace

const Rule& schema() {
    static const Rule root = object(
        "", {many(text("extensionsUsed")), many(text("extensionsRequired")),
             many(object("buffers", {text("uri"), must(integer("byteLength", anySize))})), many(bufferView()),
             many(accessor()), many(mesh()), many(node()), index("scene", "scenes"),
             many(object("scenes", {text("name"), many(index("nodes", "nodes"))})),
             many(object("images", {text("uri"), index("bufferView", "bufferViews")})), many(sampler()),
             many(texture()), many(material()), many(animation()), many(camera()),
             many(object("skins", {must(many(index("joints", "nodes"))), index("inverseBindMatrices", "accessors")})),
             extensions({object("KHR_lights_punctual", {many(light())})})});
    return root;
}

bool isSupported(std::string_view extension) {
    const bool addsNoProperties = extension == "KHR_mesh_quantization";
    return addsNoProperties || (extension.find('_') != Key::npos && mentions(schema(), extension));
}

}  // namespace raygauge::gltf
