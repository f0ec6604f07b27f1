struct Box {
    vec3 low;
    vec3 high;
};

const Box emptyBox = Box(vec3(3e38), vec3(-3e38));

Box around(Box a, Box b) {
    return Box(min(a.low, b.low), max(a.high, b.high));
}

// Half of its surface.
float areaOf(Box box) {
    vec3 size = box.high - box.low;
    return dot(size, size.yzx);
}

int longestAxis(Box box) {
    vec3 size = box.high - box.low;
    return size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
}
