// What gives the ground a grain in the middle distance, where its pictures have blurred away:
// crags and strata in rock, and dunes in sand. Meadows are in ground_colour.glsl.

// Where a pixel lies.
struct Place {
    vec3 position;
    vec3 normal;
    // About how many metres the pixel covers.
    float footprint;
};

// What a layer does to a pixel.
struct Texel {
    vec3 factor;
    // What is added to the normal.
    vec3 tilt;
    float height;
};

// The thicknesses of two sizes of bed, and the length and the height of their folds.
const vec2 BED_THICKNESSES = vec2(1.3, 6.5);
const vec2 FOLD = vec2(70.0, 9.0);
const vec3 BED_TINT = vec3(0.2, 0.17, 0.12);
const float LEDGE_SLOPE = 0.3;

// The widths of two sizes of crag, and their height as a share of that.
const vec2 CRAG_WIDTHS = vec2(15.0, 52.0);
const float CRAG_SQUASH = 0.7;
const float CRAG_TILT = 0.62;
const vec3 CRAG_TINT = vec3(0.2, 0.18, 0.13);
// The cleft between two crags, in crag widths, and how dark it is.
const float CLEFT_WIDTH = 0.12;
const float CLEFT_DARKNESS = 0.17;

// The wind's way, the distance between crests, and where the crest lies between two troughs.
const vec2 DUNE_WIND = vec2(0.92, 0.39);
const float DUNE_LENGTH = 46.0;
const float DUNE_CREST = 0.72;
const vec2 DUNE_SLOPES = vec2(0.12, -0.3);
// Dunes begin and are full at these heights above the sea, so a beach has none.
const vec2 DUNE_ELEVATIONS = vec2(2.5, 5.0);

// Bands steep rock with beds, whose tops are ledges.
void add_strata(inout Texel texel, Place place, float share) {
    float level = place.position.y + FOLD.y * value_noise(place.position.xz / FOLD.x);
    float along = (place.position.x + place.position.z) / FOLD.x;
    vec3 beds = vec3(0.0);
    for (int size = 0; size < 2; size++) {
        float thickness = BED_THICKNESSES[size];
        beds += sloped_noise(vec2(level / thickness, along)) * resolved(thickness, place.footprint);
    }
    float strength = share * ramp(0.92, 0.7, place.normal.y);
    texel.factor *= 1.0 + BED_TINT * beds.x * strength;
    texel.tilt.y -= LEDGE_SLOPE * beds.y * strength;
}

// Divides space into blocks. Returns three random numbers from -0.5 to 0.5 for the block that holds
// a point, and in W about how far the point is from the next one.
vec4 block_at(vec3 point) {
    vec3 first = floor(point - 0.5);
    vec2 nearest = vec2(9.0);
    vec3 found = vec3(0.0);
    for (int corner = 0; corner < 8; corner++) {
        vec3 cell = first + vec3(corner & 1, (corner >> 1) & 1, corner >> 2);
        vec3 random = fract(hash(cell.xz + cell.y * vec2(57.0, 113.0)) * vec3(1.0, 97.0, 2311.0)) - 0.5;
        float away = distance(cell + 0.5 + 0.7 * random, point);
        found = away < nearest.x ? random.yzx : found;
        nearest = vec2(min(away, nearest.x), min(max(away, nearest.x), nearest.y));
    }
    return vec4(found, nearest.y - nearest.x);
}

// Breaks rock into facets, so that a smooth slope of it does not look like cloth.
void add_crags(inout Texel texel, Place place, float share) {
    for (int size = 0; size < 2; size++) {
        float width = CRAG_WIDTHS[size];
        vec3 point = place.position / width;
        point.y /= CRAG_SQUASH;
        point += 0.22 * value_noise(3.1 * (point.xz + point.y));
        vec4 block = block_at(point);
        // From near by a facet would be a painted patch.
        float shown = share * resolved(0.6 * width, place.footprint) * ramp(0.002, 0.012, place.footprint / width);
        texel.tilt += CRAG_TILT * block.xyz * shown;
        texel.factor *= 1.0 + (CRAG_TINT * block.z - CLEFT_DARKNESS * ramp(CLEFT_WIDTH, 0.0, block.w)) * shown;
    }
}

void add_dunes(inout Texel texel, Place place, float share) {
    vec2 point = place.position.xz / DUNE_LENGTH;
    float phase = fract(dot(point, DUNE_WIND) + 1.7 * value_noise(point / 2.3) + 0.5 * value_noise(point * 1.1));
    float blur = 0.01 + place.footprint / DUNE_LENGTH;
    float lee = ramp(DUNE_CREST - blur, DUNE_CREST + blur, phase);
    float slope = mix(DUNE_SLOPES.x * phase / DUNE_CREST, DUNE_SLOPES.y * (1.0 - phase) / (1.0 - DUNE_CREST), lee);
    float strength = share * ramp(-0.3, 0.2, value_noise(OCTAVE_TURN * point / 3.7))
        * ramp(DUNE_ELEVATIONS.x, DUNE_ELEVATIONS.y, place.position.y - sea_level)
        * resolved(0.5 * DUNE_LENGTH, place.footprint);
    texel.tilt.xz -= DUNE_WIND * slope * strength;
    texel.factor *= 1.0 + 0.25 * slope * strength;
}
