// A BvhChild links to a node, or to a leaf's few items.
bool isLeaf(uint link) {
    return (link & bvhLeaf) != 0U;
}

uint leafFirst(uint link) {
    return (link & ~bvhLeaf) >> bvhCountBits;
}

uint leafLast(uint link) {
    return leafFirst(link) + link % bvhLeafItems;
}
