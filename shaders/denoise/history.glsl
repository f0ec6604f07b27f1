// Finds what earlier frames knew of a point.

// The four pixels around a place in the last frame, weighted bilinearly. One that showed another surface has no weight.
struct Reprojection {
    ivec2 corner;
    vec4 weights;  // they add up to 1, or all are 0
    float age;
};

// `depth` is the one that the point had then, and `tolerance` how far from it a pixel's may be.
Reprojection reproject(Guide own, vec2 place, float depth, float tolerance) {
    Reprojection found = Reprojection(ivec2(floor(place)), vec4(0.0), 0.0);
    vec2 blend = place - floor(place);
    [[unroll]] for (int tap = 0; tap < 4; ++tap) {
        ivec2 offset = ivec2(tap & 1, tap >> 1);
        if (!isOnScreen(found.corner + offset)) continue;
        uvec2 past = imageLoad(pastSurfaceImage, found.corner + offset).xy;
        bool same = past.y != 0U && abs(uintBitsToFloat(past.x) - depth) <= tolerance &&
                    dot(unpackDirection(past.y, 7), own.geometricNormal) > 0.8;
        vec2 shares = mix(1.0 - blend, blend, vec2(offset));
        found.weights[tap] = same ? shares.x * shares.y : 0.0;
        found.age += found.weights[tap] * ageIn(past.y);
    }
    float total = dot(found.weights, vec4(1.0));
    if (total < 0.05) return Reprojection(found.corner, vec4(0.0), 0.0);
    return Reprojection(found.corner, found.weights / total, found.age / total);
}

// How much the surface's depth changes over a pixel or so.
float depthSlope(Guide own) {
    vec3 sight = frame.orthographic != 0U ? frame.forward : normalize(own.fromEye);
    return footprintAt(own.depth) / max(abs(dot(own.geometricNormal, sight)), 0.05);
}

// A parallel view's motion vectors tell nothing of depth, so there the normal alone decides.
Reprojection reprojectSurface(ivec2 pixel, Guide own, vec4 motion) {
    float tolerance = frame.orthographic != 0U ? skyDepth : 2.0 * depthSlope(own) + 0.002 * own.depth;
    return reproject(own, vec2(pixel) + motion.xy, own.depth * (1.0 + motion.z), tolerance);
}

// A reflection moves like a thing behind the mirror. The rougher that is, the more it sticks to the surface.
Reprojection reprojectReflection(ivec2 pixel, Guide own, vec4 motion, float share) {
    vec4 surface = frame.pastClipFromWorld * vec4(frame.eye + own.fromEye, 1.0);
    float behind = min(share, 0.99) * max(1.0 - 1.5 * own.roughness, 0.0);
    vec4 image = frame.pastClipFromWorld * vec4(frame.eye + own.fromEye / (1.0 - behind), 1.0);
    if (frame.orthographic != 0U || min(image.w, surface.w) <= 0.0) return reprojectSurface(pixel, own, motion);
    vec2 slide = pixelOf(image) - pixelOf(surface);
    float tolerance = (2.0 + length(slide)) * depthSlope(own) + 0.002 * own.depth;
    return reproject(own, vec2(pixel) + motion.xy + slide, own.depth * (1.0 + motion.z), tolerance);
}

vec3 pastSignal(uint effect, Reprojection found) {
    vec3 sum = vec3(0.0);
    [[unroll]] for (int tap = 0; tap < 4; ++tap) {
        ivec2 pixel = found.corner + ivec2(tap & 1, tap >> 1);
        if (found.weights[tap] > 0.0) sum += found.weights[tap] * imageLoad(pastSignalImage, inLayerOf(effect, pixel)).rgb;
    }
    return sum;
}
