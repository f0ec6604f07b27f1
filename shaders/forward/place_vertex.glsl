// The depth pass and the shading pass must round alike.
invariant gl_Position;

void selectFace(uint face) {
#ifdef FACE_LAYERS
    gl_Layer = int(face);
#endif
}

uint drawnInstance() {
    return instanceIndex & ((1U << drawFaceShift) - 1U);
}

// Returns its place relative to the eye.
vec3 placeVertex() {
    vec3 position = worldPoint(drawnInstance(), positions[vertexIndex].position);
    vec3 fromEye = position - targetEye();
#ifdef CUBE_FACES
    uint face = bitfieldExtract(instanceIndex, int(drawFaceShift), int(drawProbeShift - drawFaceShift));
    selectFace(face);
    gl_Position = probeSet.clipFromProbe[face] * vec4(fromEye, 1.0);
#else
    gl_Position = frame.clipFromWorld * vec4(position, 1.0);
#endif
    return fromEye;
}
