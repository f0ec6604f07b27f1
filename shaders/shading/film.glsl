// How radiance is stored in the film.
#ifndef FILM_GLSL
#define FILM_GLSL

const float largestSmallFloat = 64512.0;  // that all of R11G11B10F's channels hold

// Brighter light saturates, where it would otherwise become infinite.
vec3 toFilm(vec3 radiance) {
    return has(featureSmallFloatFilm) ? min(radiance * frame.filmScale, largestSmallFloat) : radiance;
}

#endif
