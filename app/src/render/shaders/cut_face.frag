// Colours the vertical sides of a world that is drawn as a block: sea water, a skin of soil, and
// beds of rock. Lengths are in units that grow with the world, so every block looks alike.

in vec3 offset;

const float UNITS_ACROSS_WORLD = 500.0;

// These colours are sRGB.
const vec3 SOIL = vec3(0.36, 0.28, 0.2);
const vec3 DARK_ROCK = vec3(0.47, 0.39, 0.32);
const vec3 PALE_ROCK = vec3(0.68, 0.6, 0.49);
const vec3 SHALLOW_WATER = vec3(0.28, 0.55, 0.63);
const vec3 DEEP_WATER = vec3(0.16, 0.36, 0.52);

// The depths between which soil turns to rock, and the depth of the darkest water.
const float SOIL_DEPTH = 0.5;
const float ROCK_DEPTH = 1.6;
const float DEEP_WATER_DEPTH = 8.0;

// Beds lie mostly level, rise a little under high ground, and are folded.
const float BED_LEVELNESS = 0.7;
const float BED_DRAPE = 0.3;
const float FOLD_HEIGHT = 3.0;
const float FOLD_LENGTH = 45.0;

// The length and the thickness of two sizes of bed.
const vec2 THICK_BED = vec2(90.0, 2.2);
const vec2 THIN_BED = vec2(25.0, 0.6);
const float THIN_BED_STRENGTH = 0.45;
const float BED_CONTRAST = 0.75;

vec3 rock_colour(vec3 position, float unit, float depth) {
    float along = (position.x + position.z) / unit;
    float fold = FOLD_HEIGHT * value_noise(vec2(along / FOLD_LENGTH, 0.0));
    float across = BED_LEVELNESS * position.y / unit - BED_DRAPE * depth + fold;

    vec2 in_beds = vec2(along, across);
    float thick = value_noise(in_beds / THICK_BED);
    float thin = value_noise(in_beds / THIN_BED);
    return mix(DARK_ROCK, PALE_ROCK, 0.5 + BED_CONTRAST * (thick + THIN_BED_STRENGTH * thin));
}

void main() {
    vec3 position = eye + offset;
    float unit = max(world_size.x, world_size.y) / UNITS_ACROSS_WORLD;
    float depth = (ground_height(position.xz) - position.y) / unit;

    vec3 srgb = mix(SOIL, rock_colour(position, unit, depth), smoothstep(SOIL_DEPTH, ROCK_DEPTH, depth));
    if (depth < 0.0 && position.y <= sea_level) {
        float water_depth = (sea_level - position.y) / unit;
        srgb = mix(SHALLOW_WATER, DEEP_WATER, smoothstep(0.0, DEEP_WATER_DEPTH, water_depth));
    }

    keep(matt_surface(srgb, face_normal(offset), KIND_CUT_FACE));
}
